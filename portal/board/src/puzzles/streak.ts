// The daily puzzle's streak, and its result as a line to share.
//
// A day counts if its puzzle is solved before that date has ended everywhere. So no change of time
// zone breaks a streak: a date that a flight skips is still open on landing.

import type { Mark, Outcome } from "../training/attempt";
import { type Day, earliestOpenDay } from "../training/calendar";

export interface DayResult {
  day: Day;
  marks: Mark[];
  outcome?: Outcome;
  /** Whether it was solved in time for the streak. */
  counts: boolean;
}

export const isInTime = (day: Day, now: number): boolean => day >= earliestOpenDay(now);

export function streaks(results: readonly DayResult[], now: number): { current: number; best: number } {
  const days = results.flatMap(({ day, counts }) => (counts ? [day] : [])).sort((a, b) => a - b);
  let [run, best, last] = [0, 0, -Infinity];
  for (const day of days) {
    run = day === last + 1 ? run + 1 : 1;
    best = Math.max(best, run);
    last = day;
  }
  const failedSince = results.some(({ day, outcome }) => day > last && outcome === "failed");
  return { current: isInTime(last + 1, now) && !failedSince ? run : 0, best };
}

export type Tile = Mark | "unfound";

const EMOJI: Record<Tile, string> = { right: "🟩", helped: "🟨", wrong: "🟥", unfound: "⬜" };

/** One for each move made, and one for each of the `moves` asked that is still to be found. */
export function tilesOf({ marks, outcome }: Pick<DayResult, "marks" | "outcome">, moves: number): Tile[] {
  const unfound = outcome === "solved" ? 0 : moves - marks.filter((mark) => mark !== "wrong").length;
  return [...marks, ...Array<Tile>(Math.max(unfound, 0)).fill("unfound")];
}

export const asEmoji = (tiles: readonly Tile[]): string => tiles.map((tile) => EMOJI[tile]).join("");
