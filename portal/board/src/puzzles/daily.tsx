// The daily puzzle.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";

import { copy } from "../device/share";
import { Lobby } from "../play/game";
import { fieldOf, go, pageOf, route } from "../route";
import { Attempt, missesOf } from "../training/attempt";
import { type Day, isoDate, readDate, spellDay } from "../training/calendar";
import { AttemptStage, Figures, Waiting } from "../training/stage";
import { today } from "../training/today";
import { Notice } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import { About } from "./about";
import { dayPage, Week } from "./archive";
import { dailies, keepDailies } from "./progress";
import { dailyPuzzle } from "./source";
import { asEmoji, isInTime, type Square, squaresOf, streaks } from "./streak";
import { taskOf } from "./task";
import type { Puzzle } from "./wire";

const LIVES = 3;
const SQUARE_NAMES: Record<Square, string> = { right: "right", helped: "hinted", wrong: "wrong", unfound: "not found" };

interface Opened {
  day: Day;
  puzzle: Puzzle;
  attempt: Attempt;
}

async function open(day: Day): Promise<Opened> {
  const puzzle = await dailyPuzzle(day);
  const attempt = new Attempt(taskOf(puzzle), {
    lives: LIVES,
    resume: dailies.value.find((result) => result.day === day && result.id === puzzle.id),
    onProgress(progress) {
      const counts = progress.outcome === "solved" && isInTime(day, Date.now());
      keepDailies([{ ...progress, day, id: puzzle.id, counts }]);
    },
  });
  return { day, puzzle, attempt };
}

export function DailyPage(): JSX.Element {
  // Midnight does not take away a puzzle that is on the board.
  const opensOn = useMemo(() => today.peek(), [route.value]);
  const day = fieldOf("date") ? readDate(fieldOf("date")) : opensOn;
  const { value, fault, reload } = useLoaded(String(day), async () => (day === undefined ? undefined : open(day)));
  useEffect(() => () => value?.attempt.interrupt(), [value]);
  if (value) return <Solving {...value} />;
  return (
    <Lobby title="Daily puzzle">
      {day === undefined ? (
        <Notice tone="warn">This link's date is not one like {isoDate(today.value)}. Choose a day below.</Notice>
      ) : (
        <Waiting fault={fault} retry={reload} />
      )}
      {fault && (
        <p class="quiet">
          <a href={`#${pageOf("puzzles", "rated")}`}>Rated puzzles</a> and the rush work without the hub.
        </p>
      )}
      <Week />
    </Lobby>
  );
}

function Solving({ day, puzzle, attempt }: Opened): JSX.Element {
  const state = attempt.state.value;
  // Another tab may have the same day.
  const kept = dailies.value.find((result) => result.day === day && result.id === puzzle.id);
  useLayoutEffect(() => kept && attempt.follow(kept), [kept, attempt]);
  const squares = squaresOf(state, puzzle.mateIn ?? 0);
  const { current, best } = streaks(dailies.value, Date.now());
  const share = (): void => {
    const streak = current > 1 && isInTime(day, Date.now()) ? ` · streak ${current}` : "";
    const link = `${location.origin}/#${dayPage(day)}`;
    void copy(`Outpost daily ${isoDate(day)} ${asEmoji(squares)}${streak}\n${link}`, "Result");
  };
  const next =
    day < today.value
      ? { label: "Today's puzzle", run: () => go(dayPage(today.value)) }
      : { label: "More puzzles", run: () => go(pageOf("puzzles", "rated")) };
  return (
    <AttemptStage attempt={attempt} next={next}>
      <div class="row spread">
        <h3>{spellDay(day, { weekday: "long", day: "numeric", month: "long", year: "numeric" })}</h3>
        <span class="squares" role="img" aria-label={`Your moves: ${squares.map((s) => SQUARE_NAMES[s]).join(", ")}`}>
          {squares.map((square) => (
            <i class={square} />
          ))}
        </span>
      </div>
      <About puzzle={puzzle} ended={state.outcome !== undefined} />
      <div class="row spread">
        <Figures
          figures={{ Streak: current, Best: best, ...(!state.outcome && { "Tries left": LIVES - missesOf(state) }) }}
        />
        {state.outcome && <button onClick={share}>Copy result</button>}
      </div>
      <Week shown={day} />
      {!state.outcome && !isInTime(day, Date.now()) && <p class="claim">Past days do not count for the streak.</p>}
    </AttemptStage>
  );
}
