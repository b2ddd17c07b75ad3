// What a repertoire's check has found.

import type { JSX } from "preact";

import { lineText, playLine } from "../chess/game";
import { localSan } from "../chess/language";
import { formatScore } from "../chess/score";
import { percentage, t } from "../language/messages";
import { relayed } from "../language/relayed";
import { call } from "../library/api";
import { Card, Fault, Pending } from "../library/parts";
import { stageOf } from "../library/progress";
import { Folded } from "../library/report/folded";
import { useAction } from "../library/use-action";
import { useLoaded } from "../ui/use-loaded";
import type { Finding, GapReason, Job, OwnSide } from "../wire";
import { capitalised } from "../words";
import { drillRepertoire } from "./drill";
import { showLine } from "./show-line";

const SHOWN = 10;
/** The rest are in the downloads. */
const LISTED = 300;
const ERROR_NAMES: Record<string, string> = {
  inaccuracy: t("inaccuracy"),
  mistake: t("mistake"),
  blunder: t("blunder"),
};
const REASONS: Record<GapReason, string> = {
  strong: t("strong"),
  common: t("common-in-the-library"),
  likely: t("likely-at-this-rating"),
  listed: t("ends-a-line"),
};

export function Findings({ job, side }: { job: Job; side: OwnSide }): JSX.Element {
  const { value, fault, reload } = useLoaded(stageOf(job), () => call<Finding[]>(["jobs", job.id, "findings"]));
  const drilling = useAction();
  if (!value) return <Pending fault={fault} retry={reload} />;
  const [errors, gaps] = [value.filter((it) => it.finding === "error"), value.filter((it) => it.finding === "gap")];
  const none = job.state === "done" ? t("none") : t("none-so-far");
  return (
    <>
      <Card title={t("moves-that-lose-ground", { count: errors.length })}>
        {errors.length > 0 ? <List findings={errors} side={side} /> : <p class="quiet">{none}</p>}
        {side !== "both" && (
          <div class="row wrap spread">
            <p class="quiet">{t("drills-stop-before-these")}</p>
            <button disabled={drilling.busy} onClick={() => drilling.run(() => drillRepertoire(job, side, errors))}>
              {t("drill-this-repertoire")}
            </button>
          </div>
        )}
        <Fault text={drilling.fault} />
      </Card>
      {side !== "both" && (
        <Card title={t("replies-with-no-answer", { count: gaps.length })}>
          {gaps.length > 0 ? <List findings={gaps} side={side} /> : <p class="quiet">{none}</p>}
        </Card>
      )}
    </>
  );
}

function List({ findings, side }: { findings: Finding[]; side: OwnSide }): JSX.Element {
  const listed = findings.slice(0, LISTED);
  return (
    <Folded count={listed.length} shown={SHOWN}>
      <ul class="listed lines">
        {listed.map((finding, index) => (
          <li class={index < SHOWN ? undefined : "further"}>
            <div class="grow">
              <button class="link" onClick={() => showLine(finding, finding.line, side === "both" ? undefined : side)}>
                {localSan(finding.text)}
              </button>
              <p class={finding.label ?? "quiet"}>{verdictOf(finding)}</p>
            </div>
            <span class="outcome">
              {finding.score && formatScore(finding.score)}
              <small>{t("met-in-chance", { chance: percentage(finding.chance * 100, 1) })}</small>
            </span>
          </li>
        ))}
      </ul>
    </Folded>
  );
}

function verdictOf(finding: Finding): string {
  const { label, better, explanation, reasons, line, chess960 } = finding;
  if (!label) return capitalised(reasons.map((reason) => REASONS[reason]).join(", "));
  const { fen } = playLine(finding, line.slice(0, -1)).at(-1) ?? finding;
  const best = better ? t("better-slice", { slice: lineText({ fen, chess960 }, better.uci.slice(0, 5)) }) : "";
  return `${ERROR_NAMES[label] ?? ""}. ${relayed(explanation ?? "")} ${best}`;
}
