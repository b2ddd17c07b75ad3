// The daily puzzle.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";

import { copy } from "../device/share";
import { t } from "../language/messages";
import { rich } from "../language/rich";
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
import { asEmoji, isInTime, streaks, type Tile, tilesOf } from "./streak";
import { taskOf } from "./task";
import type { Puzzle } from "./wire";

const LIVES = 3;
const TILE_NAMES: Record<Tile, string> = {
  right: t("was-right"),
  helped: t("hinted"),
  wrong: t("wrong"),
  unfound: t("not-found"),
};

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
    <Lobby title={t("daily-puzzle")}>
      {day === undefined ? (
        <Notice tone="warn">{t("this-links-date-is", { today: isoDate(today.value) })}</Notice>
      ) : (
        <Waiting fault={fault} retry={reload} />
      )}
      {fault && (
        <p class="quiet">
          {rich("rated-and-the-rush", { rated: <a href={`#${pageOf("puzzles", "rated")}`}>{t("rated-puzzles")}</a> })}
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
  const tiles = tilesOf(state, puzzle.mateIn ?? 0);
  const { current, best } = streaks(dailies.value, Date.now());
  const share = (): void => {
    const streak = current > 1 && isInTime(day, Date.now()) ? ` · ${t("streak-of", { current })}` : "";
    const link = `${location.origin}/#${dayPage(day)}`;
    void copy(`${t("outpost-daily")} ${isoDate(day)} ${asEmoji(tiles)}${streak}\n${link}`, t("result"));
  };
  const next =
    day < today.value
      ? { label: t("todays-puzzle"), run: () => go(dayPage(today.value)) }
      : { label: t("more-puzzles"), run: () => go(pageOf("puzzles", "rated")) };
  return (
    <AttemptStage attempt={attempt} next={next}>
      <div class="row spread">
        <h3>{spellDay(day, { weekday: "long", day: "numeric", month: "long", year: "numeric" })}</h3>
        <span
          class="squares"
          role="img"
          aria-label={t("your-moves-s", { s: tiles.map((s) => TILE_NAMES[s]).join(", ") })}
        >
          {tiles.map((tile) => (
            <i class={tile} />
          ))}
        </span>
      </div>
      <About puzzle={puzzle} ended={state.outcome !== undefined} />
      <div class="row spread">
        <Figures
          figures={{
            [t("streak")]: current,
            [t("best-streak")]: best,
            ...(!state.outcome && { [t("tries-left")]: LIVES - missesOf(state) }),
          }}
        />
        {state.outcome && <button onClick={share}>{t("copy-result")}</button>}
      </div>
      <Week shown={day} />
      {!state.outcome && !isInTime(day, Date.now()) && <p class="claim">{t("past-days-do-not")}</p>}
    </AttemptStage>
  );
}
