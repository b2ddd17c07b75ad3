// Where a job stands.

import type { JSX } from "preact";

import type { Job } from "../wire";
import { capitalised, counted, sentence } from "../words";
import { duration } from "./parts";

/** A running job's tables are fetched again only this many times, as each reads all of its games. */
const STAGES = 20;

export const stageOf = ({ state, itemsDone, items }: Job): string =>
  `${state} ${Math.ceil((STAGES * itemsDone) / (items || 1))}`;

export const isActive = ({ state }: Job): boolean => state === "queued" || state === "running";
export const hasGames = (kind: Job["kind"]): boolean => kind === "review" || kind === "import";
export const nounOf = ({ kind }: Job): string => (hasGames(kind) ? "game" : "position");

export function Progress({ job }: { job: Job }): JSX.Element {
  const { state, itemsDone, items, secondsLeft, note } = job;
  const all = counted(items, nounOf(job));
  const facts = [
    state === "done" ? all : `${itemsDone.toLocaleString("en")} of ${all}`,
    isActive(job) && secondsLeft !== null && `about ${duration(secondsLeft)} left`,
  ];
  return (
    <div class="standing">
      <p>
        <span class={`state ${state}`}>{capitalised(state)}</span> {facts.filter(Boolean).join(" · ")}
      </p>
      {state !== "done" && <progress aria-label={`Progress of ${job.name}`} value={job.done} max={job.total || 1} />}
      {note && (isActive(job) || state === "failed") && <p class="note">{sentence(note)}</p>}
    </div>
  );
}
