// The user's preferences.

import * as v from "valibot";

import { stored } from "./stored";

export const MAX_ENGINES = 3;

const count = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

/** A setting that is missing or out of range is its default. */
export const Settings = v.object({
  theme: v.fallback(v.picklist(["system", "light", "dark"]), "system"),
  board: v.fallback(v.picklist(["brown", "green", "blue", "grey"]), "brown"),
  pieces: v.fallback(v.picklist(["classic", "geometric"]), "classic"),
  coordinates: v.fallback(v.boolean(), true),
  sound: v.fallback(v.boolean(), true),
  arrows: v.fallback(v.boolean(), true),
  /** The 3D board. */
  solid: v.fallback(v.boolean(), false),
  analysing: v.fallback(v.boolean(), true),
  exploring: v.fallback(v.boolean(), false),
  /** By id; an empty one is the hub's strongest. */
  engines: v.fallback(v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(MAX_ENGINES)), [""]),
  lines: v.fallback(count(1, 5), 3),
  depth: v.fallback(count(1, 99), 24),
  seconds: v.fallback(count(1, 600), 10),
  threads: v.fallback(count(1, 64), 1),
  hash: v.fallback(count(16, 16_384), 16),
  verify: v.fallback(v.boolean(), false),
  reviewEngine: v.fallback(v.string(), ""),
  reviewNodes: v.fallback(count(1000, 10_000_000), 300_000),
  maiaRating: v.fallback(count(100, 4000), 1500),
  /** How far above the player's rating puzzles are chosen. */
  puzzleOffset: v.fallback(count(-600, 600), 0),
  nick: v.fallback(v.string(), ""),
  site: v.fallback(v.picklist(["Lichess", "chess.com"]), "Lichess"),
  siteUser: v.fallback(v.string(), ""),
});
export type Settings = v.InferOutput<typeof Settings>;

export const settings = stored<Settings>("settings", Settings, v.parse(Settings, {}));

export function configure(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...change };
}
