// The themes and openings that puzzles are filed under, by Lichess's names for them.

import { signal } from "@preact/signals";

import { t } from "../language/messages";
import { useLoaded } from "../ui/use-loaded";
import { capitalised } from "../words";
import { puzzleTags } from "./source";
import type { Tags } from "./wire";

const THEME_NAMES = new Map([
  ["attackingF2F7", t("attacking-f2-or-f7")],
  ["superGM", t("super-gm")],
  ["arabianMate", t("theme-arabian-mate")],
  ["backRankMate", t("theme-back-rank-mate")],
  ["smotheredMate", t("theme-smothered-mate")],
  ["discoveredAttack", t("theme-discovered-attack")],
  ["doubleCheck", t("theme-double-check")],
  ["opening", t("theme-opening")],
  ["middlegame", t("theme-middlegame")],
  ["endgame", t("theme-endgame")],
  ["pawnEndgame", t("theme-pawn-endgame")],
  ["rookEndgame", t("theme-rook-endgame")],
  ["queenEndgame", t("theme-queen-endgame")],
  ["mate", t("theme-mate")],
  ["oneMove", t("theme-one-move")],
  ["short", t("theme-short")],
  ["long", t("theme-long")],
  ["veryLong", t("theme-very-long")],
  ["promotion", t("theme-promotion")],
  ["quietMove", t("theme-quiet-move")],
  ["sacrifice", t("theme-sacrifice")],
  ["fork", t("theme-fork")],
  ["pin", t("theme-pin")],
  ["skewer", t("theme-skewer")],
  ["deflection", t("theme-deflection")],
  ["attraction", t("theme-attraction")],
  ["hangingPiece", t("theme-hanging-piece")],
  ["advantage", t("theme-advantage")],
  ["crushing", t("theme-crushing")],
  ...[1, 2, 3, 4, 5].map((moves) => [`mateIn${moves}`, t("theme-mate-in", { moves })] as const),
  ["xRayAttack", t("x-ray-attack")],
]);

/** A theme with no message is spelt out from Lichess's word, such as `kingsideAttack`. */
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
