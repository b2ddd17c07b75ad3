// The themes and openings that puzzles are filed under, by Lichess's names for them.

import { signal } from "@preact/signals";

import { useLoaded } from "../ui/use-loaded";
import { capitalised } from "../words";
import { puzzleTags } from "./source";
import type { Tags } from "./wire";

const THEME_NAMES = new Map([
  ["attackingF2F7", "Attacking f2 or f7"],
  ["superGM", "Super GM"],
  ["xRayAttack", "X-ray attack"],
]);

/** Lichess's `mateIn2` as "Mate in 2". */
export const themeName = (theme: string): string =>
  THEME_NAMES.get(theme) ?? capitalised(theme.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`));

export const openingName = (tag: string): string => tag.replaceAll("_", " ");

/** "Grünfeld Defense" as `Grunfeld_Defense`. */
export const openingTag = (name: string): string =>
  name
    .normalize("NFD")
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "_");

const known = signal<Tags>({ total: 0, themes: [], openings: [] });

/** The last that were fetched, and then fresh ones. */
export function useTags(): Tags {
  useLoaded("", async () => (known.value = await puzzleTags()));
  return known.value;
}
