// UCI as the engines in the browser speak it.

import type { Line } from "../wire";
import type { Query } from "./search";

/** Keeps the worker within what a phone gives a tab. */
export const MAX_BROWSER_HASH_MB = 64;

const MIN_ELO = 1320;
const MAX_ELO = 3190;
const INFO = /^info depth (\d+) .*?multipv (\d+) score (cp|mate) (-?\d+) nodes (\d+) nps (\d+) .*? pv (.+)$/;

type Options = Record<string, string | number | boolean>;

/** Engines differ in how they are weakened. */
export interface Dialect {
  options(query: Query): Options;
  commands(query: Query): string[];
}

export const NATIVE_UCI: Dialect = {
  options: (query) => ({ ...commonOptions(query), UCI_Elo: query.elo ?? MIN_ELO, Seed: query.seed ?? 0 }),
  commands,
};

export const STOCKFISH_UCI: Dialect = {
  options: (query) => ({
    ...commonOptions(query),
    UCI_Elo: Math.max(MIN_ELO, Math.min(query.elo ?? MAX_ELO, MAX_ELO)),
  }),
  // Below its weakest setting, Stockfish can only be kept from looking ahead.
  commands: (query) => commands((query.elo ?? MAX_ELO) < MIN_ELO ? { ...query, depth: 1 } : query),
};

function commonOptions({ hash = 16, multipv = 1, chess960, elo }: Query): Options {
  return {
    Hash: Math.min(hash, MAX_BROWSER_HASH_MB),
    MultiPV: multipv,
    UCI_Chess960: chess960,
    UCI_LimitStrength: elo !== undefined,
  };
}

function commands({ fen, moves, depth, movetime, nodes }: Query): string[] {
  const given = Object.entries({ depth, movetime, nodes })
    .filter(([, value]) => value !== undefined)
    .flat();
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
