// The TimeControl tag and the clock commands in comments.

import { continuation, type Game } from "../chess/game";
import type { MoveClock, Period } from "../wire";
import { tagOf } from "./read";

const DAY_MS = 86_400_000;
/** Readings are rounded and servers refund lag, so a clock may seem to gain this much. */
const MAX_ROUNDING_MS = 2000;

/** The time spent on each move of the main line and left after it, as far as the game tells. */
export function clocksOf(game: Game): MoveClock[] {
  const periods = timeControl(tagOf(game.tags, "TimeControl"));
  const initial = periods[0]?.ms;
  // At days for each move, the sites put other things in %clk.
  if (periods[0]?.moves === 1 && periods[0].ms >= DAY_MS) return [];

  const clocks: MoveClock[] = [];
  for (const [index, { comment }] of continuation(game.root).entries()) {
    const leftMs = command(comment, "clk");
    const tenths = command(comment, "timestamp");
    const previous = index < 2 ? initial : clocks[index - 2]?.leftMs;
    // Online, the clock starts only after each player's first move.
    const untimed = index < 2 && leftMs === initial;
    const available = previous === undefined ? undefined : previous + (untimed ? 0 : gain(periods, (index >> 1) + 1));
    const spentMs = command(comment, "emt") ?? (tenths === undefined ? remainder(available, leftMs) : tenths / 10);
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

function command(comment: string, name: string): number | undefined {
  const parts = new RegExp(`\\[%${name} ([\\d:.,]+) ?\\]`).exec(comment)?.[1]?.split(":");
  const seconds = parts?.reduce((total, part) => total * 60 + Number(part.replace(",", ".")), 0);
  return seconds !== undefined && Number.isFinite(seconds) ? Math.round(seconds * 1000) : undefined;
}

/** Undefined where time came from somewhere that the game does not record. */
function remainder(available?: number, part?: number): number | undefined {
  if (available === undefined || part === undefined || part - available > MAX_ROUNDING_MS) return undefined;
  return Math.max(available - part, 0);
}
