// The game being played on this device: it runs its clock and asks the engine for its moves.

import { computed, effect, signal, untracked } from "@preact/signals";
import * as v from "valibot";

import { STANDARD } from "../chess/position";
import { stored } from "../device/stored";
import { keepInReserve } from "../engines/browser";
import { BROWSER, engineById, searchAnywhere } from "../engines/engines";
import { causeOf } from "../words";
import { link } from "../hub/connection";
import { clocksOf, isEnginesTurn, Match, moved, ticked, timeLeft, toMove } from "./match";
import { bookMove } from "./openings";

const THINK_MS = 1000;
/** An engine spends at most this part of its clock on a move. */
const CLOCK_SHARE = 1 / 30;
/** An answer that comes sooner is held back, so that the user sees it happen. */
const SHORTEST_REPLY_MS = 300;

export const match = stored<Match | null>("game", v.nullable(Match), null, { perTab: true });
/** Why the browser is playing in the chosen engine's place. */
export const substitute = signal("");
/** Why no engine could move. */
export const failure = signal("");

export function move(uci: string): void {
  if (match.value) match.value = moved(match.value, uci, Date.now());
}

/** Asks the engine again after a failure. */
export function retry(): void {
  match.value &&= { ...match.value };
}

async function chooseMove(game: Match, signal: AbortSignal): Promise<string | undefined> {
  keepInReserve();
  const { opponent, start } = game;
  const moves = game.moves.map(({ uci }) => uci);
  const known = opponent?.book && start.fen === STANDARD.fen ? bookMove(moves) : undefined;
  if (!opponent || known) return known;

  const clocks = clocksOf(game);
  const movetime = Math.ceil(Math.min(THINK_MS, clocks ? clocks[toMove(game)] * CLOCK_SHARE : Infinity));
  const seed = opponent.elo && Math.ceil(Math.random() * 2 ** 31);
  const engine = engineById(opponent.engine);
  substitute.value = engine ? "" : `The hub cannot run ${opponent.name} now.`;
  const query = { ...start, moves, movetime, elo: opponent.elo, seed };
  return (await searchAnywhere(engine ?? BROWSER, query, { signal }, (cause) => (substitute.value = cause))).best;
}

async function reply(game: Match, signal: AbortSignal): Promise<void> {
  try {
    const [uci] = await Promise.all([
      chooseMove(game, signal),
      new Promise((done) => setTimeout(done, SHORTEST_REPLY_MS)),
    ]);
    if (!uci) throw new Error("The engine gave no move.");
    if (!signal.aborted) move(uci);
  } catch (error) {
    if (!signal.aborted) failure.value = causeOf(error);
  }
}

const enginesKnown = computed(() => link.value !== "connecting");

effect(() => {
  const game = match.value;
  failure.value = "";
  if (!game || !isEnginesTurn(game) || !enginesKnown.value) return undefined;
  const controller = new AbortController();
  void untracked(() => reply(game, controller.signal));
  return () => controller.abort();
});

effect(() => {
  const game = match.value;
  const clocks = game && clocksOf(game);
  if (!game || !clocks?.running) return undefined;
  // A timer may fire early; a fresh copy sets it again.
  const timer = setTimeout(
    () => (match.value = { ...ticked(game, Date.now()) }),
    timeLeft(clocks, clocks.running, Date.now()),
  );
  return () => clearTimeout(timer);
});
