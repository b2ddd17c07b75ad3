// All progress in training, for an export to another device.

import * as v from "valibot";

import { addDrills, Drill, drills } from "../openings/repertoire";
import { addMistakes, Mistake, mistakes } from "../puzzles/mining";
import {
  dailies,
  DailyResult,
  keepDailies,
  RatedRecord,
  ratedRecord,
  RushRecords,
  rushRecords,
} from "../puzzles/progress";

export const Training = v.object({
  dailies: v.array(DailyResult),
  rated: RatedRecord,
  rush: RushRecords,
  mistakes: v.array(Mistake),
  drills: v.array(Drill),
});
type Training = v.InferOutput<typeof Training>;

export const heldTraining = (): Training => ({
  dailies: dailies.value,
  rated: ratedRecord.value,
  rush: rushRecords.value,
  mistakes: mistakes.value,
  drills: drills.value,
});

/** Keeps the rating that rests on more puzzles, the better records, and everything else from both. */
export function mergeTraining(added: Training): void {
  keepDailies(added.dailies);
  if (added.rated.played > ratedRecord.value.played) ratedRecord.value = added.rated;
  const best = (minutes: 3 | 5): number => Math.max(added.rush[minutes], rushRecords.value[minutes]);
  rushRecords.value = { 3: best(3), 5: best(5) };
  addMistakes(added.mistakes);
  addDrills(added.drills);
}
