// The engines on offer, and one way to search with any of them.

import { computed } from "@preact/signals";

import { isSeated, RESTING } from "../friend/room";
import { causeOf } from "../words";
import { isForbidden, link, welcome } from "../hub/connection";
import type { Engine as HubEngine } from "../wire";
import { searchInBrowser } from "./browser";
import { searchOnHub } from "./remote";
import type { Outcome, Query, Watcher } from "./search";

export type Engine = Pick<HubEngine, "id" | "name" | "style" | "rating">;

/** No engine of a hub can have this id. */
export const BROWSER: Engine = { id: ":browser", name: "Stockfish lite (browser)" };

export const isHuman = (engine: Engine): boolean => engine.style === "human";

/** The hub's, strongest first, and then the browser's. None until the hub has had its say. */
export const engines = computed<Engine[]>(() =>
  link.value === "connecting" ? [] : [...(welcome.value?.engines.filter((engine) => engine.enabled) ?? []), BROWSER],
);
export const strongEngines = computed(() => engines.value.filter((engine) => !isHuman(engine)));
export const humanEngines = computed(() =>
  engines.value.filter(isHuman).sort((a, b) => (a.rating ?? 0) - (b.rating ?? 0)),
);

export const engineById = (id: string): Engine | undefined => engines.value.find((engine) => engine.id === id);

/** The engine with this id while it is on offer, and otherwise the strongest that is. */
export const engineOrBest = (id: string): Engine | undefined => engineById(id) ?? strongEngines.value[0];

/** Every search of the board begins here, so that none does for a seated player. */
export function search(engine: Engine, query: Query, watcher: Watcher): Promise<Outcome> {
  if (isSeated.peek()) return Promise.reject(new Error(RESTING));
  return engine === BROWSER ? searchInBrowser(query, watcher) : searchOnHub(engine.id, query, watcher);
}

/** If the hub fails, `onTakeover` is told why and the browser does the search. */
export async function searchAnywhere(
  engine: Engine,
  query: Query,
  watcher: Watcher,
  onTakeover: (cause: string) => void,
): Promise<Outcome> {
  try {
    return await search(engine, query, watcher);
  } catch (error) {
    if (engine === BROWSER || watcher.signal.aborted || isForbidden(error) || isSeated.peek()) throw error;
    onTakeover(causeOf(error));
    return search(BROWSER, query, watcher);
  }
}
