// What the review says about one move, and how often people find it.

import { computed } from "@preact/signals";
import type { JSX } from "preact";

import { MoveLine } from "../analyse/line";
import * as study from "../analyse/study";
import { historyOf, type Node } from "../chess/game";
import { localSan } from "../chess/language";
import { configure, settings } from "../device/settings";
import { humanEngines } from "../engines/engines";
import { useAnalysis } from "../engines/use-analysis";
import { isSeated } from "../friend/room";
import { language, percentage, t } from "../language/messages";
import { clocksOf } from "../pgn/clocks";
import { formatClock } from "../ui/clock";
import { Select } from "../ui/controls";
import { isError, type Verdict } from "./judge";
import { Explanation, VerdictPhrase } from "./summary";

const moveClocks = computed(() => clocksOf(study.game.value));

export function MoveVerdict({ verdict }: { verdict?: Verdict }): JSX.Element {
  if (!verdict?.label) return <p class="section verdict quiet">{t("step-through-the-game")}</p>;
  const { ply, before, best } = verdict;
  const spentMs = moveClocks.value[ply - 1]?.spentMs;
  const playInstead = (moves: string[]): void => {
    study.goToPly(ply - 1);
    study.play(...moves);
  };
  return (
    <div class="section verdict">
      <p class="row spread">
        <VerdictPhrase verdict={verdict} />
        {spentMs !== undefined && (
          <span class="quiet">
            {t("took-time", {
              time:
                spentMs < 60_000
                  ? `${(Math.round(spentMs / 100) / 10).toLocaleString(language)} s`
                  : formatClock(spentMs),
            })}
          </span>
        )}
      </p>
      <Explanation verdict={verdict} />
      {isError(verdict) && best.length > 0 && (
        <div class="pv">
          <span class="quiet">{t("better-line")}</span>
          <MoveLine from={before} nodes={best} onPlay={playInstead} />
        </div>
      )}
      {!isSeated.value && <Popularity verdict={verdict} />}
    </div>
  );
}

function Popularity({ verdict: { ply, node, best } }: { verdict: Verdict }): JSX.Element | null {
  const engines = humanEngines.value;
  const engine = engines.find(({ rating = 0 }) => rating >= settings.value.maiaRating) ?? engines.at(-1);
  const moves = [node, ...best.slice(0, 1).filter(({ uci }) => uci !== node.uci)];
  const history = historyOf(study.game.value, study.path.value.slice(0, ply - 1));
  const { lines, trouble } = useAnalysis(engine, { ...history, policyMoves: moves.map(({ uci }) => uci) });
  if (!engine) return null;

  const share = ({ uci, san }: Node): string => {
    const p = lines[0]?.policy?.find((move) => move.uci === uci)?.p;
    const part = p === undefined ? "…" : p < 0.005 ? `<${percentage(1)}` : percentage(p * 100);
    return t("part-play-move", { part, move: localSan(san) });
  };
  return (
    <div class="row popularity">
      {t("at-rating")}
      <Select
        bare
        label={t("maias-rating")}
        value={engine.rating}
        options={engines.map(({ rating, name }) => [rating, String(rating ?? name)])}
        onChange={(rating) => configure({ maiaRating: rating ?? settings.value.maiaRating })}
      />
      <span>{trouble ?? moves.map(share).join(", ")}</span>
    </div>
  );
}
