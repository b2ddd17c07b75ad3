// The tablebases' verdict on the analysis board, and practice against their play.

import { signal } from "@preact/signals";
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import * as study from "../analyse/study";
import { localSan } from "../chess/language";
import { positionOf, SIDE_NAMES, turnOf } from "../chess/position";
import { t } from "../language/messages";
import { call } from "../library/api";
import { Notice } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import type { Category, TableAnswer } from "../wire";

/** No table has more. */
const MAX_MEN = 7;
const SHOWN_MOVES = 6;
/** For the side to move. What the fifty-move rule may still change counts as decided. */
const POINTS: Partial<Record<Category, number>> = { win: 1, "maybe-win": 1, loss: -1, "maybe-loss": -1 };

type Verdict = Pick<TableAnswer, "category" | "dtm" | "dtz">;

/** The user's side, and the result that it had when the practice began. */
export const practice = signal<{ side: Color; points: number } | undefined>(undefined);

export const isEndgame = (fen: string): boolean => positionOf(fen).board.occupied.size() <= MAX_MEN;

function verdictText({ category, dtm, dtz }: Verdict, turn: Color): string {
  const points = POINTS[category];
  if (category === "unknown") return t("not-in-the-tables");
  if (!points) return category === "draw" ? t("draw") : t("draw-by-the-fifty");
  const side = SIDE_NAMES[points > 0 ? turn : opposite(turn)];
  const wins = category.startsWith("maybe") ? t("side-may-win", { side }) : t("side-wins", { side });
  const moves = Math.ceil(Math.abs(dtm ?? dtz ?? 0) / 2);
  if (dtm !== null) return moves ? t("wins-mate-in-moves", { wins, moves }) : t("wins-by-checkmate", { wins });
  return t("wins-a-capture-pawn", { wins, moves: t("count-moves", { count: moves }) });
}

export function Endgame(): JSX.Element | null {
  const { fen } = study.node.value;
  const turn = turnOf(fen);
  const { value, loading, fault } = useLoaded(fen, () => call<TableAnswer>(["tablebase"], { query: { fen } }));
  const answer = loading ? undefined : value;
  const side = practice.value?.side;

  // The tables answer a move, but not a step back.
  const [plies, lastPlies] = [study.path.value.length, useRef(0)];
  useEffect(() => {
    if (!answer) return;
    const [best] = answer.moves;
    const hasMoved = plies > lastPlies.current;
    lastPlies.current = plies;
    if (best && hasMoved && side && side !== turn && answer.category !== "unknown") study.play(best.uci);
  }, [answer]);
  useEffect(() => () => (practice.value = undefined), [study.game.value.root.fen]);

  if (!side && (!value || value.category === "unknown")) return null;
  const points = (POINTS[answer?.category ?? "draw"] ?? 0) * (side === turn || !side ? 1 : -1);
  const isSpoilt = answer && answer.category !== "unknown" && practice.value && points < practice.value.points;
  return (
    <section class="section endgame" aria-label={t("tablebase")} aria-busy={loading}>
      <div class="row spread">
        <strong aria-live="polite">{answer ? verdictText(answer, turn) : (fault ?? t("looking-up"))}</strong>
        <button
          class="small"
          disabled={!side && !answer?.moves.length}
          onClick={() => (practice.value = side ? undefined : { side: turn, points })}
        >
          {side ? t("stop-practising") : t("play-it-out")}
        </button>
      </div>
      {isSpoilt && (
        <Notice tone="warn">{practice.value?.points ? t("you-gave-up-the") : t("you-gave-up-the-draw")}</Notice>
      )}
      {side && !isSpoilt && <p class="quiet">{t("you-have-side-against", { side: SIDE_NAMES[side] })}</p>}
      {!side &&
        answer?.moves.slice(0, SHOWN_MOVES).map((move) => (
          <p data-repeats>
            <button class="small" onClick={() => study.play(move.uci)}>
              {localSan(move.san)}
            </button>{" "}
            <small>{verdictText(move, opposite(turn))}</small>
          </p>
        ))}
    </section>
  );
}
