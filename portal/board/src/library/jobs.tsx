// The list of jobs.

import type { JSX } from "preact";

import { t } from "../language/messages";
import type { Job } from "../wire";
import { dateOf } from "../words";
import { jobAddress } from "./address";
import { call, save } from "./api";
import { NewJob } from "./new-job";
import { amount, Card, Fault, Pending } from "./parts";
import { isActive, nounOf, Progress } from "./progress";
import { useAction } from "./use-action";
import { usePolled } from "./use-polled";

export function JobList(): JSX.Element {
  const {
    value: jobs,
    fault,
    refresh,
  } = usePolled(
    () => call<Job[]>(["jobs"]),
    (all) => all.some(isActive),
  );
  const exporting = useAction();
  return (
    <>
      <NewJob />
      <Card title={t("jobs")}>
        {(!jobs || fault) && <Pending fault={fault} retry={refresh} />}
        {jobs?.length === 0 && <p class="quiet">{t("your-jobs-and-those")}</p>}
        <ul class="listed jobs">
          {jobs?.map((job) => (
            <Row key={job.id} job={job} />
          ))}
        </ul>
        <div class="row">
          <button
            disabled={exporting.busy}
            onClick={() => exporting.run(() => save("outpost-library.jsonl", ["export"]))}
          >
            {t("export-my-library")}
          </button>
        </div>
        <Fault text={exporting.fault} />
      </Card>
    </>
  );
}

function Row({ job }: { job: Job }): JSX.Element {
  const details = [
    dateOf(job.createdAt),
    job.rejected > 0 && t("job-left-out", { job: amount(job.rejected, job.repertoire ? "line" : nounOf(job)) }),
    job.own ? job.sharedWithGroup && t("shared-with-your-group") : t("shared-with-you"),
    job.link && t("has-a-link"),
  ];
  return (
    <li>
      <a href={jobAddress(job.id)}>
        <strong>{job.name}</strong>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </a>
      <Progress job={job} />
    </li>
  );
}
