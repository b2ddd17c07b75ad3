// How games end.

import type { Color } from "chessops/types";
import { opposite } from "chessops/util";

import { t } from "../language/messages";
import { MAX_PLIES, type Node } from "./game";
import { positionOf, SIDE_NAMES } from "./position";

export interface Ending {
  /** As PGN writes it; `*` for a game that was called off. */
  result: string;
  /** Such as "White wins by checkmate". */
  text: string;
}

export const win = (winner: Color, how: string): Ending => ({
  result: winner === "white" ? "1-0" : "0-1",
  text: t("side-wins-how", { side: SIDE_NAMES[winner], how }),
});
export const draw = (how: string): Ending => ({ result: "1/2-1/2", text: t("draw-how", { how }) });

/** The ending that the rules force on a line, which begins with its root. */
export function endingOf(line: readonly Node[]): Ending | undefined {
  const last = line.at(-1);
  if (!last) return undefined;
  const position = positionOf(last.fen);
  const placement = `${last.fen.split(" ", 4).join(" ")} `;
  if (position.isCheckmate()) return win(opposite(position.turn), t("by-checkmate"));
  if (position.isStalemate()) return draw(t("by-stalemate"));
  if (position.isInsufficientMaterial()) return draw(t("by-insufficient-material"));
  if (position.halfmoves >= 100) return draw(t("by-the-fifty-move"));
  if (line.filter((node) => node.fen.startsWith(placement)).length >= 3) return draw(t("by-repetition"));
  return line.length > MAX_PLIES ? draw(t("after-count-moves", { count: MAX_PLIES / 2 })) : undefined;
}

/** The ending when the side to move runs out of time. */
export function flagFall(fen: string): Ending {
  const position = positionOf(fen);
  const other = opposite(position.turn);
  return position.hasInsufficientMaterial(other) ? draw(t("on-time-with-no")) : win(other, t("on-time"));
}
