// The game's evaluation and clocks over time. A click goes to the move.

import { computed } from "@preact/signals";
import { type Color, COLORS } from "chessops/types";
import type { ComponentChildren, JSX, TargetedMouseEvent } from "preact";

import * as study from "../analyse/study";
import { mainLine } from "../chess/game";
import { turnOf } from "../chess/position";
import { whiteChance } from "../chess/score";
import { clocksOf } from "../pgn/clocks";
import { isError, type Report } from "./judge";

export const moveClocks = computed(() => clocksOf(study.game.value));
const turns = computed(() => mainLine(study.game.value).map(({ fen }) => turnOf(fen)));

/** Its x is the ply, and its y runs from 0 at the top to 100. */
function Graph({
  name,
  label,
  ply,
  children,
}: {
  name: string;
  label: string;
  ply: number;
  children: ComponentChildren;
}): JSX.Element {
  const plies = Math.max(turns.value.length - 1, 1);
  const choose = ({ clientX, currentTarget }: TargetedMouseEvent<SVGSVGElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    study.goToPly(Math.round(((clientX - left) / width) * plies));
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

export function EvaluationGraph({ report, ply }: { report: Report; ply: number }): JSX.Element {
  const heights = report.scores.map((score, at) => (score ? 100 - whiteChance(score, turns.value[at] ?? "white") : 50));
  const point = (at: number): string => `${at} ${heights[at]?.toFixed(1) ?? 50}`;
  return (
    <Graph name="evaluation" label="Evaluation graph" ply={ply}>
      <path class="area" d={`M0 100L${heights.map((_, at) => point(at)).join(" ")}V100z`} />
      <path class="axis" d={`M0 50H${heights.length}`} />
      {report.verdicts.filter(isError).map(({ ply: at, label }) => (
        <path class={`dot ${label ?? ""}`} d={`M${point(at)}v.01`} />
      ))}
    </Graph>
  );
}

/** White's above the axis and Black's below: a bar for the time spent, and a line for the time left. */
export function ClockGraph({ ply }: { ply: number }): JSX.Element | null {
  const moves = moveClocks.value.map((clock, index) => ({ ...clock, at: index + 1, side: turns.value[index] }));
  const longest = Math.max(0, ...moves.map(({ spentMs = 0 }) => spentMs));
  const fullest = Math.max(0, ...moves.map(({ leftMs = 0 }) => leftMs));
  if (!longest && !fullest) return null;

  const reach = (side: Color, share: number): string => (50 + (side === "white" ? -46 : 46) * (share || 0)).toFixed(1);
  return (
    <Graph name="clocks" label="Clock graph" ply={ply}>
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
