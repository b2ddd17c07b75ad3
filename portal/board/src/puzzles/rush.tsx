// The rush's page: its start, its clock and its results.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { t } from "../language/messages";
import { Confirm, Lobby } from "../play/game";
import { Attempt } from "../training/attempt";
import { AttemptStage, Figures } from "../training/stage";
import { Clock } from "../ui/clock";
import { Notice } from "../ui/controls";
import { Icon } from "../ui/icon";
import { causeOf } from "../words";
import { About, OfflineNotice } from "./about";
import { rushRecords } from "./progress";
import { endRush, type Minutes, type Rush, rush, scoreOf, startRush, STRIKES, strikesOf } from "./rush-run";
import { rushPuzzles } from "./source";
import { taskOf } from "./task";
import type { Puzzle } from "./wire";

export function RushPage(): JSX.Element {
  const run = rush.value;
  if (run) return run.ending ? <Finished run={run} /> : <Running run={run} />;
  return (
    <Lobby title={t("puzzle-rush")}>
      <p class="quiet">{t("solve-as-many-as")}</p>
      <Starters />
    </Lobby>
  );
}

function Starters(): JSX.Element {
  const [fault, setFault] = useState("");
  const [asked, setAsked] = useState(false);
  const start = (minutes: Minutes): void => {
    setAsked(true);
    rushPuzzles()
      .then((batch) => startRush(minutes, batch))
      .catch((error: unknown) => setFault(causeOf(error)))
      .finally(() => setAsked(false));
  };
  return (
    <>
      {fault && <Notice tone="warn">{fault}</Notice>}
      <div class="row actions">
        {([3, 5] as const).map((minutes) => (
          <button class="primary" disabled={asked} onClick={() => start(minutes)}>
            {t("minutes-minutes", { minutes })}
          </button>
        ))}
      </div>
      <Figures
        figures={{ [t("best-in-3-minutes")]: rushRecords.value[3], [t("best-in-5-minutes")]: rushRecords.value[5] }}
      />
    </>
  );
}

function Running({ run }: { run: Rush }): JSX.Element {
  const { side } = run.attempt;
  const strikes = strikesOf(run);
  const length = run.minutes * 60_000;
  const scoreboard = (
    <div class="row spread section scoreboard">
      <Figures figures={{ [t("solved")]: scoreOf(run) }} />
      <span
        class="strikes"
        role="img"
        aria-label={t("done-of-total", { done: t("count-strikes", { count: strikes }), total: STRIKES })}
      >
        {Array.from({ length: STRIKES }, (_, index) => (
          <span class={index < strikes ? "failed" : undefined}>
            <Icon name="close" />
          </span>
        ))}
      </span>
      <Clock clocks={{ white: length, black: length, running: side, since: run.endsAt - length }} color={side} />
    </div>
  );
  return (
    <AttemptStage attempt={run.attempt} scoreboard={scoreboard}>
      {run.offline && <OfflineNotice />}
      <About puzzle={run.puzzle} ended={false} />
      <div class="row spread">
        <span class="quiet">
          {run.toBeat > 0 ? t("your-best-is-tobeat", { toBeat: run.toBeat }) : t("your-first-score-sets")}
        </span>
        <Confirm label={t("end-the-rush")} onConfirm={() => endRush(t("you-ended-the-rush"))} />
      </div>
    </AttemptStage>
  );
}

function Finished({ run }: { run: Rush }): JSX.Element {
  const [again, setAgain] = useState<{ puzzle: Puzzle; attempt: Attempt }>();
  const results = run.results.length > 0 && (
    <div class="row wrap results" role="group" aria-label={t("try-a-puzzle-again")}>
      {run.results.map(({ puzzle, solved }, index) => (
        <button
          class={solved ? "solved" : "failed"}
          aria-label={t("puzzle-number-rated-rating", {
            number: index + 1,
            rating: String(puzzle.rating),
            outcome: solved ? t("was-solved") : t("missed"),
          })}
          onClick={() => setAgain({ puzzle, attempt: new Attempt(taskOf(puzzle)) })}
        >
          <Icon name={solved ? "tick" : "close"} />
          {puzzle.rating}
        </button>
      ))}
    </div>
  );
  if (again) {
    return (
      <AttemptStage attempt={again.attempt} next={{ label: t("back-to-the-score"), run: () => setAgain(undefined) }}>
        <About puzzle={again.puzzle} ended={again.attempt.state.value.outcome !== undefined} />
        {results}
      </AttemptStage>
    );
  }
  return (
    <Lobby title={run.ending ?? ""}>
      <p class="final" role="status">
        <strong>{scoreOf(run)}</strong> {t("was-solved")}
        {scoreOf(run) > run.toBeat && t("a-new-record")}
      </p>
      {results}
      {results && <p class="claim">{t("choose-a-puzzle-to")}</p>}
      <h3>{t("go-again")}</h3>
      <Starters />
    </Lobby>
  );
}
