// The game's evaluation and clocks over time. A click goes to the move.

import { type Color, COLORS } from "chessops/types";
import type { ComponentChildren, JSX, TargetedMouseEvent } from "preact";
import { useMemo } from "preact/hooks";

import { type Game, mainLine } from "../chess/game";
import { turnOf } from "../chess/position";
import { whiteChance } from "../chess/score";
import { t } from "../language/messages";
import { clocksOf } from "../pgn/clocks";
import { isError, type Report } from "./judge";

/** A game, the move that is shown, and the way to show another. */
export interface Cursor {
  game: Game;
  ply: number;
  onPly: (ply: number) => void;
}

const turnsOf = (game: Game): Color[] => mainLine(game).map(({ fen }) => turnOf(fen));

/** Its x is the ply, and its y runs from 0 at the top to 100. */
function Graph({
  name,
  label,
  cursor: { game, ply, onPly },
  children,
}: {
  name: string;
  label: string;
  cursor: Cursor;
  children: ComponentChildren;
}): JSX.Element {
  const plies = Math.max(mainLine(game).length - 1, 1);
  const choose = ({ clientX, currentTarget }: TargetedMouseEvent<SVGSVGElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPly(Math.round(((clientX - left) / width) * plies));
  };
  return (
    <svg
      class={`graph ${name}`}
      viewBox={`0 0 ${plies} 100`}
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
      onClick={choose}
    >
      {children}
      {ply > 0 && <path class="cursor" d={`M${ply} 0v100`} />}
    </svg>
  );
}

export function EvaluationGraph({ report, cursor }: { report: Report; cursor: Cursor }): JSX.Element {
  const turns = turnsOf(cursor.game);
  const heights = report.scores.map((score, at) => (score ? 100 - whiteChance(score, turns[at] ?? "white") : 50));
  const point = (at: number): string => `${at} ${heights[at]?.toFixed(1) ?? 50}`;
  return (
    <Graph name="evaluation" label={t("evaluation-graph")} cursor={cursor}>
      <path class="area" d={`M0 100L${heights.map((_, at) => point(at)).join(" ")}V100z`} />
      <path class="axis" d={`M0 50H${heights.length}`} />
      {report.verdicts.filter(isError).map(({ ply: at, label }) => (
        <path class={`dot ${label ?? ""}`} d={`M${point(at)}v.01`} />
      ))}
    </Graph>
  );
}

/** White's above the axis and Black's below: a bar for the time spent, and a line for the time left. */
export function ClockGraph({ cursor }: { cursor: Cursor }): JSX.Element | null {
  const [clocks, turns] = useMemo(() => [clocksOf(cursor.game), turnsOf(cursor.game)] as const, [cursor.game]);
  const moves = clocks.map((clock, index) => ({ ...clock, at: index + 1, side: turns[index] }));
  const longest = Math.max(0, ...moves.map(({ spentMs = 0 }) => spentMs));
  const fullest = Math.max(0, ...moves.map(({ leftMs = 0 }) => leftMs));
  if (!longest && !fullest) return null;

  const reach = (side: Color, share: number): string => (50 + (side === "white" ? -46 : 46) * (share || 0)).toFixed(1);
  return (
    <Graph name="clocks" label={t("clock-graph")} cursor={cursor}>
      {COLORS.map((side) => {
        const own = moves.filter((move) => move.side === side);
        // The root keeps quick moves visible beside one long think.
        const bars = own.map(
          ({ at, spentMs = 0 }) => `M${at - 0.7} 50V${reach(side, Math.sqrt(spentMs / longest))}h1.4V50z`,
        );
        const left = own.flatMap(({ at, leftMs }) =>
          leftMs === undefined ? [] : `${at} ${reach(side, leftMs / fullest)}`,
        );
        return (
          <>
            <path class={`spent ${side}`} d={bars.join("")} />
            <polyline class="left" points={left.join(" ")} />
          </>
        );
      })}
    </Graph>
  );
}
