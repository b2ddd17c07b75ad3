// How each player did, and where the game turned.

import { type Color, COLORS } from "chessops/types";
import type { JSX } from "preact";

import type { Game } from "../chess/game";
import { localSan } from "../chess/language";
import { moveNumber } from "../chess/position";
import { t } from "../language/messages";
import { relayed } from "../language/relayed";
import { signOf } from "../pgn/lexer";
import { playerOf } from "../pgn/title";
import type { Label } from "../wire";
import { percent } from "../words";
import type { Cursor } from "./graphs";
import { isError, NAGS, type Report, type Verdict } from "./judge";

const COLUMNS: [Label, string][] = [
  ["best", t("best")],
  ["inaccuracy", t("inaccuracies")],
  ["mistake", t("mistakes")],
  ["blunder", t("blunders")],
];

const PHRASES: Record<Label, string> = {
  forced: t("is-forced"),
  best: t("is-best"),
  excellent: t("is-excellent"),
  good: t("is-good"),
  inaccuracy: t("is-an-inaccuracy"),
  mistake: t("is-a-mistake"),
  blunder: t("is-a-blunder"),
};

/** Such as `12...Nf6??`. */
export const moveText = ({ before, node, label }: Verdict): string =>
  moveNumber(before.fen) + localSan(node.san) + signOf(label && NAGS[label]);

export function VerdictPhrase({ verdict }: { verdict: Verdict }): JSX.Element {
  return (
    <strong class={verdict.label}>
      {moveText(verdict)} {verdict.label && PHRASES[verdict.label]}
    </strong>
  );
}

export function Explanation({ verdict }: { verdict: Verdict }): JSX.Element | null {
  return isError(verdict) && verdict.explanation ? <p class="explanation">{relayed(verdict.explanation)}</p> : null;
}

export function Summary({ game, report }: { game: Game; report: Report }): JSX.Element {
  const count = (side: Color, label: Label): number =>
    report.verdicts.filter((move) => move.side === side && move.label === label).length;
  return (
    <table class="summary">
      <thead>
        <tr>
          <th scope="col">{t("player")}</th>
          <th scope="col">{t("accuracy")}</th>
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
            <td class="accuracy">{percent(report.accuracy[side])}</td>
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
    <div class="row wrap section moments" role="group" aria-label={t("key-moments")}>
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
