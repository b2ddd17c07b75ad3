// A game against an engine or across the table, as a value. Time is passed in.

import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import * as v from "valibot";

import { type Ending, endingOf, flagFall } from "../chess/ending";
import { type Game, mainLine, newGame, playLine } from "../chess/game";
import { readFen, SIDE_NAMES, turnOf } from "../chess/position";
import { t } from "../language/messages";
import { clockComment } from "../pgn/clocks";

/** As in rooms, the clock starts when both have moved. */
const UNTIMED_PLIES = 2;
const THINK_MS = 1000;
/** An engine spends at most this part of its clock on a move. */
const CLOCK_SHARE = 1 / 30;

const milliseconds = v.pipe(v.number(), v.minValue(0), v.maxValue(1e14));

/** A game whose moves have not been checked, which is slow. */
export const UncheckedMatch = v.object({
  start: v.object({ fen: v.string(), chess960: v.boolean() }),
  /** None when two people play. */
  opponent: v.optional(
    v.object({ name: v.string(), engine: v.string(), elo: v.optional(v.number()), book: v.boolean() }),
  ),
  /** The user's side, which is at the bottom. */
  side: v.picklist(["white", "black"]),
  control: v.optional(v.object({ initialMs: milliseconds, incrementMs: milliseconds })),
  /** Each with its player's clock after it. */
  moves: v.array(v.object({ uci: v.string(), leftMs: milliseconds })),
  turnBeganAt: milliseconds,
  ending: v.optional(v.object({ result: v.string(), text: v.string() })),
  endedAt: v.optional(milliseconds),
});
export type Match = v.InferOutput<typeof UncheckedMatch>;
export const Match = v.pipe(UncheckedMatch, v.check(isLegal));
export type TimeControl = NonNullable<Match["control"]>;

export function isLegal({ start, moves }: Match): boolean {
  const played = moves.map(({ uci }) => uci);
  try {
    return readFen(start.fen, start.chess960).fen === start.fen && playLine(start, played).length === moves.length;
  } catch {
    return false;
  }
}

/** Both clocks, and whose has been running since when. */
export interface Clocks extends Record<Color, number> {
  running?: Color;
  since: number;
  /** The most that the running clock can lose. */
  mostMs?: number;
}

/** How long an engine may think with this much on its clock. */
export const thinkingTime = (leftMs = Infinity): number => Math.min(THINK_MS, leftMs * CLOCK_SHARE);

const moverOf = (match: Match, index: number): Color =>
  index % 2 ? opposite(turnOf(match.start.fen)) : turnOf(match.start.fen);
export const toMove = (match: Match): Color => moverOf(match, match.moves.length);
export const isEnginesTurn = (match: Match): boolean =>
  !match.ending && !!match.opponent && toMove(match) !== match.side;

export function nameOf({ opponent, side }: Match, color: Color): string {
  if (!opponent) return SIDE_NAMES[color];
  return color === side ? t("you") : opponent.name;
}

export function tagsOf(
  white: string,
  black: string,
  playedAt: number,
  ending?: Ending,
  control?: TimeControl,
): Record<string, string> {
  return {
    Event: "Casual game",
    Date: new Date(playedAt).toISOString().slice(0, 10).replaceAll("-", "."),
    White: white,
    Black: black,
    Result: ending?.result ?? "*",
    TimeControl: control ? `${control.initialMs / 1000}+${control.incrementMs / 1000}` : "-",
  };
}

export function gameOf(match: Match): Game {
  const tags = tagsOf(nameOf(match, "white"), nameOf(match, "black"), match.turnBeganAt, match.ending, match.control);
  const game = newGame(
    match.start,
    match.moves.map(({ uci }) => uci),
    tags,
  );
  for (const [index, node] of mainLine(game).slice(1).entries()) {
    if (match.control) node.comment = clockComment(match.moves[index]?.leftMs ?? 0);
  }
  return game;
}

export function clocksOf(match: Match): Clocks | undefined {
  if (!match.control) return undefined;
  const { initialMs } = match.control;
  const left = (color: Color): number =>
    match.moves.findLast((_, index) => moverOf(match, index) === color)?.leftMs ?? initialMs;
  const clocks = { white: left("white"), black: left("black"), since: match.turnBeganAt };
  if (match.moves.length < UNTIMED_PLIES) return clocks;
  const turn = toMove(match);
  // An engine pays for the time that it is given, not for a closed page or a hub that hangs.
  const limit = match.opponent && turn !== match.side && { mostMs: thinkingTime(clocks[turn]) };
  const running = { ...clocks, running: turn, ...limit };
  return match.endedAt === undefined ? running : { ...clocks, [turn]: timeLeft(running, turn, match.endedAt) };
}

export function timeLeft(clocks: Clocks, color: Color, now: number): number {
  const spent = clocks.running === color ? Math.min(Math.max(now - clocks.since, 0), clocks.mostMs ?? Infinity) : 0;
  return Math.max(clocks[color] - spent, 0);
}

export function ended(match: Match, ending: Ending, now: number): Match {
  return match.ending ? match : { ...match, ending, endedAt: now };
}

/** Ends the game if the running clock has run out. */
export function ticked(match: Match, now: number): Match {
  const clocks = clocksOf(match);
  if (!clocks?.running || timeLeft(clocks, clocks.running, now) > 0) return match;
  return ended(match, flagFall(mainLine(gameOf(match)).at(-1)?.fen ?? match.start.fen), now);
}

/** Plays a legal move, unless the flag has fallen first. */
export function moved(before: Match, uci: string, now: number): Match {
  const match = ticked(before, now);
  if (match.ending) return match;
  const clocks = clocksOf(match);
  const increment = clocks?.running ? (match.control?.incrementMs ?? 0) : 0;
  const leftMs = clocks ? timeLeft(clocks, toMove(match), now) + increment : 0;
  const next = { ...match, moves: [...match.moves, { uci, leftMs }], turnBeganAt: now };
  const ending = endingOf(mainLine(gameOf(next)));
  return ending ? ended(next, ending, now) : next;
}

/** The game before the user's last move, with the clocks as they were; none if there is no such move. */
export function takenBack(match: Match, now: number): Match | undefined {
  const last = match.moves.findLastIndex((_, index) => !match.opponent || moverOf(match, index) === match.side);
  if (last < 0) return undefined;
  return { ...match, moves: match.moves.slice(0, last), turnBeganAt: now, ending: undefined, endedAt: undefined };
}

/** The same game again, with the colours changed. */
export function rematch({ start, opponent, control, side }: Match, now: number): Match {
  return { start, opponent, control, side: opposite(side), moves: [], turnBeganAt: now };
}
