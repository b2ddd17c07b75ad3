// The columns of results, accuracy and errors, which a report and the table of players share.

import type { ComponentChildren, JSX } from "preact";

import type { Figures } from "../../wire";
import { percent } from "../parts";

export const COLUMNS = 8;
export const TOO_FEW = "A figure that rests on fewer than five games says little, and is marked “too few”.";

/** So that players and phases with different numbers of moves can be compared. */
export const perHundredMoves = (errors: number, { moves }: Figures): string =>
  moves > 0 ? ((100 * errors) / moves).toFixed(1) : "–";

export function FiguresHead({ subject }: { subject: string }): JSX.Element {
  return (
    <thead>
      <tr>
        <th scope="col">{subject}</th>
        <th scope="col">Games</th>
        <th scope="col" class="spare">
          Won–drawn–lost
        </th>
        <th scope="col">Score</th>
        <th scope="col">Accuracy</th>
        {["Inaccuracies", "Mistakes", "Blunders"].map((errors) => (
          <th scope="col" class={errors === "Blunders" ? undefined : "spare"}>
            {errors} <small>/ 100 moves</small>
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
        {children} {tooFew && <small class="tag">too few</small>}
      </th>
      <td>{games.toLocaleString("en")}</td>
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
