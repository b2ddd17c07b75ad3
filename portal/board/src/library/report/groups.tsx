// A report's table by period, colour, opening, phase or clock.

import type { JSX } from "preact";

import { t } from "../../language/messages";
import { relayed } from "../../language/relayed";
import type { PlayerReport, ReportGroup } from "../../wire";
import { COLUMNS, FiguresHead, FiguresRow } from "./figures";
import { Folded } from "./folded";
import { isListed, Sources, SourcesButton } from "./sources";

const SHOWN_ROWS = 6;

interface Props {
  report: PlayerReport;
  subject: string;
  groups: ReportGroup[];
}

export function Groups({ report, subject, groups }: Props): JSX.Element | null {
  if (groups.length === 0) return null;
  const rows = groups.map((group) => ({ ...group, figure: [subject, group.side, group.name].join(".") }));
  const startsOpen = rows.slice(SHOWN_ROWS).some(({ figure }) => isListed(figure));
  return (
    <Folded count={rows.length} shown={SHOWN_ROWS} startsOpen={startsOpen}>
      <table class="standings" aria-label={subject}>
        <FiguresHead subject={subject} />
        {rows.map(({ figure, name, side, figures }, index) => (
          <tbody key={figure} class={index < SHOWN_ROWS ? undefined : "further"}>
            <FiguresRow figures={figures}>
              <SourcesButton figure={figure}>
                {side && (
                  <span
                    class={`disc ${side}`}
                    role="img"
                    aria-label={side === "white" ? t("as-white") : t("as-black")}
                  />
                )}
                {relayed(name)}
              </SourcesButton>
            </FiguresRow>
            {isListed(figure) && (
              <tr>
                <td colSpan={COLUMNS} class="across">
                  <Sources report={report} ids={figures.gameIds} total={figures.games} />
                </td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
    </Folded>
  );
}
