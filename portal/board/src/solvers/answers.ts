// Each solver's answer, as sentences and as marks on its grid.

import { decimal, t } from "../language/messages";

interface Cell {
  row: number;
  column: number;
}
type Value = "win" | "draw" | "loss";

export interface Mark extends Cell {
  text?: string;
  tone?: "good" | "bad";
}

export interface Shown {
  sentences: string[];
  marks?: Mark[];
}

const VALUES: Record<Value, string> = { win: t("value-win"), draw: t("value-draw"), loss: t("value-loss") };

export const placeOf = ({ row, column }: Cell): string => t("row-and-column", { row, column });

interface Sudoku {
  solution: string | null;
  unique: boolean;
  hint: (Cell & { digit: number; reason: "cell" | "row" | "column" | "box" | "trial" }) | null;
}

export function sudoku({ solution, unique, hint }: Sudoku): Shown {
  if (!solution) return { sentences: [t("there-is-no-solution")] };
  const marks: Mark[] = Array.from(solution, (text, index) => ({
    row: Math.floor(index / 9) + 1,
    column: (index % 9) + 1,
    text,
  }));
  const sentences = [unique ? t("this-is-the-only") : t("this-is-one-of")];
  if (!hint) return { sentences, marks };
  const reason = {
    cell: t("no-other-digit-fits"),
    row: t("it-fits-nowhere-else"),
    column: t("it-fits-nowhere-else-in"),
    box: t("it-fits-nowhere-else-in-its"),
    trial: t("every-other-digit-there"),
  }[hint.reason];
  sentences.push(`${t("hint-digit-goes-in", { digit: hint.digit, place: placeOf(hint) })} ${reason}`);
  return { sentences, marks: [...marks, { ...hint, text: String(hint.digit), tone: "good" }] };
}

export function minesweeper(answer: {
  safe: Cell[];
  mines: Cell[];
  uncertain: (Cell & { probability: number })[];
}): Shown {
  const { safe, mines, uncertain } = answer;
  const marks: Mark[] = [
    ...safe.map((cell): Mark => ({ ...cell, text: "✓", tone: "good" })),
    ...mines.map((cell): Mark => ({ ...cell, text: "✱", tone: "bad" })),
    ...uncertain.map((cell) => ({ ...cell, text: decimal(Math.min(99, Math.max(1, cell.probability * 100))) })),
  ];
  const summary = t("surely-safe-safe-surely", { safe: safe.length, mines: mines.length });
  return { sentences: [summary], marks };
}

export function ticTacToe({
  turn,
  value,
  moves,
}: {
  turn: string;
  value: Value;
  moves: (Cell & { value: Value })[];
}): Shown {
  if (moves.length === 0) return { sentences: [t("the-game-is-over")] };
  const looks = { win: { text: "+", tone: "good" }, draw: { text: "=" }, loss: { text: "−", tone: "bad" } } as const;
  return {
    sentences: [t("with-best-play-it", { value: VALUES[value], turn }), t("a-move-marked-wins")],
    marks: moves.map((move) => ({ ...move, ...looks[move.value] })),
  };
}

export function connectFour(answer: {
  turn: string;
  column: number | null;
  value: Value | null;
  depth: number;
}): Shown {
  const { turn, column, value, depth } = answer;
  if (!column) return { sentences: [t("the-game-is-over")] };
  const worth = value ? t("with-best-play-it", { value: VALUES[value], turn }) : t("the-value-is-not", { depth });
  return {
    sentences: [t("turn-should-play-column", { turn, column }), worth],
    marks: [{ row: 1, column, text: "↓", tone: "good" }],
  };
}

export function maze({ length, path }: { length: number | null; path: Cell[] }): Shown {
  if (length === null) return { sentences: [t("there-is-no-path")] };
  const sentence = t("shortest-path", { count: length });
  return { sentences: [sentence], marks: path.map((cell) => ({ ...cell, text: "•", tone: "good" })) };
}

export function sliding(answer: { solvable: boolean; moves: number[]; shortest: boolean; atLeast: number }): Shown {
  const { solvable, moves, shortest, atLeast } = answer;
  if (!solvable) return { sentences: [t("this-start-cannot-be")] };
  const length = shortest
    ? t("shortest-solution", { count: moves.length })
    : t("this-solution-has-count", { count: moves.length, least: atLeast });
  return {
    sentences: moves.length > 0 ? [length, t("slide-these-tiles-tiles", { tiles: moves.join(" ") })] : [length],
  };
}

interface Place {
  start: Cell;
  end: Cell;
}

function cellsOf({ start, end }: Place): Mark[] {
  const [down, right] = [end.row - start.row, end.column - start.column];
  return Array.from({ length: Math.max(Math.abs(down), Math.abs(right)) + 1 }, (_, step) => ({
    row: start.row + step * Math.sign(down),
    column: start.column + step * Math.sign(right),
    tone: "good",
  }));
}

export function wordSearch({ words }: { words: { word: string; places: Place[] }[] }): Shown {
  const span = ({ start, end }: Place): string => `${placeOf(start)} → ${placeOf(end)}`;
  return {
    sentences: words.map(({ word, places }) => `${word}: ${places.map(span).join("; ") || t("word-not-found")}`),
    marks: words.flatMap(({ places }) => places.flatMap(cellsOf)),
  };
}

export function crossword({ words, total }: { words: string[]; total: number }): Shown {
  return { sentences: [t("english-words-that-fit", { count: total }), words.join(", ")] };
}
