// Where to aim against one player.

import { type Color, COLORS } from "chessops/types";
import { opposite } from "chessops/util";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { localSan } from "../chess/language";
import { SIDE_NAMES, STANDARD } from "../chess/position";
import { t } from "../language/messages";
import { call } from "../library/api";
import { Card, Pending } from "../library/parts";
import { Select } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import type { Job, OpponentStudy } from "../wire";
import { percent } from "../words";
import { showLine } from "./show-line";

const LISTS = [
  ["worst", t("scores-worst-after")],
  ["errors", t("goes-wrong-with")],
  ["unprepared", t("your-repertoire-has-no")],
  ["prepared", t("follows-your-repertoire-to")],
] as const;

interface Props {
  player: string;
  job?: string;
}

export function Opponent(props: Props): JSX.Element {
  const [color, setColor] = useState<Color>();
  return (
    <Card title={t("as-an-opponent")} kind="unprinted">
      <div class="row wrap">
        {COLORS.map((side) => (
          <button aria-pressed={color === opposite(side)} onClick={() => setColor(opposite(side))}>
            {t("i-have-side", { side: SIDE_NAMES[side] })}
          </button>
        ))}
      </div>
      {color && <Study key={color} {...props} color={color} />}
    </Card>
  );
}

function Study({ player, job, color }: Props & { color: Color }): JSX.Element {
  const jobs = useLoaded("", () => call<Job[]>(["jobs"]));
  const repertoires = jobs.value?.filter(({ repertoire }) => repertoire?.side === opposite(color)) ?? [];
  const [chosen, setChosen] = useState<string>();
  const query = { player, job, color, repertoire: chosen ?? repertoires[0]?.id };
  const { value, fault, reload } = useLoaded(JSON.stringify(query), () => call<OpponentStudy>(["opponent"], { query }));
  if (!value) return <Pending fault={fault} retry={reload} />;
  return (
    <>
      <p class="quiet">
        {t("games-with-color-scoring", {
          games: t("count-games", { count: value.games }),
          color: SIDE_NAMES[color],
          percent: percent(value.percent),
        })}
      </p>
      {repertoires.length > 0 && (
        <Select
          label={t("your-repertoire")}
          value={query.repertoire}
          options={repertoires.map(({ id, name }) => [id, name])}
          onChange={setChosen}
        />
      )}
      {LISTS.filter(([list]) => value[list].length > 0).map(([list, title]) => (
        <div>
          <h3>{title}</h3>
          <ul class="listed lines" aria-label={title}>
            {value[list].map((line) => (
              <li>
                <button class="link grow" onClick={() => showLine(STANDARD, line.line, opposite(color))}>
                  {localSan(line.text)}
                </button>
                <span class="outcome">
                  {percent(line.percent)}
                  <small>{t("count-games", { count: line.games })}</small>
                </span>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
