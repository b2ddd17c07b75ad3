// What the hub's engines and the browser's have in common.

import type { History } from "../chess/game";
import type { Analyze, Line, Verification } from "../wire";

type Limits = "multipv" | "depth" | "movetime" | "nodes" | "threads" | "hash";

export interface Query extends History, Pick<Analyze, Limits | "elo" | "seed" | "policyMoves" | "verify"> {}

export interface Watcher {
  /** Aborting stops the search and rejects its promise. */
  signal: AbortSignal;
  /** The best lines so far, best first. */
  onLines?: (lines: Line[]) => void;
  onQueued?: (position: number) => void;
  /** The hub has taken back the search's result, some time after it ended. */
  onWithdrawn?: () => void;
}

/** What the hub says of a result. The browser's own results have none. */
export interface Provenance {
  build?: string;
  verification: Verification;
}

export interface Outcome {
  /** None after mate or stalemate. */
  best?: string;
  lines: Line[];
  provenance?: Provenance;
}

/** `lines` with `line` in the place of its rank. */
export function ranked(lines: readonly Line[], line: Line): Line[] {
  return [...lines.filter((other) => other.multipv !== line.multipv), line].sort((a, b) => a.multipv - b.multipv);
}
