// Keeps bad moves out of drills: a list of names also has traps, refuted gambits and jokes.

import type { Color } from "chessops/types";

import { type Node, playLine } from "../chess/game";
import { placementOf, positionOf, STANDARD, turnOf } from "../chess/position";
import type { Line } from "../wire";
import type { Book } from "./book";
import { lossOf } from "./margin";

/** Half a pawn leaves room for the error of a quick search, so that no move that loses a pawn is taught. */
const MAX_TAUGHT_LOSS_CP = 50;
const PAWN_CP = 100;

export type BestLine = (fen: string) => Promise<Line | undefined>;

/** Gives what a move loses in centipawns, and searches each position once. */
function lossMeter(bestLine: BestLine): (fen: string, uci: string) => Promise<number> {
  const searched = new Map<string, Promise<Line | undefined>>();
  const search = (fen: string): Promise<Line | undefined> => {
    const line = searched.get(placementOf(fen)) ?? bestLine(fen);
    searched.set(placementOf(fen), line);
    return line;
  };
  return async (fen, uci) => {
    const [after] = playLine({ fen, chess960: false }, [uci]);
    if (after && positionOf(after.fen).isCheckmate()) return 0;
    const best = await search(fen);
    if (best?.pv[0] === uci) return 0;
    const reply = after && (await search(after.fen));
    return best && reply ? lossOf(best.score, reply.score) : Infinity;
  };
}

export interface Vetted {
  lines: string[][];
  /** The side's first move in the stem that loses a pawn or more. The stem is the user's choice, so it stays. */
  dubious?: Node;
}

/** The book's repertoire after `stem`, in which `side` makes only built-in moves and those that the engine passes. */
export async function vettedRepertoire(
  book: Book,
  stem: readonly string[],
  side: Color,
  bestLine: BestLine,
): Promise<Vetted> {
  const lossBy = lossMeter(bestLine);
  let dubious;
  let { fen } = STANDARD;
  for (const node of playLine(STANDARD, stem)) {
    const isChecked = !dubious && turnOf(fen) === side && !book.isMainMove(fen, node.uci);
    if (isChecked && (await lossBy(fen, node.uci)) >= PAWN_CP) dubious = node;
    fen = node.fen;
  }

  const passed = new Map<string, boolean>();
  for (;;) {
    // What comes after a move that fails need not be searched, so one move is checked at a time.
    let unchecked: { placement: string; uci: string } | undefined;
    const lines = book.repertoire(stem, fen, side, (placement, uci) => {
      const verdict = passed.get(`${placement} ${uci}`);
      if (verdict === undefined) unchecked ??= { placement, uci };
      return verdict ?? true;
    });
    if (!unchecked) return { lines, dubious };
    const { placement, uci } = unchecked;
    passed.set(`${placement} ${uci}`, (await lossBy(`${placement} 0 1`, uci)) <= MAX_TAUGHT_LOSS_CP);
  }
}
