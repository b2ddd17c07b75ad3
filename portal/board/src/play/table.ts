// The game that this tab shows. The tab in charge of it runs its clock and asks the engine for its moves.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { STANDARD } from "../chess/position";
import { newId, Records } from "../device/records";
import { storedInTab } from "../device/stored";
import { keepInReserve } from "../engines/browser";
import { BROWSER_PLAYER, engineById, searchAnywhere } from "../engines/engines";
import { isSeated } from "../friend/room";
import { link } from "../hub/connection";
import { t } from "../language/messages";
import { route } from "../route";
import { causeOf } from "../words";
import {
  clocksOf,
  isEnginesTurn,
  isLegal,
  Match,
  moved,
  thinkingTime,
  ticked,
  timeLeft,
  toMove,
  UncheckedMatch,
} from "./match";
import { bookMove } from "./openings";

/** An answer that comes sooner is held back, so that the user sees it happen. */
const SHORTEST_REPLY_MS = 300;

export const matches = new Records("game-1", UncheckedMatch, { count: 100, characters: 400_000 });

const adopted = matches.adopt("game", Match);
/** Empty for none. A new tab begins with the latest game, if that is not over. */
const matchId = storedInTab("game", () => {
  const [latest] = matches.all.peek();
  return latest && !latest.value.ending ? latest.id : "";
});
if (adopted) matchId.value = adopted;

const entry = computed(() => matches.get(matchId.value));
export const match = computed(() => (entry.value && isLegal(entry.value.value) ? entry.value.value : undefined));
export const isInOtherTab = computed(() => matches.isTaken(entry.value));
const isInCharge = computed(() => matches.isMine(entry.value));
/** Why the browser is playing in the chosen engine's place. */
export const substitute = signal("");
/** Why no engine could move. */
export const failure = signal("");

/** Shows the game with this id, or the form for a new one. */
export function showMatch(id = ""): void {
  const last = matchId.peek();
  if (id === last) return;
  batch(() => {
    matchId.value = id;
    substitute.value = "";
    // A game with no moves is not worth a place in the list.
    if (isUnplayed(last)) matches.remove(last);
    else matches.release(last);
  });
}

function isUnplayed(id: string): boolean {
  const last = matches.latest(id);
  return matches.isMine(last) && last?.value.moves.length === 0;
}

export function begin(game: Match): void {
  const id = newId();
  matches.put(id, game);
  showMatch(id);
}

export const takeCharge = (): void => matches.take(matchId.value);

/** Does nothing if another tab has taken charge. */
export function change(step: (game: Match, now: number) => Match): void {
  const latest = matches.latest(matchId.peek());
  if (latest && !matches.isTaken(latest)) matches.put(latest.id, step(latest.value, Date.now()));
}

export const move = (uci: string): void => change((game, now) => moved(game, uci, now));

/** Asks the engine again after a failure. */
export const retry = (): void => change((game) => ({ ...game }));

async function chooseMove(game: Match, signal: AbortSignal): Promise<string | undefined> {
  keepInReserve(BROWSER_PLAYER.program);
  const { opponent, start } = game;
  const moves = game.moves.map(({ uci }) => uci);
  const known = opponent?.book && start.fen === STANDARD.fen ? bookMove(moves) : undefined;
  if (!opponent || known) return known;

  const movetime = Math.ceil(thinkingTime(clocksOf(game)?.[toMove(game)]));
  const seed = opponent.elo && Math.ceil(Math.random() * 2 ** 31);
  const engine = engineById(opponent.engine);
  substitute.value = engine ? "" : t("the-hub-cannot-run", { name: opponent.name });
  const query = { ...start, moves, movetime, elo: opponent.elo, seed };
  const takeOver = (cause: string): unknown => (substitute.value = cause);
  return (await searchAnywhere(engine ?? BROWSER_PLAYER, query, { signal }, takeOver, BROWSER_PLAYER)).best;
}

async function reply(game: Match, signal: AbortSignal): Promise<void> {
  try {
    const [uci] = await Promise.all([
      chooseMove(game, signal),
      new Promise((done) => setTimeout(done, SHORTEST_REPLY_MS)),
    ]);
    if (!uci) throw new Error(t("the-engine-gave-no-move"));
    if (!signal.aborted) move(uci);
  } catch (error) {
    if (!signal.aborted) failure.value = causeOf(error);
  }
}

const enginesReady = computed(() => link.value !== "connecting" && !isSeated.value);

// A tab that is used for something else leaves the game to others.
effect(() => {
  if (route.value.view === "play" && entry.value && !entry.value.tab)
    untracked(() => matches.takeIfFree(matchId.value));
});

effect(() => {
  const game = match.value;
  failure.value = "";
  if (!game || !isInCharge.value || !isEnginesTurn(game) || !enginesReady.value) return undefined;
  const controller = new AbortController();
  void untracked(() => reply(game, controller.signal));
  return () => controller.abort();
});

effect(() => {
  const game = match.value;
  const clocks = game && clocksOf(game);
  if (!game || !isInCharge.value || isEnginesTurn(game) || !clocks?.running) return undefined;
  // A timer may fire early; a fresh copy sets it again.
  const timer = setTimeout(
    () => change((latest, now) => ({ ...ticked(latest, now) })),
    timeLeft(clocks, clocks.running, Date.now()),
  );
  return () => clearTimeout(timer);
});
