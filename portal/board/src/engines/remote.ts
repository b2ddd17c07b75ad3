// Searches on the hub.

import { exchange, nextId, welcome, whenWithdrawn } from "../hub/connection";
import type { Line } from "../wire";
import { keepInReserve } from "./browser";
import { type Outcome, type Query, ranked, type Watcher } from "./search";

/** Whoever has asked for this many is at work, and would miss an engine. */
const SEARCHES_BEFORE_RESERVE = 10;

/** Sessions with no search. The lowest is taken first, so that it finds its engine's hash again. */
const idle: number[] = [];
let sessions = 0;
let searches = 0;

export async function searchOnHub(engine: string, query: Query, watcher: Watcher): Promise<Outcome> {
  if (++searches >= SEARCHES_BEFORE_RESERVE) keepInReserve();
  const session = idle.sort((a, b) => b - a).pop() ?? sessions++;
  const ids = { sessionId: `board-${session}`, searchId: nextId() };
  const request = { type: "analyze", ...ids, engine, ...withinLimits(query) } as const;
  let lines: Line[] = [];
  try {
    return await exchange<Outcome>(request, { type: "stop", sessionId: ids.sessionId }, watcher.signal, (message) => {
      if (!("searchId" in message) || message.searchId !== ids.searchId) return undefined;
      if (message.type === "bestmove") {
        if (watcher.onWithdrawn) whenWithdrawn(ids.searchId, watcher.onWithdrawn);
        const { bestMove, build, verification = "unchecked" } = message;
        return { best: bestMove?.move, lines, provenance: { build, verification } };
      }
      if (message.type === "error") return message;
      if (message.type === "queued") {
        watcher.onQueued?.(message.position);
      } else if (message.type === "info") {
        lines = ranked(lines, message.info);
        watcher.onLines?.(lines);
      }
      return undefined;
    });
  } finally {
    idle.push(session);
  }
}

function withinLimits(query: Query): Query {
  const limits = welcome.peek()?.limits;
  const within = (asked?: number, most = Infinity): number | undefined => asked && Math.min(asked, most);
  return {
    ...query,
    multipv: within(query.multipv, limits?.maxMultipv),
    depth: within(query.depth, limits?.maxDepth),
    movetime: within(query.movetime, limits?.maxMovetimeMs),
    threads: within(query.threads, limits?.maxThreads),
    hash: within(query.hash, limits?.maxHash),
  };
}
