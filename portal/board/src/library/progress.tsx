// Where a job stands.

import type { JSX } from "preact";

import { t } from "../language/messages";
import type { Job } from "../wire";
import { sentence } from "../words";
import { amount, duration, type Noun } from "./parts";

/** A running job's tables are fetched again only this many times, as each reads all of its games. */
const STAGES = 20;

export const stageOf = ({ state, itemsDone, items }: Job): string =>
  `${state} ${Math.ceil((STAGES * itemsDone) / (items || 1))}`;

export const isActive = ({ state }: Job): boolean => state === "queued" || state === "running";
export const hasGames = (kind: Job["kind"]): boolean => kind === "review" || kind === "import";
export const nounOf = ({ kind }: Job): Noun => (hasGames(kind) ? "game" : "position");

const STATES: Record<Job["state"], string> = {
  queued: t("queued"),
  running: t("running"),
  paused: t("paused"),
  done: t("done"),
  failed: t("failed"),
  cancelled: t("job-cancelled"),
};

export function Progress({ job }: { job: Job }): JSX.Element {
  const { state, itemsDone, items, secondsLeft, note } = job;
  const all = amount(items, nounOf(job));
  const facts = [
    state === "done" ? all : t("done-of-total", { done: itemsDone, total: all }),
    isActive(job) && secondsLeft !== null && t("about-secondsleft-left", { secondsLeft: duration(secondsLeft) }),
  ];
  return (
    <div class="standing">
      <p>
        <span class={`state ${state}`}>{STATES[state]}</span> {facts.filter(Boolean).join(" · ")}
      </p>
      {state !== "done" && (
        <progress aria-label={t("progress-of-name", { name: job.name })} value={job.done} max={job.total || 1} />
      )}
      {note && (isActive(job) || state === "failed") && <p class="note">{sentence(note)}</p>}
    </div>
  );
}
