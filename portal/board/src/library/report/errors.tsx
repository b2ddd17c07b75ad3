// The errors that recur, and the positions in which they were made.

import type { JSX } from "preact";

import { localSan } from "../../chess/language";
import { moveNumber } from "../../chess/position";
import { t } from "../../language/messages";
import { relayed } from "../../language/relayed";
import { signOf } from "../../pgn/lexer";
import { NAGS } from "../../review/judge";
import { arrow } from "../../ui/board";
import { Ground } from "../../ui/ground";
import type { PlayerReport, TrainingPosition } from "../../wire";
import { gameAddress } from "../address";
import { playersOf } from "../game-row";
import { Folded } from "./folded";
import { isListed, Sources, SourcesButton } from "./sources";

const SHOWN_POSITIONS = 6;

export function Themes({ report }: { report: PlayerReport }): JSX.Element {
  const most = Math.max(...report.themes.map(({ count }) => count));
  return (
    <ul class="themes">
      {report.themes.map(({ theme, name, count, games, gameIds, examples }) => (
        <li key={theme} class="stack">
          <p class="row spread share" style={{ "--share": `${(100 * count) / most}%` }}>
            <SourcesButton figure={theme}>{relayed(name)}</SourcesButton>
            <span>{t("count-times-in-games", { count, games: t("count-games", { count: games }) })}</span>
          </p>
          {isListed(theme) && (
            <>
              <Positions report={report} list={theme} positions={examples} />
              <Sources report={report} ids={gameIds} total={games} />
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  report: PlayerReport;
  /** Tells this list from the others, which may have the same positions. */
  list: string;
  positions: TrainingPosition[];
}

const keyOf = ({ game, ply }: TrainingPosition): string => `${game}.${ply}`;

export function Positions({ report, list, positions }: Props): JSX.Element {
  const figureOf = (position: TrainingPosition): string => `${list}.${keyOf(position)}`;
  const listed = positions.find((position) => isListed(figureOf(position)));
  // A theme's examples are shown only while the theme is the listed figure, so they cannot be that too.
  const mayList = !isListed(list);
  return (
    <Folded count={positions.length} shown={SHOWN_POSITIONS}>
      <ul class="positions">
        {positions.map((position, index) => (
          <li key={keyOf(position)} class={index < SHOWN_POSITIONS ? undefined : "further"}>
            <Position report={report} position={position} />
            {position.times > 1 && mayList && (
              <SourcesButton figure={figureOf(position)}>
                {t("played-in-times-games", { times: position.times })}
              </SourcesButton>
            )}
          </li>
        ))}
      </ul>
      {listed && <Sources key={keyOf(listed)} report={report} ids={listed.gameIds} total={listed.times} />}
    </Folded>
  );
}

function Position({ report, position }: { report: PlayerReport; position: TrainingPosition }): JSX.Element {
  const { game, ply, fen, side, uci, san, label, better, explanation } = position;
  const summary = report.games.find(({ id }) => id === game);
  const config = {
    fen,
    orientation: side,
    viewOnly: true,
    coordinates: false,
    drawable: { enabled: false, autoShapes: [arrow(uci, "red")] },
  };
  return (
    <a href={gameAddress(game, side, ply)}>
      <div aria-hidden>
        <Ground config={config} changes={[]} />
      </div>
      <p>
        <strong class={label}>{moveNumber(fen) + localSan(san) + signOf(NAGS[label])}</strong>{" "}
        {relayed(explanation ?? "")} {t("better-was-move", { move: localSan(better.san[0] ?? "") })}
      </p>
      {summary && <small>{[playersOf(summary), summary.date].filter(Boolean).join(" · ")}</small>}
    </a>
  );
}
