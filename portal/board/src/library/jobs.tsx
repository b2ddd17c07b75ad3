// The list of jobs.

import type { JSX } from "preact";

import type { Job } from "../wire";
import { counted, dateOf } from "../words";
import { jobAddress } from "./address";
import { call, save } from "./api";
import { NewJob } from "./new-job";
import { Card, Fault, Pending } from "./parts";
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
      <Card title="Jobs">
        {(!jobs || fault) && <Pending fault={fault} retry={refresh} />}
        {jobs?.length === 0 && <p class="quiet">Your jobs, and those that your group shares, will be listed here.</p>}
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
            Export my library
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
    job.rejected > 0 && `${counted(job.rejected, job.repertoire ? "line" : nounOf(job))} left out`,
    job.own ? job.sharedWithGroup && "shared with your group" : "shared with you",
    job.link && "has a link",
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
