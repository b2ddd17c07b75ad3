// What the library's games, and Lichess's, play in the position on the analysis board.

import { type Color, COLORS } from "chessops/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import * as study from "../analyse/study";
import { historyOf } from "../chess/game";
import { localSan } from "../chess/language";
import { SIDE_NAMES } from "../chess/position";
import { formatScore } from "../chess/score";
import { decimal, t } from "../language/messages";
import { gameAddress } from "../library/address";
import { call, MAX_TEXT_CHARACTERS } from "../library/api";
import { Pending } from "../library/parts";
import { Form, Select, TextField } from "../ui/controls";
import { type Loaded, useLoaded } from "../ui/use-loaded";
import type { Explored, ExploredGame, ExploredMove } from "../wire";
import { askLichess, lichessToken } from "./lichess";

const RESULTS = { white: "1–0", black: "0–1", draw: "½–½" };

export function Explorer(): JSX.Element {
  const [typed, setTyped] = useState({ player: "", since: "", until: "", lichess: lichessToken.value });
  const [color, setColor] = useState<Color>();
  const [filter, setFilter] = useState({});
  const { fen, moves, chess960 } = historyOf(study.game.value, study.path.value);
  const position = { fen, play: moves.join(), variant: chess960 ? "chess960" : "standard" };
  const query = { ...position, ...filter };
  const own = useLoaded(JSON.stringify(query), () => call<Explored>(["explorer"], { query }));
  const theirs = useLoaded(JSON.stringify([position, lichessToken.value]), () => askLichess(position));
  const apply = (): void => {
    const { lichess, ...chosen } = typed;
    lichessToken.value = lichess.trim();
    setFilter({ ...chosen, color: chosen.player ? color : undefined });
  };
  const field = (label: string, name: keyof typeof typed, placeholder: string): JSX.Element => (
    <TextField
      {...{ label, placeholder, value: typed[name], maxLength: MAX_TEXT_CHARACTERS }}
      onInput={(value) => setTyped({ ...typed, [name]: value })}
    />
  );
  return (
    <section class="section explorer" aria-label={t("explorer")}>
      <details>
        <summary>{t("which-games")}</summary>
        <Form layout="filters" onSubmit={apply}>
          {field(t("player"), "player", t("anyone"))}
          <Select<Color | undefined>
            label={t("players-colour")}
            value={color}
            options={[[undefined, t("either")], ...COLORS.map((side) => [side, SIDE_NAMES[side]] as const)]}
            onChange={setColor}
          />
          {field(t("since"), "since", "2024-03")}
          {field(t("until"), "until", "2025")}
          {field(t("your-lichess-token"), "lichess", t("to-see-its-games"))}
          <button>{t("show")}</button>
        </Form>
      </details>
      <Moves source={t("library")} loaded={own} />
      {!own.loading && <Examples games={own.value?.recentGames ?? []} />}
      {lichessToken.value && <Moves source="Lichess" loaded={theirs} />}
    </section>
  );
}

const gamesOf = ({ white, draws, black }: Explored | ExploredMove): number => white + draws + black;

function Moves({ source, loaded }: { source: string; loaded: Loaded<Explored | undefined> }): JSX.Element {
  const { value, fault, loading, reload } = loaded;
  if (!value) return <Pending fault={fault} retry={reload} />;
  if (value.moves.length === 0) return <p class="quiet">{t("source-no-game-goes", { source })}</p>;
  return (
    <table class="standings" aria-label={source} aria-busy={loading} data-repeats>
      <thead>
        <tr>
          {[
            source,
            t("count-games", { count: gamesOf(value) }),
            t("white-draw-black"),
            t("rating"),
            t("evaluation-score"),
          ].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {value.moves.map((move) => (
          <tr>
            <th scope="row">
              <button class="small" disabled={loading} onClick={() => study.play(move.uci)}>
                {localSan(move.san)}
              </button>
            </th>
            <td>{decimal(gamesOf(move))}</td>
            <td>
              {[move.white, move.draws, move.black].map((count) => Math.round((100 * count) / gamesOf(move))).join("–")}
              %
            </td>
            <td>{move.averageRating}</td>
            <td>{move.score && formatScore(move.score)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Examples({ games }: { games: ExploredGame[] }): JSX.Element {
  return (
    <ul class="listed">
      {games.map(({ id, white, black, winner, year }) => (
        <li>
          <a href={gameAddress(id, undefined, study.path.value.length)}>
            <small>
              <bdi>{white.name}</bdi> – <bdi>{black.name}</bdi> {RESULTS[winner ?? "draw"]} {year}
            </small>
          </a>
        </li>
      ))}
    </ul>
  );
}
