// The game on the analysis board: where the user is in it, and its history of edits.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";

import {
  continuation,
  type Game,
  historyOf,
  keyOf,
  lineText,
  mainPath,
  MAX_PLIES,
  newGame,
  type Node,
  nodeAt,
  type Path,
  pathTo,
  playLine,
  promoted,
  withEnd,
  withLine,
  without,
} from "../chess/game";
import { STANDARD } from "../chess/position";
import type { Entry } from "../device/records";
import { storedInTab } from "../device/stored";
import { say } from "../device/toast";
import { t } from "../language/messages";
import { readFirstGame, tagOf } from "../pgn/read";
import { titleOf } from "../pgn/title";
import { writePgn } from "../pgn/write";
import { hasReview } from "../review/library";
import { analyses, Analysis, AnalysisHandle, type SavedStudy } from "./records";

const MAX_UNDO = 200;
const TITLE_PLIES = 8;
const MAX_TITLE_CHARACTERS = 100;
const BLANK = writePgn(newGame(STANDARD));

interface Place {
  game: Game;
  path: Path;
  record: AnalysisHandle;
}

/** None if its game cannot be read. */
function placeOf(entry?: Entry<Analysis>): Place | undefined {
  if (!entry) return undefined;
  try {
    const game = readFirstGame(entry.value.pgn);
    const path = pathTo(game.root, nodeAt(game.root, entry.value.path)) ?? [];
    return { game, path, record: new AnalysisHandle(entry) };
  } catch {
    return undefined;
  }
}

const adopted = analyses.adopt("analysis", Analysis);
/** A new tab begins with the latest analysis. */
const recordId = storedInTab("analysis", () => analyses.all.peek()[0]?.id ?? "");
const first = analyses.latest(adopted ?? recordId.peek());

const place = signal(placeOf(first) ?? { game: newGame(STANDARD), path: [], record: new AnalysisHandle() });
const past = signal<Place[]>([]);
const future = signal<Place[]>([]);

export const orientation = signal<Color>(first?.value.orientation ?? "white");
export const game = computed(() => place.value.game);
export const path = computed(() => place.value.path);
export const node = computed(() => nodeAt(game.value.root, path.value));
export const pgn = computed(() => writePgn(game.value));
export const saved = computed<SavedStudy>(() => ({
  pgn: pgn.value,
  path: [...path.value],
  orientation: orientation.value,
}));
export const onMainLine = computed(() => {
  const main = mainPath(game.value);
  return path.value.every((uci, index) => uci === main[index]);
});
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

const title = computed(() => {
  const { tags, root } = game.value;
  if (tagOf(tags, "White") || tagOf(tags, "Black")) return titleOf(tags).slice(0, MAX_TITLE_CHARACTERS);
  const { moves, ...start } = historyOf(game.value);
  return lineText(start, moves.slice(0, TITLE_PLIES)) || root.fen;
});

effect(() => {
  const [{ record }, study] = [place.value, saved.value];
  untracked(() => {
    if (study.pgn === BLANK) record.clear(BLANK);
    else record.save(study, title.value);
    if (recordId.value !== record.id) analyses.release(recordId.value);
    recordId.value = record.id;
  });
});

export const isOnBoard = ({ id }: Entry<Analysis>): boolean => id === recordId.value;

function edit(next: Place): void {
  past.value = [...past.value.slice(1 - MAX_UNDO), place.value];
  future.value = [];
  place.value = next;
}

const editTree = (root: Node, to: Path): void => edit({ ...place.value, game: { ...game.value, root }, path: to });

function travel(from: typeof past, to: typeof past): void {
  const target = from.value.at(-1);
  if (!target) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, place.value];
  place.value = target;
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

function show(next: Place, side: Color): void {
  batch(() => {
    edit(next);
    orientation.value = side;
  });
}

/** Puts another game on the board. The last one keeps its record, and undo brings it back. */
export function load(next: Game, side: Color = orientation.value): void {
  const text = writePgn(next);
  const same = analyses.all.peek().find(({ value }) => value.pgn === text);
  show({ game: next, path: [], record: new AnalysisHandle(same) }, side);
}

/** Like `load`, but with whatever the user has added to this game. */
export function reopen(next: Game, side?: Color): void {
  const key = keyOf(next);
  // Reading a game is slow, so only those with the right tags are read.
  const [tags = ""] = writePgn(next).split("\n\n", 1);
  for (const entry of analyses.all.peek().filter(({ value }) => value.edited && value.pgn.startsWith(tags))) {
    const kept = placeOf(entry);
    if (kept && keyOf(kept.game) === key) return show({ ...kept, path: [] }, side ?? entry.value.orientation);
  }
  load(next, side);
}

export function openRecord(entry: Entry<Analysis>): void {
  const kept = placeOf(entry);
  if (kept) show(kept, entry.value.orientation);
  else say(t("this-analysis-is-damaged"));
}

/** Whether the main line is the record of a game, which further moves must not lengthen. */
const isFinished = (shown: Game): boolean =>
  shown.root.children.length > 0 && (!["", "*"].includes(tagOf(shown.tags, "Result")) || hasReview(keyOf(shown)));

/** Plays moves from the current position. Those that are new become a variation. */
export function play(...moves: string[]): void {
  const line = playLine({ fen: node.value.fen, chess960: game.value.chess960 }, moves);
  const to = [...path.value, ...line.map((move) => move.uci)];
  const root = isFinished(game.value) ? withEnd(game.value.root, true) : game.value.root;
  if (to.length > MAX_PLIES) say(t("a-game-may-have", { limit: MAX_PLIES }));
  else if (pathTo(game.value.root, nodeAt(game.value.root, to))?.length === to.length) goTo(to);
  else editTree(withLine(root, path.value, line), to);
}

export function deleteMove(): void {
  if (path.value.length > 0) editTree(without(game.value.root, path.value), path.value.slice(0, -1));
}

export const makeMainLine = (): void => editTree(promoted(game.value.root, path.value), path.value);

export function flip(): void {
  orientation.value = opposite(orientation.value);
}

export function goTo(to: Path): void {
  place.value = { ...place.value, path: to };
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
