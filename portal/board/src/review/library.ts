// The reviews that this device keeps.

import * as v from "valibot";

import { type Game, historyOf, keyOf, mainPath, newGame } from "../chess/game";
import { Records } from "../device/records";
import { stored } from "../device/stored";
import { titleOf } from "../pgn/title";
import { writePgn } from "../pgn/write";
import type { Review } from "../wire";
import { type Evaluation, evaluationsOf } from "./judge";

const MAX_REVIEWS = 100;
/** Browsers give a site about five million characters. */
const MAX_CHARACTERS = 2_000_000;
const MAX_PGN_CHARACTERS = 100_000;
const MAX_TITLE_CHARACTERS = 100;

const Score = v.union([v.strictObject({ cp: v.number() }), v.strictObject({ mate: v.number() })]);

export const KeptReview = v.object({
  key: v.string(),
  title: v.string(),
  pgn: v.string(),
  engine: v.string(),
  madeAt: v.number(),
  provenance: v.optional(
    v.object({ build: v.optional(v.string()), verification: v.picklist(["unchecked", "agreed", "trusted"]) }),
  ),
  evaluations: v.array(
    v.object({ score: v.optional(Score), pv: v.optional(v.array(v.string())), explanation: v.optional(v.string()) }),
  ),
});
export type KeptReview = v.InferOutput<typeof KeptReview>;

/** Newest first. */
export const library = stored<KeptReview[]>("reviews", v.array(KeptReview), []);

const Unfinished = v.object({
  key: v.string(),
  title: v.string(),
  pgn: v.string(),
  /** By id. */
  engine: v.string(),
  nodes: v.number(),
});
export type Unfinished = v.InferOutput<typeof Unfinished>;

/** The reviews that are running in some tab, or were when it closed. */
export const unfinished = new Records("reviewing-1", Unfinished, { count: 20, characters: 300_000 });

export const hasReview = (key: string): boolean =>
  [...library.value, ...unfinished.all.value.map(({ value }) => value)].some((review) => review.key === key);

/** A game whose notes would crowd out other reviews is kept without them. */
export function keptReview(game: Game, engine: string, evaluations: Evaluation[]): KeptReview {
  const whole = writePgn(game);
  const pgn = whole.length <= MAX_PGN_CHARACTERS ? whole : writePgn(newGame(historyOf(game), mainPath(game)));
  const title = titleOf(game.tags).slice(0, MAX_TITLE_CHARACTERS);
  return { key: keyOf(game), title, pgn, engine, madeAt: Date.now(), evaluations };
}

/** What is kept of a review that the hub has made. */
export function findingsOf(review: Review): Pick<KeptReview, "evaluations" | "provenance"> {
  const { build, verification } = review;
  return { evaluations: evaluationsOf(review), provenance: { build: build ?? undefined, verification } };
}

/** Adds reviews, each in place of an older one of its game. The oldest make room. */
export function keep(...reviews: KeptReview[]): void {
  const newestFirst = [...reviews, ...library.value].sort((a, b) => b.madeAt - a.madeAt);
  const kept = new Map<string, KeptReview>();
  let room = MAX_CHARACTERS;
  for (const review of newestFirst) {
    const size = JSON.stringify(review).length;
    if (kept.has(review.key) || kept.size === MAX_REVIEWS || size > room) continue;
    kept.set(review.key, review);
    room -= size;
  }
  library.value = [...kept.values()];
}

export function forget(key: string): void {
  library.value = library.value.filter((review) => review.key !== key);
}
