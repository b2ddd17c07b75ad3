// How each player did, and where the game turned.

import { type Color, COLORS } from "chessops/types";
import type { JSX } from "preact";

import type { Game } from "../chess/game";
import { moveNumber } from "../chess/position";
import { playerOf } from "../pgn/title";
import { signOf } from "../pgn/lexer";
import type { Label } from "../wire";
import type { Cursor } from "./graphs";
import { isError, NAGS, type Report, type Verdict } from "./judge";

const COLUMNS: [Label, string][] = [
  ["best", "Best"],
  ["inaccuracy", "Inaccuracies"],
  ["mistake", "Mistakes"],
  ["blunder", "Blunders"],
];

const PHRASES: Record<Label, string> = {
  forced: "is forced",
  best: "is best",
  excellent: "is excellent",
  good: "is good",
  inaccuracy: "is an inaccuracy",
  mistake: "is a mistake",
  blunder: "is a blunder",
};

/** Such as `12...Nf6??`. */
export const moveText = ({ before, node, label }: Verdict): string =>
  moveNumber(before.fen) + node.san + signOf(label && NAGS[label]);

export function VerdictPhrase({ verdict }: { verdict: Verdict }): JSX.Element {
  return (
    <strong class={verdict.label}>
      {moveText(verdict)} {verdict.label && PHRASES[verdict.label]}
    </strong>
  );
}

export function Explanation({ verdict }: { verdict: Verdict }): JSX.Element | null {
  return isError(verdict) && verdict.explanation ? <p class="explanation">{verdict.explanation}</p> : null;
}

export function Summary({ game, report }: { game: Game; report: Report }): JSX.Element {
  const count = (side: Color, label: Label): number =>
    report.verdicts.filter((move) => move.side === side && move.label === label).length;
  return (
    <table class="summary">
      <thead>
        <tr>
          <th scope="col">Player</th>
          <th scope="col">Accuracy</th>
          {COLUMNS.map(([, heading]) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {COLORS.map((side) => (
          <tr>
            <th scope="row">
              <span class={`disc ${side}`} /> {playerOf(game.tags, side)}
            </th>
            <td class="accuracy">{report.accuracy[side]?.toFixed(0).concat("%") ?? "–"}</td>
            {COLUMNS.map(([label]) => (
              <td class={count(side, label) ? label : "quiet"}>{count(side, label)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function KeyMoments({ report, cursor }: { report: Report; cursor: Cursor }): JSX.Element | null {
  if (report.keyMoments.length === 0) return null;
  return (
    <div class="row wrap section moments" role="group" aria-label="Key moments">
      {report.keyMoments.map((moment) => (
        <button
          class={`small ${moment.label ?? ""}`}
          aria-pressed={moment.ply === cursor.ply}
          onClick={() => cursor.onPly(moment.ply)}
        >
          {moveText(moment)}
        </button>
      ))}
    </div>
  );
}
