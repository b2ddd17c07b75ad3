// The game on the analysis board: where the user is in it, and its history of edits.

import { computed, effect, signal } from "@preact/signals";
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import * as v from "valibot";

import {
  continuation,
  type Game,
  mainPath,
  MAX_PLIES,
  newGame,
  type Node,
  nodeAt,
  type Path,
  pathTo,
  playLine,
  promoted,
  withLine,
  without,
} from "../chess/game";
import { STANDARD } from "../chess/position";
import { stored } from "../device/stored";
import { say } from "../device/toast";
import { readFirstGame } from "../pgn/read";
import { writePgn } from "../pgn/write";

const MAX_UNDO = 200;

interface Place {
  game: Game;
  path: Path;
}

export const SavedStudy = v.object({
  pgn: v.string(),
  path: v.array(v.string()),
  orientation: v.picklist(["white", "black"]),
});
type SavedStudy = v.InferOutput<typeof SavedStudy>;

export const savedStudy = stored<SavedStudy>(
  "analysis",
  SavedStudy,
  { pgn: "", path: [], orientation: "white" },
  { perTab: true },
);

function restored({ pgn, path }: SavedStudy): Place {
  try {
    const game = readFirstGame(pgn);
    return { game, path: pathTo(game.root, nodeAt(game.root, path)) ?? [] };
  } catch {
    return { game: newGame(STANDARD), path: [] };
  }
}

const place = signal(restored(savedStudy.peek()));
const past = signal<Place[]>([]);
const future = signal<Place[]>([]);

export const orientation = signal<Color>(savedStudy.peek().orientation);
export const game = computed(() => place.value.game);
export const path = computed(() => place.value.path);
export const node = computed(() => nodeAt(game.value.root, path.value));
export const pgn = computed(() => writePgn(game.value));
export const onMainLine = computed(() => {
  const main = mainPath(game.value);
  return path.value.every((uci, index) => uci === main[index]);
});
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

effect(() => {
  savedStudy.value = { pgn: pgn.value, path: [...path.value], orientation: orientation.value };
});

function edit(next: Place): void {
  past.value = [...past.value.slice(1 - MAX_UNDO), place.value];
  future.value = [];
  place.value = next;
}

const editTree = (root: Node, to: Path): void => edit({ game: { ...game.value, root }, path: to });

function travel(from: typeof past, to: typeof past): void {
  const target = from.value.at(-1);
  if (!target) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, place.value];
  place.value = target;
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

/** Replaces the game, which undo brings back. */
export function load(next: Game, side: Color = orientation.value): void {
  edit({ game: next, path: [] });
  orientation.value = side;
}

/** Plays moves from the current position. Those that are new become a variation. */
export function play(...moves: string[]): void {
  const line = playLine({ fen: node.value.fen, chess960: game.value.chess960 }, moves);
  const to = [...path.value, ...line.map((move) => move.uci)];
  if (to.length > MAX_PLIES) say(`A game may have at most ${MAX_PLIES} plies.`);
  else if (pathTo(game.value.root, nodeAt(game.value.root, to))?.length === to.length) goTo(to);
  else editTree(withLine(game.value.root, path.value, line), to);
}

export function deleteMove(): void {
  if (path.value.length > 0) editTree(without(game.value.root, path.value), path.value.slice(0, -1));
}

export const makeMainLine = (): void => editTree(promoted(game.value.root, path.value), path.value);

export function flip(): void {
  orientation.value = opposite(orientation.value);
}

export function goTo(to: Path): void {
  place.value = { game: game.value, path: to };
}

export const select = (target: Node): void => goTo(pathTo(game.value.root, target) ?? []);
export const goToPly = (ply: number): void => goTo(mainPath(game.value).slice(0, ply));

/** Goes forward, or back if `plies` is negative, as far as the line allows. */
export function step(plies: number): void {
  const line = [...path.value, ...continuation(node.value).map((next) => next.uci)];
  goTo(line.slice(0, Math.max(path.value.length + plies, 0)));
}

/** Moves to the next or previous alternative at the nearest fork behind. */
export function switchVariation(direction: 1 | -1): void {
  for (let depth = path.value.length - 1; depth >= 0; depth--) {
    const stem = path.value.slice(0, depth);
    const choices = nodeAt(game.value.root, stem).children.map((child) => child.uci);
    const next = choices.at((choices.indexOf(path.value[depth] ?? "") + direction) % choices.length);
    if (next && choices.length > 1) return goTo([...stem, next]);
  }
}
