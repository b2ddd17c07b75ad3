// What the hub's engines and the browser's have in common.

import type { History } from "../chess/game";
import type { Analyze, Line } from "../wire";

type Options = "multipv" | "depth" | "movetime" | "nodes" | "threads" | "hash" | "elo" | "seed" | "policyMoves";

export interface Query extends History, Pick<Analyze, Options> {}

export interface Watcher {
  /** Aborting stops the search and rejects its promise. */
  signal: AbortSignal;
  /** The best lines so far, best first. */
  onLines?: (lines: Line[]) => void;
  onQueued?: (position: number) => void;
}

export interface Outcome {
  /** None after mate or stalemate. */
  best?: string;
  lines: Line[];
}

/** `lines` with `line` in the place of its rank. */
export function ranked(lines: readonly Line[], line: Line): Line[] {
  return [...lines.filter((other) => other.multipv !== line.multipv), line].sort((a, b) => a.multipv - b.multipv);
}
