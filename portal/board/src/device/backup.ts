// All that this device holds as one file, apart from its secrets: the token and seats in rooms.

import * as v from "valibot";

import { analyses, Analysis, SavedStudy } from "../analyse/records";
import { load, saved } from "../analyse/study";
import { friendGames, FriendRecord } from "../friend/records";
import { t } from "../language/messages";
import { readFirstGame } from "../pgn/read";
import { writePgn } from "../pgn/write";
import { Match } from "../play/match";
import { match, matches, showMatch } from "../play/table";
import { keep, KeptReview, library } from "../review/library";
import { heldTraining, mergeTraining, Training } from "../training/holdings";
import { type Entry, entryOf, newId } from "./records";
import { Settings, settings } from "./settings";

const FORMAT = "outpost-board-1";

const Backup = v.object({
  format: v.literal(FORMAT),
  settings: Settings,
  /** The one on the board, as is `game`. Earlier releases have no others. */
  analysis: SavedStudy,
  game: v.nullable(Match),
  reviews: v.array(KeptReview),
  training: v.optional(Training),
  analyses: v.optional(v.array(entryOf(Analysis)), []),
  games: v.optional(v.array(entryOf(Match)), []),
  friendGames: v.optional(v.array(entryOf(FriendRecord)), []),
});

export function backup(): string {
  const exported = <T>(entries: Entry<T>[]): Entry<T>[] => entries.map((entry) => ({ ...entry, tab: undefined }));
  return JSON.stringify({
    format: FORMAT,
    settings: settings.value,
    analysis: saved.value,
    game: match.value ?? null,
    reviews: library.value,
    training: heldTraining(),
    analyses: exported(analyses.all.value),
    games: exported(matches.all.value.filter(({ value }) => v.is(Match, value))),
    friendGames: exported(friendGames.all.value),
  });
}

/** Changes nothing unless the whole file is sound. The settings are replaced, and all else is merged. */
export function restore(text: string): void {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Backup), text);
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0]);
    throw new Error(field && field !== "format" ? t("this-export-is-damaged", { field }) : t("this-is-not-a"));
  }
  const file = parsed.output;
  const shown = readFirstGame(file.analysis.pgn);
  analyses.merge(file.analyses);
  // An earlier release's only analysis may hold the user's moves, so it is kept as one that does.
  const isKept = analyses.all.value.some(({ value }) => value.pgn === writePgn(shown));
  const value = v.parse(Analysis, { ...file.analysis, pgn: writePgn(shown) });
  if (!isKept && shown.root.children.length > 0) analyses.merge([{ id: newId(), savedAt: Date.now(), value }]);
  load(shown, file.analysis.orientation);
  settings.value = file.settings;
  keep(...file.reviews);
  if (file.training) mergeTraining(file.training);
  friendGames.merge(file.friendGames);
  matches.merge(file.games);
  if (file.game) restoreGame(file.game);
}

/** A game in progress here stays on the board. */
function restoreGame(game: Match): void {
  const same = matches.all.value.find(({ value }) => value.turnBeganAt === game.turnBeganAt);
  const id = same?.id ?? newId();
  if (!same) matches.merge([{ id, value: game, savedAt: game.turnBeganAt }]);
  if (!match.value || match.value.ending) showMatch(id);
}
