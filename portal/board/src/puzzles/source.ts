// Where puzzles come from: the hub, or the starter set when it cannot be reached.

import { ask, Unreachable } from "../hub/api";
import { type Day, isoDate } from "../training/calendar";
import type { Daily, Puzzle, Puzzles, Tag, Tags } from "./wire";

/** Asked for at once, so that one of them is likely to be new. */
const CHOICE = 30;
/** The starter set's pick is one of this many nearest the rating. */
const NEAREST = 8;
const RUSH_LENGTH = 100;

export interface Filter {
  rating: number;
  theme: string;
  opening: string;
}

export interface Batch {
  puzzles: Puzzle[];
  /** Whether they are from the starter set, for want of the hub. */
  offline: boolean;
}

let starter: Promise<Puzzles> | undefined;

/** Held from the first call. After a reload with no hub, the service worker's copy answers. */
export async function starterSet(): Promise<Puzzle[]> {
  try {
    return (await (starter ??= ask<Puzzles>("/api/puzzles/starter"))).puzzles;
  } catch (error) {
    starter = undefined;
    throw error;
  }
}

async function orStarter<T>(answer: Promise<T>, instead: (puzzles: Puzzle[]) => T): Promise<T> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Unreachable) return instead(await starterSet());
    throw error;
  }
}

const batch = (path: string, choose: (puzzles: Puzzle[]) => Puzzle[]): Promise<Batch> =>
  orStarter<Batch>(
    ask<Puzzles>(path).then(({ puzzles }) => ({ puzzles, offline: false })),
    (puzzles) => ({ puzzles: choose(puzzles), offline: true }),
  );

const shuffled = (puzzles: readonly Puzzle[]): Puzzle[] =>
  puzzles
    .map((puzzle) => ({ puzzle, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ puzzle }) => puzzle);

export const dailyPuzzle = async (day: Day): Promise<Puzzle> =>
  (await ask<Daily>(`/api/puzzles/daily/${isoDate(day)}`)).puzzle;

/** Puzzles near a rating: the new ones first, and then those seen longest ago. */
export async function puzzlesNear({ rating, theme, opening }: Filter, seen: readonly string[]): Promise<Batch> {
  const fields = Object.entries({ rating: String(Math.round(rating)), count: String(CHOICE), theme, opening });
  const staleness = new Map(seen.map((id, index) => [id, index + 1]));
  const byNovelty = (a: Puzzle, b: Puzzle): number => (staleness.get(a.id) ?? 0) - (staleness.get(b.id) ?? 0);
  const byDistance = (a: Puzzle, b: Puzzle): number => Math.abs(a.rating - rating) - Math.abs(b.rating - rating);
  const fits = ({ themes, openings }: Puzzle): boolean =>
    (!theme || themes.includes(theme)) && (!opening || openings.includes(opening));

  const query = new URLSearchParams(fields.filter(([, value]) => value));
  const found = await batch(`/api/puzzles?${query.toString()}`, (all) =>
    shuffled(all.filter(fits).sort(byDistance).sort(byNovelty).slice(0, NEAREST)),
  );
  return { ...found, puzzles: found.puzzles.toSorted(byNovelty) };
}

export function puzzleById(id: string): Promise<Batch> {
  return orStarter<Batch>(
    ask<Puzzle>(`/api/puzzles/id/${encodeURIComponent(id)}`).then((puzzle) => ({ puzzles: [puzzle], offline: false })),
    (all) => ({ puzzles: all.filter((puzzle) => puzzle.id === id), offline: true }),
  );
}

/** From easy to hard. */
export const rushPuzzles = (): Promise<Batch> =>
  batch(`/api/puzzles/rush?count=${RUSH_LENGTH}`, (all) =>
    shuffled(all)
      .slice(0, RUSH_LENGTH)
      .sort((a, b) => a.rating - b.rating),
  );

export function puzzleTags(): Promise<Tags> {
  const tally = (names: string[]): Tag[] =>
    [...new Set(names)].map((name) => ({ name, count: names.filter((other) => other === name).length }));
  return orStarter(ask<Tags>("/api/puzzles/tags"), (all) => ({
    total: all.length,
    themes: tally(all.flatMap(({ themes }) => themes)),
    openings: tally(all.flatMap(({ openings }) => openings)),
  }));
}
