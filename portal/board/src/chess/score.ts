// Engines' scores.

import type { Color } from "chessops/types";

import { decimal } from "../language/messages";
import type { Score } from "../wire";

const DECISIVE_CP = 1000;
/** From here on a score stands for a win that tablebases prove. */
const TABLEBASE_CP = 19_000;

/** Turns a score for `side` into one for White, or back. */
export function flip(side: Color, score: Score): Score {
  if (side === "white") return score;
  return "cp" in score ? { cp: 0 - score.cp } : { mate: 0 - score.mate };
}

/** From a score for White. A win that tablebases prove is a result, not a number of pawns. */
export function formatScore(score: Score): string {
  if ("cp" in score && Math.abs(score.cp) >= TABLEBASE_CP) return score.cp > 0 ? "1–0" : "0–1";
  return "cp" in score ? `${score.cp > 0 ? "+" : ""}${decimal(score.cp / 100, 2)}` : scoreText(score);
}

/** As PGN has it: `+0.35`, `-1.20`, `#3`, `#-2`. */
export function scoreText(score: Score): string {
  if ("mate" in score) return score.mate ? `#${score.mate}` : "#";
  return `${score.cp > 0 ? "+" : ""}${(score.cp / 100).toFixed(2)}`;
}

/** From -1 to 1, by Lichess's curve. */
export const winningChances = (cp: number): number => 2 / (1 + Math.exp(-0.00368208 * cp)) - 1;

/** The chance to win, from 0 to 100, of the side that the score is for. Mate in 0 is a win. */
export function winPercent(score: Score): number {
  const cp = "cp" in score ? score.cp : score.mate < 0 ? -Infinity : Infinity;
  return 50 + 50 * winningChances(Math.max(-DECISIVE_CP, Math.min(cp, DECISIVE_CP)));
}

/** White's chance to win, from White's score. Mate in 0 is lost for the side to move. */
export function whiteChance(score: Score, turn: Color): number {
  if ("mate" in score && score.mate === 0) return turn === "white" ? 0 : 100;
  return winPercent(score);
}
