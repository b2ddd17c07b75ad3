// What a review draws on the board.

import type { DrawShape } from "@lichess-org/chessground/draw";

import { settings } from "../device/settings";
import { signOf } from "../pgn/lexer";
import { arrow, squaresOf } from "../ui/board";
import { isError, NAGS, type Verdict } from "./judge";

const BADGES = { inaccuracy: "#2f7fc1", mistake: "#c77d00", blunder: "#d0392e" };

export function shapesFor(verdict?: Verdict): DrawShape[] {
  if (!verdict?.label || !isError(verdict)) return [];
  const label = { text: signOf(NAGS[verdict.label]), fill: BADGES[verdict.label as keyof typeof BADGES] };
  const better = settings.value.arrows ? verdict.best.slice(0, 1) : [];
  return [...better.map(({ uci }) => arrow(uci, "green")), { orig: squaresOf(verdict.node.uci)[1], label }];
}
