// The layout of every view: the board between two bars, and a panel beside it.

import type { Color } from "chessops/types";
import type { ComponentChildren, JSX } from "preact";

import { turnOf } from "../chess/position";
import { formatScore, whiteChance } from "../chess/score";
import { t } from "../language/messages";
import type { Score } from "../wire";
import { Board, type BoardProps } from "./board";

interface Props {
  board: BoardProps;
  /** Shows the evaluation bar, with White's score if there is one. */
  gauge?: { score?: Score };
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** Under the panel, or straight under the board on a phone. */
  controls?: ComponentChildren;
  children: ComponentChildren;
}

export function Stage({ board, gauge, above, below, controls, children }: Props): JSX.Element {
  return (
    <div class="stage">
      <div class="bar above">{above}</div>
      {gauge && <Gauge score={gauge.score} turn={turnOf(board.node.fen)} orientation={board.orientation} />}
      <Board {...board} />
      <div class="bar below">{below}</div>
      <div class="panel">{children}</div>
      <div class="controls">{controls}</div>
    </div>
  );
}

/** With no score it fades and stays where it was, so that it does not jump between positions. */
function Gauge({ score, turn, orientation }: { score?: Score; turn: Color; orientation: Color }): JSX.Element {
  const move = (fill: HTMLElement | null): void =>
    score && fill?.style.setProperty("height", `${whiteChance(score, turn)}%`);
  return (
    <div
      class={`gauge ${orientation} ${score ? "" : "unknown"}`}
      role="img"
      aria-label={t("evaluation-score-label", { score: score ? formatScore(score) : t("no-evaluation") })}
    >
      <div ref={move} />
    </div>
  );
}
