// One engine's opinion of the position.

import type { JSX } from "preact";

import { playLine } from "../chess/game";
import { localSan } from "../chess/language";
import { turnOf } from "../chess/position";
import { flip, formatScore, winPercent } from "../chess/score";
import { settings } from "../device/settings";
import { browserState } from "../engines/browser";
import { type Engine, isHuman, isLocal } from "../engines/engines";
import type { Analysis } from "../engines/use-analysis";
import { ProvenanceNote } from "../hub/provenance";
import { language, percentage, t } from "../language/messages";
import { IconButton, Notice, Select } from "../ui/controls";
import type { Line, MoveProbability } from "../wire";
import { MoveLine } from "./line";
import * as study from "./study";

const SHOWN_PLIES = 12;
const compact = new Intl.NumberFormat(language, { notation: "compact" });

interface Props {
  engine: Engine;
  analysis: Analysis;
  choices: Engine[];
  onChoose: (id: string) => void;
  onRemove?: () => void;
  onRetry: () => void;
}

export function Pane({ engine, analysis, choices, onChoose, onRemove, onRetry }: Props): JSX.Element {
  const { lines, done, trouble, takenOver, provenance } = analysis;
  const human = isHuman(engine);
  // Empty rows hold the place of lines to come, so that the moves below do not jump.
  const rows = Array.from({ length: human ? 0 : settings.value.lines }, (_, rank) => lines[rank]);
  return (
    <section class="pane" aria-label={engine.name} aria-busy={!done}>
      <div class="row">
        <Select
          bare
          label={t("engine-in-this-pane")}
          value={engine.id}
          options={choices.map(({ id, name }) => [id, name])}
          onChange={onChoose}
        />
        <span class="progress grow">{human && done ? t("how-often-people-play") : progressOf(engine, analysis)}</span>
        {onRemove && <IconButton icon="close" label={t("remove-name", { name: engine.name })} onClick={onRemove} />}
      </div>
      {trouble && (
        <Notice tone="warn">
          {trouble} {takenOver && `${t("stockfish-has-taken-over")} `}
          <button type="button" class="link" onClick={onRetry}>
            {t("try-again")}
          </button>
        </Notice>
      )}
      {human && <Policy moves={lines[0]?.policy ?? []} />}
      {rows.map((line) => (line ? <Variation line={line} /> : <div class="pv" />))}
      <div class="vouched">{provenance && lines.length > 0 && <ProvenanceNote {...provenance} />}</div>
    </section>
  );
}

function progressOf(engine: Engine, { lines: [line], queued, done, takenOver }: Analysis): string {
  if (queued) return t("waiting-for-a-node", { queued });
  if (!line && done) return "";
  if (!line)
    return (isLocal(engine) || takenOver) && browserState(engine.program) === "loading"
      ? t("loading-stockfish")
      : t("starting");
  return [
    t("depth-depth", { depth: line.depth }),
    line.nps && !done && t("speed-nodes-s", { speed: compact.format(line.nps) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Variation({ line }: { line: Line }): JSX.Element {
  const from = study.node.value;
  const score = flip(turnOf(from.fen), line.score);
  const nodes = playLine({ fen: from.fen, chess960: study.game.value.chess960 }, line.pv.slice(0, SHOWN_PLIES));
  return (
    <div class="pv">
      <strong class={`score ${winPercent(score) < 50 ? "black" : "white"}`}>{formatScore(score)}</strong>
      <MoveLine from={from} nodes={nodes} onPlay={(moves) => study.play(...moves)} />
    </div>
  );
}

function Policy({ moves }: { moves: MoveProbability[] }): JSX.Element {
  const start = { fen: study.node.value.fen, chess960: study.game.value.chess960 };
  return (
    <div class="policy">
      {moves.map(({ uci, p }) => (
        <button type="button" style={{ "--share": `${p * 100}%` }} onClick={() => study.play(uci)}>
          <strong>{localSan(playLine(start, [uci])[0]?.san ?? "")}</strong> {percentage(p * 100)}
        </button>
      ))}
    </div>
  );
}
