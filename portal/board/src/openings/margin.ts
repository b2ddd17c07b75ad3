// How far a move outside the book may fall short.

import type { Score } from "../wire";

const MARGIN_CP = 30;

const worth = (score: Score): number => ("cp" in score ? score.cp : score.mate > 0 ? Infinity : -Infinity);

/** In centipawns, from the mover's score with the best move and the opponent's after the move made. */
export function lossOf(best: Score, reply: Score): number {
  const [possible, reached] = [worth(best), -worth(reply)];
  return reached >= possible ? 0 : possible - reached;
}

export const passes = (loss: number): boolean => loss <= MARGIN_CP;
