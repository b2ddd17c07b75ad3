// All that this device holds as one file, apart from its secrets: the token and seats in rooms.

import * as v from "valibot";

import { load, SavedStudy, savedStudy } from "../analyse/study";
import { readFirstGame } from "../pgn/read";
import { Match } from "../play/match";
import { match } from "../play/table";
import { keep, KeptReview, library } from "../review/library";
import { heldTraining, mergeTraining, Training } from "../training/holdings";
import { Settings, settings } from "./settings";

const FORMAT = "outpost-board-1";

const Backup = v.object({
  format: v.literal(FORMAT),
  settings: Settings,
  analysis: SavedStudy,
  game: v.nullable(Match),
  reviews: v.array(KeptReview),
  training: v.optional(Training),
});

export function backup(): string {
  const held = { settings: settings.value, analysis: savedStudy.value, game: match.value, reviews: library.value };
  return JSON.stringify({ format: FORMAT, ...held, training: heldTraining() });
}

/** Changes nothing unless the whole file is sound. Reviews and training are merged, and a game in progress stays. */
export function restore(text: string): void {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Backup), text);
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0]);
    throw new Error(
      field && field !== "format"
        ? `This export is damaged at ${field}.`
        : "This is not a file that the board exported.",
    );
  }
  const file = parsed.output;
  load(readFirstGame(file.analysis.pgn), file.analysis.orientation);
  settings.value = file.settings;
  keep(...file.reviews);
  if (file.training) mergeTraining(file.training);
  if (!match.value || match.value.ending) match.value = file.game;
}
