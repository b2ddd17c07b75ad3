// Castling rights in the position editor.

import type { Board } from "chessops/board";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { CastlingSide, Color, Square } from "chessops/types";

import { SIDE_NAMES } from "../chess/position";
import { t } from "../language/messages";

export interface Right {
  color: Color;
  side: CastlingSide;
}

export const RIGHTS: Right[] = [
  { color: "white", side: "h" },
  { color: "white", side: "a" },
  { color: "black", side: "h" },
  { color: "black", side: "a" },
];

export const nameOf = ({ color, side }: Right): string => `${SIDE_NAMES[color]} ${side === "h" ? "O-O" : "O-O-O"}`;

/** The rooks that could have this right, the outermost first. */
export function rooksFor(board: Board, { color, side }: Right, chess960: boolean): Square[] {
  const [rank, king] = [SquareSet.backrank(color), board.kingOf(color)];
  if (king === undefined || !rank.has(king) || (!chess960 && king % 8 !== 4)) return [];
  const rooks = [...board.pieces(color, "rook").intersect(chess960 ? rank : rank.intersect(SquareSet.corners()))];
  return side === "h" ? rooks.filter((rook) => rook > king).reverse() : rooks.filter((rook) => rook < king);
}

export function whyNot(right: Right, chess960: boolean): string {
  const rank = right.color === "white" ? 1 : 8;
  const square = `${right.side}${rank}`;
  return chess960
    ? t("right-needs-the-king", { right: nameOf(right), rank, square })
    : t("right-needs-the-king-on", { right: nameOf(right), rank, square });
}

/** The rights that are left once the men stand as on `board`. As in a game, a king or rook that moves loses them. */
export function rightsAfter(before: Setup, board: Board, chess960: boolean): SquareSet {
  return RIGHTS.filter(({ color }) => board.kingOf(color) === before.board.kingOf(color))
    .flatMap((right) => rooksFor(board, right, chess960).find((rook) => before.castlingRights.has(rook)) ?? [])
    .reduce((rights, rook) => rights.with(rook), SquareSet.empty());
}
