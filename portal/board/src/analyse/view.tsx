// The analysis board.

import type { DrawShape } from "@lichess-org/chessground/draw";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { endingOf } from "../chess/ending";
import { historyOf } from "../chess/game";
import { positionOf, turnOf } from "../chess/position";
import { flip, winPercent } from "../chess/score";
import { configure, MAX_ENGINES, settings } from "../device/settings";
import { BROWSER, type Engine, engineById, engineOrBest, engines, isHuman, isLocal } from "../engines/engines";
import type { Query } from "../engines/search";
import { useAnalysis } from "../engines/use-analysis";
import { isSeated, RESTING } from "../friend/room";
import { Answering, HubNotice } from "../hub/notice";
import { t } from "../language/messages";
import { Endgame, isEndgame, practice } from "../prepare/endgame";
import { report } from "../review/run";
import { go, pageOf } from "../route";
import { arrow } from "../ui/board";
import { Check, IconButton, Notice } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { lazy } from "../ui/lazy";
import type { Line } from "../wire";
import { Limits } from "./limits";
import { Pane } from "./pane";
import { StudyMoves, StudyStage } from "./stage";
import * as study from "./study";

const Explorer = lazy(async () => (await import("../prepare/explorer")).Explorer);

/** A line that gives up more of the chance to win than this gets no arrow. */
const ARROW_MARGIN = 10;

/** The first is always served by some engine; the others only while theirs is on offer. */
function chosenEngines(): Engine[] {
  const [first = "", ...others] = settings.value.engines;
  return [...new Set([engineOrBest(first), ...others.map(engineById)])].filter((engine) => engine !== undefined);
}

function queryFor(engine: Engine): Query {
  const history = historyOf(study.game.value, study.path.value);
  const { lines, depth, seconds, threads, hash, verify } = settings.value;
  const limits = isHuman(engine) ? {} : { multipv: lines, depth, movetime: seconds * 1000, threads, hash };
  return { ...history, ...limits, verify };
}

function arrowsFor(lines: readonly Line[], brush: string): DrawShape[] {
  const [best] = lines;
  return lines.flatMap(({ pv: [uci], score }, rank) => {
    const behind = best ? winPercent(best.score) - winPercent(score) : 0;
    if (!uci || behind > ARROW_MARGIN) return [];
    return rank === 0 ? arrow(uci, brush, 13) : arrow(uci, "paleBlue", Math.round(10 - behind / 2));
  });
}

export function AnalyseView(): JSX.Element {
  const [showLimits, setShowLimits] = useState(false);
  const [attempt, setAttempt] = useState(0);
  const { fen } = study.node.value;
  const position = positionOf(fen);
  const isHelped = settings.value.analysing && !isSeated.value;
  const enabled = isHelped && !practice.value;
  const hasHub = engines.value.some((engine) => !isLocal(engine));
  const chosen = enabled ? chosenEngines() : [];
  const ending = position.hasDests() ? undefined : endingOf([study.node.value]);

  // Always MAX_ENGINES hooks, whatever is chosen.
  const analyses = Array.from({ length: MAX_ENGINES }, (_, slot) => {
    const engine = ending ? undefined : chosen[slot];
    return useAnalysis(engine, engine && queryFor(engine), { mayTakeOver: slot === 0, attempt });
  });
  const panes = chosen.flatMap((engine, slot) => (analyses[slot] ? { engine, analysis: analyses[slot] } : []));
  const [lead, ...seconds] = panes.filter(({ engine }) => !isHuman(engine)).map(({ analysis }) => analysis.lines);
  const best = lead?.[0];
  const reviewed = study.onMainLine.value ? report.value?.scores[study.path.value.length] : undefined;
  const final = ending && (position.isCheck() ? { mate: 0 } : { cp: 0 });
  const shapes = [
    ...arrowsFor(lead ?? [], "blue"),
    ...seconds.flatMap((lines) => arrowsFor(lines.slice(0, 1), "paleGreen")),
  ];

  const toggle = (): void => configure({ analysing: !settings.value.analysing });
  useKeys({ l: toggle, " ": () => study.play(...(best?.pv.slice(0, 1) ?? [])) });
  const ids = chosen.map(({ id }) => id);
  const unused = engines.value.find((engine) => !chosen.includes(engine));

  return (
    <StudyStage
      score={final ?? (best ? flip(turnOf(fen), best.score) : reviewed)}
      shapes={settings.value.arrows ? shapes : []}
    >
      <div class="row section">
        <Check label={t("engine")} checked={settings.value.analysing} onChange={toggle} />
        <Check
          label={t("explorer")}
          checked={settings.value.exploring}
          onChange={(exploring) => configure({ exploring })}
        />
        <span class="grow" />
        <IconButton
          icon="tree"
          label={t("deepen-this-position")}
          disabled={!hasHub || ending !== undefined || isSeated.value}
          onClick={() => go(pageOf("library", "jobs", { deepen: "board" }))}
        />
        <IconButton
          icon="plus"
          label={t("add-an-engine")}
          disabled={!enabled || !unused || chosen.length >= MAX_ENGINES}
          onClick={() => configure({ engines: [...ids, (unused ?? BROWSER).id] })}
        />
        <IconButton
          icon="sliders"
          label={t("search-settings")}
          pressed={showLimits}
          onClick={() => setShowLimits(!showLimits)}
        />
      </div>
      {showLimits && <Limits />}
      {isSeated.value ? <Notice>{RESTING}</Notice> : <HubNotice />}
      {ending && <p class="section outcome">{ending.text}</p>}
      <div class="panes">
        {!ending &&
          panes.map((pane, slot) => (
            <Pane
              {...pane}
              choices={engines.value.filter((engine) => engine === pane.engine || !chosen.includes(engine))}
              onChoose={(id) => configure({ engines: ids.with(slot, id) })}
              onRemove={slot > 0 ? () => configure({ engines: ids.toSpliced(slot, 1) }) : undefined}
              onRetry={() => setAttempt(attempt + 1)}
            />
          ))}
      </div>
      {chosen.some((engine) => !isLocal(engine)) && <Answering />}
      {isHelped && hasHub && isEndgame(fen) && <Endgame />}
      {settings.value.exploring && !isSeated.value && <Explorer />}
      <StudyMoves />
    </StudyStage>
  );
}
