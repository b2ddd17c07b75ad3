// One job: its progress, what its owner can do with it, its players and its games.

import type { JSX } from "preact";

import { say } from "../device/toast";
import { t } from "../language/messages";
import { Confirm } from "../play/game";
import { Findings } from "../prepare/findings";
import { TreeCard } from "../prepare/tree";
import { goInPlace } from "../route";
import type { Job } from "../wire";
import { dateOf } from "../words";
import { call, save } from "./api";
import { Games } from "./games";
import { Card, duration, Fault, Pending, Problems } from "./parts";
import { hasGames, isActive, nounOf, Progress, stageOf } from "./progress";
import { Players } from "./report/players";
import { Sharing } from "./sharing";
import { useAction } from "./use-action";
import { usePolled } from "./use-polled";

const FORMATS = { pgn: "PGN", csv: "CSV", jsonl: t("json-lines") };

export function JobPage({ id }: { id: string }): JSX.Element {
  const { value: job, fault, refresh } = usePolled(() => call<Job>(["jobs", id]), isActive);
  if (!job) return <Pending fault={fault} retry={refresh} />;
  const details = [
    dateOf(job.createdAt),
    job.build ?? job.engine,
    job.nodes !== null && t("nodes-a-position", { nodes: t("count-nodes", { count: job.nodes }) }),
    job.depth !== null && t("to-depth", { depth: job.depth }),
    job.own && job.costMs > 0 && t("costms-of-search-time", { costMs: duration(job.costMs / 1000) }),
  ];
  return (
    <>
      <Card title={job.name}>
        <p class="quiet">{details.filter(Boolean).join(" · ")}</p>
        <Fault text={fault} />
        <Progress job={job} />
        <div class="stack unprinted">
          <Problems noun={job.repertoire ? "line" : nounOf(job)} {...job} />
          <Controls job={job} onChange={refresh} />
        </div>
      </Card>
      {job.tree && <TreeCard job={job} tree={job.tree} onChange={refresh} />}
      {job.repertoire && <Findings job={job} side={job.repertoire.side} />}
      {job.own && <Sharing job={job} onChange={refresh} />}
      {hasGames(job.kind) && (
        <>
          <Players job={job} />
          <Games job={id} stage={stageOf(job)} />
        </>
      )}
    </>
  );
}

function Controls({ job, onChange }: { job: Job; onChange: () => void }): JSX.Element {
  const { busy, fault, run } = useAction();
  const { id, own, state } = job;
  const order = (verb: string) => () => run(() => call(["jobs", id, verb], { method: "POST" }).finally(onChange));
  const remove = async (): Promise<void> => {
    await call(["jobs", id], { method: "DELETE" });
    say(t("deleted-name-with-its", { name: job.name }));
    goInPlace("library");
  };
  const isStopped = state === "paused" || state === "failed";
  const formats = Object.entries(FORMATS).filter(([format]) => format !== "pgn" || job.kind !== "positions");
  return (
    <>
      <div class="row wrap spread">
        <div class="row wrap" role="group" aria-label={t("download")}>
          <span class="quiet">{t("download")}</span>
          {formats.map(([format, label]) => (
            <button
              class="small"
              disabled={busy || job.itemsDone === 0}
              onClick={() => run(() => save(`${job.name}.${format}`, ["jobs", id, "result"], { format }))}
            >
              {label}
            </button>
          ))}
        </div>
        {own && (
          <div class="row">
            {isActive(job) && <button onClick={order("pause")}>{t("pause")}</button>}
            {isStopped && <button onClick={order("resume")}>{t("resume")}</button>}
            {(isActive(job) || isStopped) && <Confirm label={t("cancel")} onConfirm={order("cancel")} />}
            <Confirm label={t("delete")} onConfirm={() => run(remove)} />
          </div>
        )}
      </div>
      <Fault text={fault} />
    </>
  );
}
