// The rush's page: its start, its clock and its results.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Confirm, Lobby } from "../play/game";
import { Attempt } from "../training/attempt";
import { AttemptStage, Figures } from "../training/stage";
import { Clock } from "../ui/clock";
import { Notice } from "../ui/controls";
import { Icon } from "../ui/icon";
import { causeOf, counted } from "../words";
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
    <Lobby title="Puzzle rush">
      <p class="quiet">
        Solve as many as you can. They get harder as you go, a wrong move is a strike, and three strikes end the rush.
      </p>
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
            {minutes} minutes
          </button>
        ))}
      </div>
      <Figures figures={{ "Best in 3 minutes": rushRecords.value[3], "Best in 5 minutes": rushRecords.value[5] }} />
    </>
  );
}

function Running({ run }: { run: Rush }): JSX.Element {
  const { side } = run.attempt;
  const strikes = strikesOf(run);
  const length = run.minutes * 60_000;
  const scoreboard = (
    <div class="row spread section scoreboard">
      <Figures figures={{ Solved: scoreOf(run) }} />
      <span class="strikes" role="img" aria-label={`${counted(strikes, "strike")} of ${STRIKES}`}>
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
          {run.toBeat > 0 ? `Your best is ${run.toBeat}.` : "Your first score sets the record."}
        </span>
        <Confirm label="End the rush" onConfirm={() => endRush("You ended the rush")} />
      </div>
    </AttemptStage>
  );
}

function Finished({ run }: { run: Rush }): JSX.Element {
  const [again, setAgain] = useState<{ puzzle: Puzzle; attempt: Attempt }>();
  const results = run.results.length > 0 && (
    <div class="row wrap results" role="group" aria-label="Try a puzzle again">
      {run.results.map(({ puzzle, solved }, index) => (
        <button
          class={solved ? "solved" : "failed"}
          aria-label={`Puzzle ${index + 1}, rated ${puzzle.rating}, ${solved ? "solved" : "missed"}`}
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
      <AttemptStage attempt={again.attempt} next={{ label: "Back to the score", run: () => setAgain(undefined) }}>
        <About puzzle={again.puzzle} ended={again.attempt.state.value.outcome !== undefined} />
        {results}
      </AttemptStage>
    );
  }
  return (
    <Lobby title={run.ending ?? ""}>
      <p class="final" role="status">
        <strong>{scoreOf(run)}</strong> solved{scoreOf(run) > run.toBeat && ", a new record"}
      </p>
      {results}
      {results && <p class="claim">Choose a puzzle to try it again, with no clock.</p>}
      <h3>Go again</h3>
      <Starters />
    </Lobby>
  );
}
