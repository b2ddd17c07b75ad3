// Makes puzzles of the mistakes in reviewed games, where one move is clearly best.

import { computed } from "@preact/signals";
import { type Color, COLORS } from "chessops/types";
import * as v from "valibot";

import { type Game, mainLine } from "../chess/game";
import { localSan } from "../chess/language";
import { moveNumber, placementOf, readFen } from "../chess/position";
import { winPercent } from "../chess/score";
import { settings } from "../device/settings";
import { soundEntries, storedProgress } from "../device/stored";
import { sayWithUndo } from "../device/toast";
import { BROWSER, engineOrBest, searchAnywhere } from "../engines/engines";
import { t } from "../language/messages";
import { readFirstGame, tagOf } from "../pgn/read";
import { judge, type Verdict } from "../review/judge";
import { type KeptReview, library } from "../review/library";
import type { Task } from "../training/attempt";
import { inTurn, isDue, merged, Schedule, UNTRIED } from "../training/schedule";
import { today } from "../training/today";
import { judgeDefence, MAX_MOVES_LEFT } from "./mate";

const MAX_MISTAKES = 500;
/** How far the best move must lead the next, in points of the chance to win. It is what a mistake loses. */
const CLEAR_LEAD = 10;
const NODES = 500_000;

function isFen(fen: string): boolean {
  try {
    return readFen(fen, true).fen === fen;
  } catch {
    return false;
  }
}

export const Mistake = v.object({
  /** Before `lead`, the opponent's move, if there is one. */
  fen: v.pipe(v.string(), v.check(isFen)),
  chess960: v.boolean(),
  lead: v.array(v.string()),
  best: v.string(),
  /** If the best move mates: in how many. */
  mateIn: v.optional(v.number()),
  /** Such as `12...Nf6`. */
  played: v.string(),
  game: v.string(),
  schedule: Schedule,
});
export type Mistake = v.InferOutput<typeof Mistake>;

export const mistakes = storedProgress("mistakes", soundEntries(Mistake), []);
export const dueMistakes = computed(() => inTurn(mistakes.value.filter((card) => isDue(card, today.value))));

/** The reviews that have been searched, by when they were made. */
const mined = storedProgress("mined", soundEntries(v.number()), []);
export const unmined = computed(() => library.value.filter(({ madeAt }) => !mined.value.includes(madeAt)));

const keyOf = ({ fen, lead }: Mistake): string => [placementOf(fen), ...lead].join(" ");

/** Each replaces an older one of its position. The oldest make room. */
export function addMistakes(added: readonly Mistake[]): void {
  mistakes.value = merged(mistakes.value, added, keyOf).slice(-MAX_MISTAKES);
}

export function removeMistake(card: Mistake): void {
  mistakes.value = mistakes.value.filter((other) => keyOf(other) !== keyOf(card));
  sayWithUndo(t("removed-the-puzzle"), () => addMistakes([card]));
}

export function passOver(review: KeptReview): void {
  const kept = library.value.map(({ madeAt }) => madeAt);
  mined.value = [...mined.value, review.madeAt].filter((madeAt) => kept.includes(madeAt));
}

/** The user's side, if exactly one player has a name that they go by. */
export function ownSide({ tags }: Game): Color | undefined {
  const names = ["You", t("you"), settings.value.siteUser, settings.value.nick].map((name) =>
    name.trim().toLowerCase(),
  );
  const own = COLORS.filter((side) => names.some((name) => name && name === tagOf(tags, side).toLowerCase()));
  return own.length === 1 ? own[0] : undefined;
}

/** Adds the puzzles that `side`'s mistakes make, and counts both. */
export async function mine(
  review: KeptReview,
  side: Color,
  signal: AbortSignal,
): Promise<{ errors: number; puzzles: number }> {
  const game = readFirstGame(review.pgn);
  const errors = judge(game, review.evaluations).verdicts.filter(
    (verdict) => verdict.side === side && (verdict.label === "mistake" || verdict.label === "blunder"),
  );
  const cards = [];
  for (const error of errors) cards.push(...(await puzzleFrom(game, review.title, error, signal)));
  addMistakes(cards);
  passOver(review);
  return { errors: errors.length, puzzles: cards.length };
}

/** A review knows only the best move, so a search for two says whether it stands alone. */
export async function puzzleFrom(game: Game, title: string, error: Verdict, signal: AbortSignal): Promise<Mistake[]> {
  const { before, node, ply } = error;
  const { chess960 } = game;
  const engine = engineOrBest(settings.peek().reviewEngine) ?? BROWSER;
  const query = { fen: before.fen, chess960, moves: [], multipv: 2, nodes: NODES };
  const [first, second] = (await searchAnywhere(engine, query, { signal }, () => undefined)).lines;
  const best = first?.pv[0];
  if (!best || !second || best === node.uci) return [];
  if (winPercent(first.score) - winPercent(second.score) < CLEAR_LEAD) return [];
  const earlier = mainLine(game)[ply - 2];
  return [
    {
      fen: (earlier ?? before).fen,
      chess960,
      lead: earlier ? [before.uci] : [],
      best,
      mateIn: "mate" in first.score && first.score.mate > 0 ? first.score.mate : undefined,
      played: moveNumber(before.fen) + node.san,
      game: title,
      schedule: UNTRIED,
    },
  ];
}

export function mistakeTask({ fen, chess960, lead, best, mateIn = 1, played }: Mistake): Task {
  return {
    fen,
    chess960,
    lead,
    solution: [best],
    goal: t("you-played-played-find", { played: localSan(played) }),
    weigh({ before, move }) {
      const mates = judgeDefence(move.fen, Math.min(mateIn - 1, MAX_MOVES_LEFT), chess960).verdict === "proven";
      if (mates) return Promise.resolve({ kind: "right", rest: [], remark: t("your-move-forces-mate") });
      const again = moveNumber(before.fen) + move.san === played;
      return Promise.resolve({
        kind: "wrong",
        title: again
          ? t("san-is-the-move", { san: localSan(move.san) })
          : t("san-is-not-the", { san: localSan(move.san) }),
      });
    },
  };
}
