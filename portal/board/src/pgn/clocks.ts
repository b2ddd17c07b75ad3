// The TimeControl tag and the clock commands in comments.

import { continuation, type Game } from "../chess/game";
import type { MoveClock, Period } from "../wire";
import { tagOf } from "./read";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** Readings are rounded and servers refund lag, so a clock may seem to gain this much. */
const MAX_ROUNDING_MS = 2000;

/** The time spent on each move of the main line and left after it, as far as the game tells. */
export function clocksOf(game: Game): MoveClock[] {
  const periods = timeControl(tagOf(game.tags, "TimeControl"));
  // At days for each move, the sites put other things in %clk.
  if (periods[0]?.moves === 1 && periods[0].ms >= DAY_MS) return [];

  const comments = continuation(game.root).map(({ comment }) => comment);
  const readings = fittedReadings(
    comments.map((comment) => command(comment, "clk")),
    periods,
  );
  const halved = [0, 1].map((side) =>
    berserkStart(
      periods,
      readings.filter((_, index) => index % 2 === side),
    ),
  );

  const clocks: MoveClock[] = [];
  for (const [index, comment] of comments.entries()) {
    const leftMs = readings[index];
    const tenths = millis(command(comment, "timestamp"));
    const initial = halved[index % 2] ?? periods[0]?.ms;
    const previous = index < 2 ? initial : clocks[index - 2]?.leftMs;
    // Online, the clock starts only after each player's first move.
    const gainsNothing = halved[index % 2] !== undefined || (index < 2 && leftMs === initial);
    const available =
      previous === undefined ? undefined : previous + (gainsNothing ? 0 : gain(periods, (index >> 1) + 1));
    const spentMs =
      millis(command(comment, "emt")) ?? (tenths === undefined ? remainder(available, leftMs) : tenths / 10);
    clocks.push({ spentMs, leftMs: leftMs ?? remainder(available, spentMs) });
  }
  return clocks;
}

/** A comment that records the clock after a move. */
export const clockComment = (ms: number): string => `[%clk ${new Date(ms).toISOString().slice(12, 21)}]`;

/** `300`, `180+2` or `40/7200:20/3600:900+30`. */
function timeControl(tag: string): Period[] {
  const periods = tag.split(":").map((text) => /^(?:(\d+)\/)?([\d.]+)(?:\+([\d.]+))?$/.exec(text.trim()));
  if (!periods.every((period) => period !== null)) return [];
  return periods.map(([, moves, seconds, increment]) => ({
    moves: moves ? Number(moves) : undefined,
    ms: Number(seconds) * 1000,
    incrementMs: Number(increment ?? 0) * 1000,
  }));
}

/** The time that a player's move with this number adds. The last period repeats. */
function gain(periods: readonly Period[], move: number): number {
  const [period, ...later] = periods;
  if (!period) return 0;
  const rest = later.length > 0 ? later : periods;
  if (!period.moves || move < period.moves) return period.incrementMs;
  return move === period.moves ? period.incrementMs + (rest[0]?.ms ?? 0) : gain(rest, move - period.moves);
}

/** `1:30` may be hours and minutes, or minutes and seconds. The first must fit the time control either way. */
function fittedReadings(texts: readonly (string | undefined)[], periods: readonly Period[]): (number | undefined)[] {
  const isShort = (text?: string): boolean => /^\d:\d\d$/.test(text ?? "");
  const first = texts.find((text) => millis(text) !== undefined);
  const initial = periods[0]?.ms;
  const fits = (ms: number): boolean =>
    initial !== undefined && 2 * (ms + 1000) >= initial && ms <= initial + gain(periods, 1) + MINUTE_MS;
  const firstMs = millis(first) ?? 0;
  if (!isShort(first) || fits(firstMs)) return texts.map(millis);

  const left = [initial ?? 0, initial ?? 0];
  return texts.map((text, index) => {
    const available = (left[index % 2] ?? 0) + gain(periods, (index >> 1) + 1);
    let ms = millis(text);
    if (isShort(text) && !fits(firstMs * 60)) ms = undefined;
    // A clock that shows hours and minutes turns to minutes and seconds near the end.
    else if (isShort(text) && ms !== undefined && ms * 60 < available + MINUTE_MS) ms *= 60;
    left[index % 2] = ms ?? available;
    return ms;
  });
}

/** The first reading of a player who went berserk in a Lichess arena: half the time, and no increment. */
function berserkStart([period, ...later]: readonly Period[], own: readonly (number | undefined)[]): number | undefined {
  const [first] = own;
  if (!period || period.moves || later.length > 0 || first === undefined || first === period.ms) return undefined;
  const known = own.filter((ms) => ms !== undefined);
  const neverRises = known.every((ms, index) => ms <= (known[index - 1] ?? ms) + 1000);
  return Math.abs(first - period.ms / 2) < 1000 && neverRises ? first : undefined;
}

const command = (comment: string, name: string): string | undefined =>
  new RegExp(`\\[%${name} ([\\d:.,]+) ?\\]`).exec(comment)?.[1];

function millis(text?: string): number | undefined {
  const parts = text?.split(":");
  const seconds = parts?.reduce((total, part) => total * 60 + Number(part.replace(",", ".")), 0);
  return seconds !== undefined && Number.isFinite(seconds) ? Math.round(seconds * 1000) : undefined;
}

/** Undefined where time came from somewhere that the game does not record. */
function remainder(available?: number, part?: number): number | undefined {
  if (available === undefined || part === undefined || part - available > MAX_ROUNDING_MS) return undefined;
  return Math.max(available - part, 0);
}
