// A rush: puzzles of rising difficulty, until the time is up or three are missed.

import { signal } from "@preact/signals";

import { t } from "../language/messages";
import { Attempt } from "../training/attempt";
import { rushRecords } from "./progress";
import type { Batch } from "./source";
import { taskOf } from "./task";
import type { Puzzle } from "./wire";

export const STRIKES = 3;
/** How long a finished puzzle stays, so that its last move is seen. */
const LINGER_MS = { solved: 250, failed: 600 };

export type Minutes = 3 | 5;

export interface Rush extends Batch {
  minutes: Minutes;
  endsAt: number;
  /** The one on the board. */
  puzzle: Puzzle;
  attempt: Attempt;
  results: { puzzle: Puzzle; solved: boolean }[];
  /** The record that stood when it began. */
  toBeat: number;
  /** Why it is over. */
  ending?: string;
}

/** Outlives the page: the clock runs on wherever the user goes. */
export const rush = signal<Rush | undefined>(undefined);
let [deadline, linger] = [0, 0];

export const scoreOf = ({ results }: Rush): number => results.filter(({ solved }) => solved).length;
export const strikesOf = (run: Rush): number => run.results.length - scoreOf(run);

export function startRush(minutes: Minutes, batch: Batch): void {
  const [first] = batch.puzzles;
  if (!first) throw new Error(t("this-hub-has-no"));
  endRush("");
  const [ms, toBeat] = [minutes * 60_000, rushRecords.value[minutes]];
  rush.value = { ...batch, minutes, endsAt: Date.now() + ms, ...setUp(first), results: [], toBeat };
  deadline = setTimeout(() => endRush(t("time-is-up")), ms);
}

export function endRush(ending: string): void {
  clearTimeout(deadline);
  clearTimeout(linger);
  if (!rush.value || rush.value.ending) return;
  rush.value.attempt.interrupt();
  rush.value = { ...rush.value, ending };
}

function setUp(puzzle: Puzzle): Pick<Rush, "puzzle" | "attempt"> {
  const attempt = new Attempt(taskOf(puzzle), {
    lives: 1,
    onProgress: ({ outcome }) => outcome && record(puzzle, outcome),
  });
  return { puzzle, attempt };
}

function record(puzzle: Puzzle, outcome: keyof typeof LINGER_MS): void {
  if (!rush.value || rush.value.ending) return;
  // A device that slept may take a move before its timer fires.
  if (Date.now() >= rush.value.endsAt) return endRush(t("time-is-up"));
  const run = (rush.value = {
    ...rush.value,
    results: [...rush.value.results, { puzzle, solved: outcome === "solved" }],
  });
  if (scoreOf(run) > rushRecords.value[run.minutes]) {
    rushRecords.value = { ...rushRecords.value, [run.minutes]: scoreOf(run) };
  }
  linger = setTimeout(() => {
    const next = run.puzzles[run.results.length];
    if (strikesOf(run) >= STRIKES) return endRush(t("three-strikes"));
    if (!next) return endRush(t("no-puzzles-are-left"));
    run.attempt.interrupt();
    rush.value = { ...run, ...setUp(next) };
  }, LINGER_MS[outcome]);
}
