// Labels, accuracy and key moments from one evaluation a position: the hub's rules, so that a
// review can fill in live and be finished without the hub. A browser test holds the two equal.

import type { Color } from "chessops/types";

import { type Game, mainLine, type Node, playLine } from "../chess/game";
import { positionOf, STANDARD, turnOf } from "../chess/position";
import { flip, winningChances, winPercent } from "../chess/score";
import type { Label, Review, Score } from "../wire";

const MAX_KEY_MOMENTS = 5;
/** What Lichess takes the standard start position to be worth. */
const OPENING_EDGE: Score = { cp: 15 };

export const LINE_PLIES = 10;
export const ERRORS: Label[] = ["inaccuracy", "mistake", "blunder"];
export const NAGS: Partial<Record<Label, number>> = { inaccuracy: 6, mistake: 2, blunder: 4 };

/** What a search found in one position. The score is for White. */
export interface Evaluation {
  score?: Score;
  pv?: string[];
  /** Why the move that was played here is an error. Only the hub works it out. */
  explanation?: string;
}

export interface Verdict {
  ply: number;
  side: Color;
  /** The position that the move was played in. */
  before: Node;
  node: Node;
  /** After the move, for White. */
  score?: Score;
  label?: Label;
  /** The fall in the player's chance to win, in points of 100. */
  loss?: number;
  /** The engine's line in place of the move. */
  best: Node[];
  explanation?: string;
}

export interface Report {
  /** For White, in each position from the start. */
  scores: (Score | undefined)[];
  verdicts: Verdict[];
  accuracy: Record<Color, number | undefined>;
  keyMoments: Verdict[];
}

export const isError = ({ label }: Verdict): boolean => label !== undefined && ERRORS.includes(label);

export function evaluationsOf({ startScore, moves }: Review): Evaluation[] {
  return [startScore, ...moves.map((move) => move.score)].map((score, ply) => {
    const next = moves[ply];
    const pv = next?.better?.uci ?? (next?.best ? [next.best] : undefined);
    return { score: score ?? undefined, pv, explanation: next?.explanation };
  });
}

export function judge(game: Game, evaluations: readonly Evaluation[]): Report {
  const line = mainLine(game);
  const scores = line.map((_, ply) => evaluations[ply]?.score);
  const verdicts = line.slice(1).map((node, index): Verdict => {
    const before = line[index] ?? game.root;
    const side = turnOf(before.fen);
    const [from, to] = scores.slice(index, index + 2).map((score) => score && flip(side, score));
    const best = playLine({ fen: before.fen, chess960: game.chess960 }, evaluations[index]?.pv ?? []);
    const label = isForced(before.fen)
      ? "forced"
      : best[0]?.uci === node.uci
        ? "best"
        : from && to && labelOf(from, to);
    return {
      ply: index + 1,
      side,
      before,
      node,
      score: scores[index + 1],
      label,
      loss: from && to && loss(from, to),
      best,
      explanation: evaluations[index]?.explanation,
    };
  });
  const wins = winsOf(line, scores);
  const first = turnOf(game.root.fen);
  const accuracyOf = (side: Color): number | undefined => accuracy(wins, side, side === first ? 0 : 1);
  return {
    scores,
    verdicts,
    accuracy: { white: accuracyOf("white"), black: accuracyOf("black") },
    keyMoments: keyMoments(verdicts),
  };
}

function isForced(fen: string): boolean {
  const position = positionOf(fen);
  const [only, ...others] = [...position.allDests()].flatMap(([from, targets]) =>
    [...targets].map((to) => ({ from, to })),
  );
  // A promotion is four moves, and is not legal without its piece.
  return only !== undefined && others.length === 0 && position.isLegal(only);
}

const loss = (before: Score, after: Score): number => Math.max(winPercent(before) - winPercent(after), 0);

/** From the mover's scores around a move that the engine did not choose. */
function labelOf(before: Score, after: Score): Label {
  // Letting a mate in or out matters less in a game that is decided anyway.
  const byMargin = (cp: number): Label => (cp >= 1000 ? "inaccuracy" : cp > 700 ? "mistake" : "blunder");
  if ("cp" in before && "cp" in after) {
    const fall = winningChances(before.cp) - winningChances(after.cp);
    if (fall >= 0.1) return fall >= 0.3 ? "blunder" : fall >= 0.2 ? "mistake" : "inaccuracy";
  } else if ("cp" in before) {
    if ("mate" in after && after.mate < 0) return byMargin(-before.cp);
  } else if (before.mate > 0) {
    if ("cp" in after) return byMargin(after.cp);
    if (after.mate < 0) return "blunder";
  }
  const lost = loss(before, after);
  return lost < 0.5 ? "best" : lost <= 2 ? "excellent" : "good";
}

/** White's win percent in each position that counts towards accuracy. */
function winsOf(line: readonly Node[], scores: Report["scores"]): (number | undefined)[] {
  const counted = line.at(-1)?.san.endsWith("#") ? scores.slice(0, -1) : [...scores];
  if (line[0]?.fen.split(" ", 4).join() === STANDARD.fen.split(" ", 4).join()) counted[0] = OPENING_EDGE;
  return counted.map((score) => score && winPercent(score));
}

const sum = (terms: readonly number[]): number => terms.reduce((total, term) => total + term, 0);
const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

/** The average of a harmonic mean and one that counts a move for more where the game swings. */
function accuracy(wins: readonly (number | undefined)[], side: Color, firstPly: number): number | undefined {
  const plies = wins.length - 1;
  const width = clamp(Math.floor(plies / 10), 2, 8);
  const moves = [];
  for (let ply = firstPly; ply < plies; ply += 2) {
    const [before, after] = wins.slice(ply, ply + 2);
    if (before === undefined || after === undefined) continue;
    const start = Math.max(ply - (width - 2), 0);
    const around = wins.slice(start, start + width).filter((win) => win !== undefined);
    moves.push({ value: moveAccuracy(side === "white" ? before - after : after - before), weight: volatility(around) });
  }
  if (plies < 2 || moves.length === 0) return undefined;
  const weighted = sum(moves.map(({ value, weight }) => value * weight)) / sum(moves.map(({ weight }) => weight));
  const harmonic = moves.length / sum(moves.map(({ value }) => 1 / Math.max(value, 1)));
  return (weighted + harmonic) / 2;
}

function moveAccuracy(lost: number): number {
  return lost <= 0
    ? 100
    : clamp(103.1668100711649 * Math.exp(-0.04354415386753951 * lost) - 3.166924740191411 + 1, 0, 100);
}

function volatility(wins: readonly number[]): number {
  const mean = sum(wins) / wins.length;
  return clamp(Math.sqrt(sum(wins.map((win) => (win - mean) ** 2)) / wins.length), 0.5, 12);
}

function keyMoments(verdicts: readonly Verdict[]): Verdict[] {
  const severity = ({ label, loss = 0 }: Verdict): number => ERRORS.findIndex((error) => error === label) * 1000 + loss;
  const worst = verdicts.filter(isError).sort((a, b) => severity(b) - severity(a));
  return worst.slice(0, MAX_KEY_MOMENTS).sort((a, b) => a.ply - b.ply);
}
