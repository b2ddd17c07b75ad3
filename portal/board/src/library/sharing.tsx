// Who else may read a job: whoever has its link, and its owner's group.

import type { JSX } from "preact";

import { t } from "../language/messages";
import { rich } from "../language/rich";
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
    <Card title={t("share")} kind="unprinted">
      {job.link && (
        <CopyField
          label={player ? t("link-to-this-report") : t("link-to-this-job")}
          text={sharedAddress(job.link, player)}
        />
      )}
      <div class="row wrap spread">
        <p class="quiet">{hasGames(job.kind) ? t("whoever-has-its-link-can") : t("whoever-has-its-link-can-read")}</p>
        {job.link ? (
          <Confirm label={t("withdraw-the-link")} onConfirm={() => share("link", false)} />
        ) : (
          <button disabled={busy} onClick={() => share("link", true)}>
            {t("make-a-link")}
          </button>
        )}
      </div>
      {group !== null && (
        <div class="row wrap spread">
          <p class="quiet">
            {job.sharedWithGroup
              ? rich("the-group-group-can", { group: <bdi>{group}</bdi> })
              : rich("the-group-group-cannot", { group: <bdi>{group}</bdi> })}
          </p>
          <button disabled={busy} onClick={() => share("group", !job.sharedWithGroup)}>
            {job.sharedWithGroup ? t("stop-sharing") : t("share-with-the-group")}
          </button>
        </div>
      )}
      <Fault text={fault} />
    </Card>
  );
}
