// Drilling the player's lines.

import { signal } from "@preact/signals";
import type { Color } from "chessops/types";
import type { JSX } from "preact";

import type { Path } from "../chess/game";
import { SIDE_NAMES } from "../chess/position";
import { say } from "../device/toast";
import { keepInReserve } from "../engines/browser";
import { t } from "../language/messages";
import { Confirm, Lobby } from "../play/game";
import { go, pageOf } from "../route";
import { type Lesson, lessonOf } from "../training/lesson";
import { inTurn, isDue, whenDue } from "../training/schedule";
import { AttemptStage, Figures } from "../training/stage";
import { today } from "../training/today";
import { Notice } from "../ui/controls";
import type { Opening } from "./book";
import { Title } from "./name";
import * as repertoire from "./repertoire";
import { type Drill, drills, dueDrills, keyOf, setOf } from "./repertoire";

/** How many lines come between a line that was shown or missed and its return. */
const RETURN_AFTER = 2;

/** Outlives the page, so that it is still there after a look at the analysis board. */
const session = signal<{ lesson: Lesson<Drill>; waiting: Drill[] } | undefined>(undefined);

function begin([card, ...waiting]: readonly Drill[]): void {
  session.value?.lesson.attempt.interrupt();
  const keep = (changed: Drill): void => repertoire.addDrills([changed]);
  session.value = card && { lesson: lessonOf(card, repertoire.drillTask(card), keep), waiting };
}

/** Those that are due; if none is, all of them for practice. */
function practise(cards: readonly Drill[]): void {
  const due = cards.filter((card) => isDue(card, today.value));
  keepInReserve();
  begin(inTurn(due.length > 0 ? due : cards));
}

export async function drillOpening(opening: Opening, stem: Path, side: Color, signal: AbortSignal): Promise<void> {
  const { cards: wanted, remark } = await repertoire.drillsFor(opening, stem, side, signal);
  if (signal.aborted) return;
  if (wanted.length === 0) return say(t("the-book-has-no", { side: SIDE_NAMES[side] }));
  if (remark) say(remark);
  repertoire.addDrills(wanted);
  const keys = new Set(wanted.map(keyOf));
  const cards = drills.value.filter((card) => keys.has(keyOf(card)));
  if (cards.length < wanted.length)
    say(t("there-is-room-for", { lines: t("count-lines", { count: repertoire.MAX_DRILLS }) }));
  practise(cards);
  go(pageOf("openings", "drills"));
}

export function DrillsPage(): JSX.Element {
  if (!session.value) return <Overview />;
  const { lesson, waiting } = session.value;
  const { card, attempt } = lesson;
  const rescheduled = lesson.rescheduled.value;
  const returns = rescheduled && isDue(rescheduled, today.value);
  const queue = returns ? waiting.toSpliced(RETURN_AFTER, 0, rescheduled) : waiting;
  return (
    <AttemptStage
      attempt={attempt}
      next={{ label: queue.length > 0 ? t("next-line") : t("finish"), run: () => begin(queue) }}
    >
      <h3>
        <Title opening={card} />
      </h3>
      {rescheduled && (
        <p>{t("this-line-comes-back", { when: returns ? t("in-a-moment") : whenDue([rescheduled], today.value) })}</p>
      )}
      <p class="claim">{t("another-move-passes-if")}</p>
      <div class="row spread">
        <Figures figures={{ [t("lines-to-come")]: queue.length }} />
        <button onClick={() => begin([])}>{t("stop")}</button>
      </div>
    </AttemptStage>
  );
}

function Overview(): JSX.Element {
  const [all, due] = [drills.value, dueDrills.value];
  const sets = [...new Map(all.map((drill) => [setOf(drill), drill]))];
  return (
    <Lobby title={t("your-drills")}>
      <p class="quiet">{t("choose-an-opening-and")}</p>
      {due.length > 0 && (
        <button class="primary" onClick={() => practise(due)}>
          {t("drill-items", { items: t("count-due-lines", { count: due.length }) })}
        </button>
      )}
      {all.length > 0 && due.length === 0 && (
        <Notice>{t("all-done-the-next", { today: whenDue(all, today.value) })}</Notice>
      )}
      <ul class="games entries">
        {sets.map(([key, { set, side }]) => {
          const cards = all.filter((drill) => setOf(drill) === key);
          return (
            <li key={key}>
              <button onClick={() => practise(cards)}>
                <strong>{set}</strong>
                <small>
                  {t("as-side-lines-due", {
                    side: SIDE_NAMES[side],
                    lines: t("count-lines", { count: cards.length }),
                    today: whenDue(cards, today.value),
                  })}
                </small>
              </button>
              <Confirm label={t("remove")} onConfirm={() => repertoire.removeSet(key)} />
            </li>
          );
        })}
      </ul>
      <button class={all.length === 0 ? "primary" : undefined} onClick={() => go("openings")}>
        {t("choose-an-opening")}
      </button>
    </Lobby>
  );
}
