// A live search as a hook.

import { useEffect, useState } from "preact/hooks";

import { t } from "../language/messages";
import type { Line } from "../wire";
import { causeOf } from "../words";
import { type Engine, isHuman, search, searchAnywhere } from "./engines";
import type { Provenance, Query } from "./search";

/** A position must stay this long to be searched, so that a held key sends nothing. */
const SETTLE_MS = 120;
/** Maia answers at once, so it is asked first and does not wait for a slot behind deep searches. */
const HUMAN_SETTLE_MS = 90;
const WITHDRAWN = t("the-hub-has-withdrawn");

export interface Analysis {
  lines: Line[];
  done: boolean;
  /** Its place in the hub's queue. */
  queued?: number;
  /** Why the hub or the engine failed. */
  trouble?: string;
  /** Whether the browser has stepped in. */
  takenOver?: boolean;
  /** Once the hub has finished. */
  provenance?: Provenance;
}

const PENDING: Analysis = { lines: [], done: false };

/** What `engine` has found for exactly this query. A change of `attempt` searches again. */
export function useAnalysis(
  engine: Engine | undefined,
  query: Query | undefined,
  { mayTakeOver = false, attempt = 0 } = {},
): Analysis {
  const key = JSON.stringify([engine?.id, query, attempt]);
  const [latest, setLatest] = useState({ key, analysis: PENDING });

  useEffect(() => {
    if (!engine || !query) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    let analysis = PENDING;
    const update = (change: Partial<Analysis>): void => {
      analysis = { ...analysis, queued: undefined, ...change };
      if (!signal.aborted) setLatest({ key, analysis });
    };
    const watcher = {
      signal,
      onLines: (lines: Line[]) => update({ lines }),
      onQueued: (queued: number) => update({ queued }),
      onWithdrawn: () => update({ lines: [], provenance: undefined, trouble: WITHDRAWN }),
    };
    const run = async (): Promise<void> => {
      const takeOver = (trouble: string): void => update({ trouble, takenOver: true, lines: [] });
      const { provenance } = await (mayTakeOver && !isHuman(engine)
        ? searchAnywhere(engine, query, watcher, takeOver)
        : search(engine, query, watcher));
      update({ done: true, provenance });
    };
    const timer = setTimeout(
      () => void run().catch((error: unknown) => update({ done: true, trouble: causeOf(error), takenOver: false })),
      isHuman(engine) ? HUMAN_SETTLE_MS : SETTLE_MS,
    );
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);

  return latest.key === key ? latest.analysis : PENDING;
}
