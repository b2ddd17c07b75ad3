// What this device remembers of puzzles: the daily results, the rating and the best rushes.

import * as v from "valibot";

import { soundEntries, storedProgress } from "../device/stored";
import { localDay } from "../training/calendar";
import { NEWCOMER, rated, rested } from "../training/glicko";
import type { Puzzle } from "./wire";

const MAX_DAYS = 3650;
const MAX_SEEN = 2000;
const MAX_RECENT = 10;
/** Below this a rating would hardly move. */
const MIN_DEVIATION = 45;
const [MIN_RATING, MAX_RATING] = [100, 4000];
const MAX_VOLATILITY = 0.1;

const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e6));
const within = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

export const DailyResult = v.object({
  day: count,
  id: v.string(),
  line: v.array(v.string()),
  ply: count,
  marks: v.array(v.picklist(["right", "helped", "wrong"])),
  hinted: v.boolean(),
  outcome: v.optional(v.picklist(["solved", "failed"])),
  counts: v.boolean(),
});
export type DailyResult = v.InferOutput<typeof DailyResult>;

export const dailies = storedProgress("dailies", soundEntries(DailyResult), []);

/** A day that has ended keeps its result. */
export function keepDailies(added: readonly DailyResult[]): void {
  const days = new Map(dailies.value.map((result) => [result.day, result]));
  for (const result of added) if (!days.get(result.day)?.outcome) days.set(result.day, result);
  dailies.value = [...days.values()].sort((a, b) => a.day - b.day).slice(-MAX_DAYS);
}

export const RatedRecord = v.object({
  rating: within(MIN_RATING, MAX_RATING),
  deviation: within(MIN_DEVIATION, NEWCOMER.deviation),
  volatility: within(0, MAX_VOLATILITY),
  played: count,
  lastDay: count,
  /** The latest puzzles, and what each did to the rating. */
  recent: v.array(v.object({ id: v.string(), solved: v.boolean(), change: v.number() })),
  /** Puzzles that can no longer be rated, oldest first. */
  seen: v.array(v.string()),
});
export type RatedRecord = v.InferOutput<typeof RatedRecord>;

export const ratedRecord = storedProgress<RatedRecord>("rated", RatedRecord, {
  ...NEWCOMER,
  played: 0,
  lastDay: 0,
  recent: [],
  seen: [],
});

export function markSeen({ id }: Puzzle): void {
  const seen = [...ratedRecord.value.seen.filter((other) => other !== id), id].slice(-MAX_SEEN);
  ratedRecord.value = { ...ratedRecord.value, seen };
}

/** Each puzzle is a rating period, and so is each day with none. */
export function rate(puzzle: Puzzle, solved: boolean, now: number): void {
  const before = ratedRecord.value;
  const lastDay = localDay(now);
  const result = { rating: puzzle.rating, deviation: puzzle.deviation, score: solved ? 1 : 0 };
  const after = rated(rested(before, lastDay - before.lastDay - 1), [result]);
  const rating = clamp(after.rating, MIN_RATING, MAX_RATING);
  const change = Math.round(rating) - Math.round(before.rating);
  ratedRecord.value = {
    ...before,
    rating,
    deviation: clamp(after.deviation, MIN_DEVIATION, NEWCOMER.deviation),
    volatility: Math.min(after.volatility, MAX_VOLATILITY),
    played: before.played + 1,
    lastDay,
    recent: [...before.recent, { id: puzzle.id, solved, change }].slice(-MAX_RECENT),
  };
}

/** The most puzzles solved, by the minutes allowed. */
export const RushRecords = v.object({ 3: count, 5: count });

export const rushRecords = storedProgress("rush", RushRecords, { 3: 0, 5: 0 });
