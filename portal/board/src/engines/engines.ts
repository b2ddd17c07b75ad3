// The engines on offer, and one way to search with any of them.

import { computed } from "@preact/signals";

import { isSeated, RESTING } from "../friend/room";
import { isForbidden, link, welcome } from "../hub/connection";
import { t } from "../language/messages";
import type { Engine as HubEngine } from "../wire";
import { causeOf } from "../words";
import { searchInBrowser } from "./browser";
import { fullProgram } from "./full";
import { LITE_PROGRAM, NATIVE_PROGRAM, type Program } from "./program";
import { searchOnHub } from "./remote";
import type { Outcome, Query, Watcher } from "./search";

export interface Engine extends Pick<HubEngine, "id" | "name" | "style" | "rating"> {
  /** If it runs in this browser. No engine of a hub can have the id of such a one. */
  program?: Program;
}

export const BROWSER: Engine = { id: ":browser", name: t("stockfish-lite-browser"), program: LITE_PROGRAM };

/** Plays when the hub does not, at the same levels as the hub's if the build has it. */
export const BROWSER_PLAYER: Engine = HAS_WEBASSEMBLY
  ? { id: ":outpost", name: "Outpost", program: NATIVE_PROGRAM }
  : BROWSER;

const browserEngines = computed<Engine[]>(() => {
  const program = fullProgram.value;
  return program ? [{ id: ":full", name: t("stockfish-19-browser"), program }, BROWSER] : [BROWSER];
});

export const isLocal = (engine: Engine): boolean => engine.program !== undefined;

export const isHuman = (engine: Engine): boolean => engine.style === "human";

/** The hub's, strongest first, and then the browser's. None until the hub has had its say. */
export const engines = computed<Engine[]>(() =>
  link.value === "connecting"
    ? []
    : [...(welcome.value?.engines.filter((engine) => engine.enabled) ?? []), ...browserEngines.value],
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
  return engine.program ? searchInBrowser(engine.program, query, watcher) : searchOnHub(engine.id, query, watcher);
}

/** If the hub fails, `onTakeover` is told why and the browser does the search. */
export async function searchAnywhere(
  engine: Engine,
  query: Query,
  watcher: Watcher,
  onTakeover: (cause: string) => void,
  standIn = BROWSER,
): Promise<Outcome> {
  try {
    return await search(engine, query, watcher);
  } catch (error) {
    if (isLocal(engine) || watcher.signal.aborted || isForbidden(error) || isSeated.peek()) throw error;
    onTakeover(causeOf(error));
    return search(standIn, query, watcher);
  }
}
