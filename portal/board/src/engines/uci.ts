// UCI as Stockfish speaks it.

import type { Line } from "../wire";
import type { Query } from "./search";

/** Keeps the worker within what a phone gives a tab. */
export const MAX_BROWSER_HASH_MB = 64;

const MIN_ELO = 1320;
const MAX_ELO = 3190;
const INFO = /^info depth (\d+) .*?multipv (\d+) score (cp|mate) (-?\d+) nodes (\d+) nps (\d+) .*? pv (.+)$/;

export function optionsFor({
  hash = 16,
  multipv = 1,
  chess960,
  elo,
}: Query): Record<string, string | number | boolean> {
  return {
    Hash: Math.min(hash, MAX_BROWSER_HASH_MB),
    MultiPV: multipv,
    UCI_Chess960: chess960,
    UCI_LimitStrength: elo !== undefined,
    UCI_Elo: Math.max(MIN_ELO, Math.min(elo ?? MAX_ELO, MAX_ELO)),
  };
}

export function commandsFor({ fen, moves, depth, movetime, nodes, elo }: Query): string[] {
  // Below its weakest setting, Stockfish can only be kept from looking ahead.
  const limits = Object.entries({ depth: elo !== undefined && elo < MIN_ELO ? 1 : depth, movetime, nodes });
  const given = limits.filter(([, value]) => value !== undefined).flat();
  return [["position fen", fen, "moves", ...moves].join(" "), ["go", ...given].join(" ")];
}

/** The line in an `info` with an exact score. */
export function readInfo(text: string): Line | undefined {
  const [, depth, multipv, unit, value, nodes, nps, pv] = INFO.exec(text) ?? [];
  if (!pv) return undefined;
  const score = unit === "cp" ? { cp: Number(value) } : { mate: Number(value) };
  return {
    depth: Number(depth),
    multipv: Number(multipv),
    score,
    nodes: Number(nodes),
    nps: Number(nps),
    pv: pv.trim().split(" "),
  };
}
