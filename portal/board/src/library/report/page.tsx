// A player's report: of a job's games, or of all that the token may read.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { decimal, t } from "../../language/messages";
import { rich } from "../../language/rich";
import { Opponent } from "../../prepare/opponent";
import { go, pageOf } from "../../route";
import { Figures } from "../../training/stage";
import { Form, Notice, TextField } from "../../ui/controls";
import { useLoaded } from "../../ui/use-loaded";
import type { Job, PlayerReport } from "../../wire";
import { percent } from "../../words";
import { account, Names } from "../account";
import { jobAddress, searchAddress } from "../address";
import { call, MAX_TEXT_CHARACTERS } from "../api";
import { Card, Pending } from "../parts";
import { isActive, Progress, stageOf } from "../progress";
import { Sharing } from "../sharing";
import { usePolled } from "../use-polled";
import { Positions, Themes } from "./errors";
import { perHundredMoves, TOO_FEW } from "./figures";
import { Groups } from "./groups";
import { Train } from "./train";
import { Trend } from "./trend";

/** With no `player`, it is that of the token's holder. */
export function ReportPage({ player, job }: { player: string; job: string }): JSX.Element {
  if (job) return <JobReport id={job} player={player} />;
  return (
    <>
      <Card kind="unprinted">
        <PlayerForm player={player} />
        {!player && <Names />}
      </Card>
      <Report player={player} />
    </>
  );
}

function PlayerForm({ player }: { player: string }): JSX.Element {
  const [name, setName] = useState(player);
  return (
    <Form layout="row fields" onSubmit={() => go(pageOf("library", "report", { player: name.trim() }))}>
      <TextField
        label={t("player")}
        value={name}
        placeholder={t("you")}
        maxLength={MAX_TEXT_CHARACTERS}
        onInput={setName}
      />
      <button>{t("show")}</button>
    </Form>
  );
}

function JobReport({ id, player }: { id: string; player: string }): JSX.Element {
  const { value: job, fault, refresh } = usePolled(() => call<Job>(["jobs", id]), isActive);
  if (!job) return <Pending fault={fault} retry={refresh} />;
  return (
    <>
      <Report player={player} job={job}>
        <p class="quiet">{rich("in-job", { job: <a href={jobAddress(id)}>{job.name}</a> })}</p>
        {job.state !== "done" && <Progress job={job} />}
      </Report>
      {job.own && <Sharing job={job} player={player} onChange={refresh} />}
    </>
  );
}

function Report({ player, job, children }: { player: string; job?: Job; children?: ComponentChildren }): JSX.Element {
  const key = JSON.stringify([job && stageOf(job), account.value.names]);
  const loaded = useLoaded(key, () => call<PlayerReport>(["report"], { query: { player, job: job?.id } }));
  const report = loaded.value;
  if (!report?.overall.games) {
    return (
      <Card title={player || t("your-report")}>
        {children}
        {report && <Notice>{t("no-game-in-the")}</Notice>}
        {!report && <Pending fault={loaded.fault} retry={loaded.reload} />}
      </Card>
    );
  }
  const { periods, themes, repeated, training } = report;
  return (
    <>
      <Card title={report.player} kind="overview">
        {children}
        <Overall report={report} games={searchAddress(player && report.player, job?.id)} />
      </Card>
      {periods.length > 0 && (
        <Card title={t("over-time")}>
          <Trend periods={periods} />
          <Groups report={report} subject={t("period")} groups={periods.toReversed()} />
        </Card>
      )}
      {(themes.length > 0 || repeated.length > 0) && (
        <Card title={t("mistakes-that-recur")}>
          {themes.length > 0 && <Themes report={report} />}
          {repeated.length > 0 && <h3>{t("the-same-move-in")}</h3>}
          {repeated.length > 0 && <Positions report={report} list="repeated" positions={repeated} />}
        </Card>
      )}
      {training.length > 0 && (
        <Card title={t("worth-training")}>
          <Train positions={training} />
          <Positions report={report} list="training" positions={training} />
        </Card>
      )}
      <Card title={t("strengths-and-weaknesses")}>
        <Groups report={report} subject={t("colour")} groups={report.colours} />
        <Groups report={report} subject={t("opening")} groups={report.openings} />
        <Groups report={report} subject={t("phase")} groups={report.phases} />
        <Groups report={report} subject={t("clock")} groups={report.clock} />
        <p class="quiet">
          {report.clock.length === 0 && `${t("no-reviewed-game-has")} `}
          {TOO_FEW}
        </p>
      </Card>
      {player && <Opponent player={report.player} job={job?.id} />}
    </>
  );
}

/** `games` is the address of all the player's games. */
function Overall({ report: { overall, leftOut }, games }: { report: PlayerReport; games: string }): JSX.Element {
  const unreviewed = overall.games - overall.reviewed;
  const figures = {
    [t("games")]: <a href={games}>{decimal(overall.games)}</a>,
    [t("won-drawn-lost")]: [overall.wins, overall.draws, overall.losses].join("–"),
    [t("score")]: percent(overall.score),
    [t("accuracy")]: percent(overall.accuracy),
    [t("blunders-100-moves")]: perHundredMoves(overall.blunders, overall),
  };
  return (
    <>
      <Figures figures={figures} />
      {overall.tooFew && <Notice tone="warn">{t("these-are-too-few")}</Notice>}
      {unreviewed > 0 && (
        <p class="quiet">{t("accuracy-leaves-out-games", { games: t("count-games", { count: unreviewed }) })}</p>
      )}
      {leftOut > 0 && (
        <p class="quiet">{t("the-report-leaves-out", { items: t("count-older-games", { count: leftOut }) })}</p>
      )}
    </>
  );
}
