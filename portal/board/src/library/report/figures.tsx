// The columns of results, accuracy and errors, which a report and the table of players share.

import type { ComponentChildren, JSX } from "preact";

import { decimal, t } from "../../language/messages";
import type { Figures } from "../../wire";
import { percent } from "../../words";

export const COLUMNS = 8;
export const TOO_FEW = t("a-figure-that-rests");

/** So that players and phases with different numbers of moves can be compared. */
export const perHundredMoves = (errors: number, { moves }: Figures): string =>
  moves > 0 ? decimal((100 * errors) / moves, 1) : "–";

export function FiguresHead({ subject }: { subject: string }): JSX.Element {
  return (
    <thead>
      <tr>
        <th scope="col">{subject}</th>
        <th scope="col">{t("games")}</th>
        <th scope="col" class="spare">
          {t("won-drawn-lost")}
        </th>
        <th scope="col">{t("score")}</th>
        <th scope="col">{t("accuracy")}</th>
        {[t("inaccuracies"), t("mistakes"), t("blunders")].map((errors, rank) => (
          <th scope="col" class={rank === 2 ? undefined : "spare"}>
            {errors} <small>{t("moves-100")}</small>
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** `children` name the row. */
export function FiguresRow({ figures, children }: { figures: Figures; children: ComponentChildren }): JSX.Element {
  const { games, wins, draws, losses, score, accuracy, tooFew } = figures;
  return (
    <tr class={tooFew ? "few" : undefined}>
      <th scope="row">
        {children} {tooFew && <small class="tag">{t("too-few")}</small>}
      </th>
      <td>{decimal(games)}</td>
      <td class="spare">{[wins, draws, losses].join("–")}</td>
      <Share value={score} />
      <Share value={accuracy} />
      <td class="spare">{perHundredMoves(figures.inaccuracies, figures)}</td>
      <td class="spare">{perHundredMoves(figures.mistakes, figures)}</td>
      <td>{perHundredMoves(figures.blunders, figures)}</td>
    </tr>
  );
}

function Share({ value }: { value: number | null }): JSX.Element {
  return (
    <td class={value === null ? undefined : "share"} style={{ "--share": `${value ?? 0}%` }}>
      {percent(value)}
    </td>
  );
}
