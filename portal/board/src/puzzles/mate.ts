// Proves short mates on the device, so that any move that keeps one counts without the hub.

import type { Chess } from "chessops/chess";
import type { NormalMove } from "chessops/types";

import { legalMoves, spell } from "../chess/notation";
import { positionOf } from "../chess/position";
import type { Judgement } from "./wire";

/** Each further move costs some thirty times as much, and this runs on the page's own thread. */
export const MAX_MOVES_LEFT = 2;

interface Step {
  move: NormalMove;
  after: Chess;
}

function stepsFrom(position: Chess): Step[] {
  return legalMoves(position).map((move) => {
    const after = position.clone();
    after.play(move);
    return { move, after };
  });
}

/** A move that forces mate within `moves`, itself included. */
function key(position: Chess, moves: number): Step | undefined {
  if (moves === 0) return undefined;
  const steps = stepsFrom(position);
  const checks = steps.filter(({ after }) => after.isCheck());
  const tries = moves === 1 ? checks : [...checks, ...steps.filter((step) => !checks.includes(step))];
  return tries.find(({ after }) => isLost(after, moves - 1));
}

/** Whether the side to move is mated already, or within `moves` whatever it does. */
function isLost(position: Chess, moves: number): boolean {
  if (!position.hasDests()) return position.isCheck();
  return moves > 0 && stepsFrom(position).every(({ after }) => key(after, moves));
}

/** The quickest mate, as its first move and its length. */
function quickest(position: Chess, moves: number): { step: Step; length: number } | undefined {
  for (let length = 1; length <= moves; length++) {
    const step = key(position, length);
    if (step) return { step, length };
  }
  return undefined;
}

/**
 * Whether the side to move in `fen` is mated within `moves`. As on the hub, the line is the longest
 * defence up to the mate, or else a move that escapes.
 */
export function judgeDefence(fen: string, moves: number, chess960 = false): Judgement {
  const judge = (position: Chess, left: number): Judgement => {
    if (!position.hasDests()) return { verdict: position.isCheck() ? "proven" : "refuted", line: [] };
    let longest;
    for (const defence of stepsFrom(position)) {
      const mate = quickest(defence.after, left);
      if (!mate) return { verdict: "refuted", line: [spell(position, defence.move, chess960)] };
      if (!longest || mate.length > longest.length) longest = { ...mate, defence };
    }
    if (!longest) return { verdict: "undecided", line: [] };
    const { defence, step, length } = longest;
    const exchange = [spell(position, defence.move, chess960), spell(defence.after, step.move, chess960)];
    return { verdict: "proven", line: [...exchange, ...judge(step.after, length - 1).line] };
  };
  return judge(positionOf(fen), moves);
}
