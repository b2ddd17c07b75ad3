// Who else may read a job: whoever has its link, and its owner's group.

import type { JSX } from "preact";

import { Confirm } from "../play/game";
import type { Job } from "../wire";
import { account } from "./account";
import { sharedAddress } from "./address";
import { call } from "./api";
import { Card, CopyField, Fault } from "./parts";
import { hasGames } from "./progress";
import { useAction } from "./use-action";

interface Props {
  job: Job;
  /** The link opens at this player's report. */
  player?: string;
  onChange: () => void;
}

export function Sharing({ job, player, onChange }: Props): JSX.Element {
  const { busy, fault, run } = useAction();
  const { group } = account.value;
  const share = (way: "link" | "group", on: boolean): void =>
    run(() => call(["jobs", job.id, way], { method: on ? "PUT" : "DELETE" }).finally(onChange));
  return (
    <Card title="Share" kind="unprinted">
      {job.link && (
        <CopyField label={`Link to this ${player ? "report" : "job"}`} text={sharedAddress(job.link, player)} />
      )}
      <div class="row wrap spread">
        <p class="quiet">
          Whoever has {job.link ? "the" : "a"} link can read all of this job's{" "}
          {hasGames(job.kind) ? "games and reports" : "results"}, with no token.
        </p>
        {job.link ? (
          <Confirm label="Withdraw the link" onConfirm={() => share("link", false)} />
        ) : (
          <button disabled={busy} onClick={() => share("link", true)}>
            Make a link
          </button>
        )}
      </div>
      {group !== null && (
        <div class="row wrap spread">
          <p class="quiet">
            The group <bdi>{group}</bdi> {job.sharedWithGroup ? "can" : "cannot"} read this job.
          </p>
          <button disabled={busy} onClick={() => share("group", !job.sharedWithGroup)}>
            {job.sharedWithGroup ? "Stop sharing" : "Share with the group"}
          </button>
        </div>
      )}
      <Fault text={fault} />
    </Card>
  );
}
