// Earlier daily puzzles: the last week, and a calendar.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { t } from "../language/messages";
import { pageOf } from "../route";
import { type Day, isoDate, monthStart, spellDay, weekdayOf } from "../training/calendar";
import { today } from "../training/today";
import { IconButton } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { dailies } from "./progress";

const OUTCOMES = { solved: `, ${t("was-solved")}`, failed: `, ${t("was-not-solved")}` };

export const dayPage = (day: Day): ReturnType<typeof pageOf> => pageOf("puzzles", "daily", { date: isoDate(day) });

const daysFrom = (first: Day, length: number): Day[] => Array.from({ length }, (_, index) => first + index);

function DayLink({ day, text, shown }: { day: Day; text: string; shown?: Day }): JSX.Element {
  const outcome = dailies.value.find((result) => result.day === day)?.outcome;
  return (
    <a
      class={`day ${outcome ?? ""}`}
      href={`#${dayPage(day)}`}
      aria-current={day === shown ? "date" : undefined}
      onClick={closeDialog}
    >
      <span aria-hidden="true">{text}</span>
      <span class="unseen">
        {spellDay(day, { weekday: "long", day: "numeric", month: "long" })}
        {outcome && OUTCOMES[outcome]}
      </span>
      {outcome && <Icon name={outcome === "solved" ? "tick" : "close"} />}
    </a>
  );
}

export function Week({ shown }: { shown?: Day }): JSX.Element {
  return (
    <div class="row">
      <div class="days grow" role="group" aria-label={t("the-last-seven-days")}>
        {daysFrom(today.value - 6, 7).map((day) => (
          <DayLink day={day} text={spellDay(day, { weekday: "short" }).slice(0, 2)} shown={shown} />
        ))}
      </div>
      <button class="small" onClick={() => openDialog(<ArchiveDialog shown={shown ?? today.value} />)}>
        {t("archive")}
      </button>
    </div>
  );
}

function ArchiveDialog({ shown }: { shown: Day }): JSX.Element {
  const [first, setFirst] = useState(monthStart(shown));
  const next = monthStart(first, 1);
  const monday = first - weekdayOf(first);
  const cell = (day: Day): JSX.Element => {
    const text = day < first ? "" : String(day - first + 1);
    return text && day <= today.value ? <DayLink day={day} text={text} shown={shown} /> : <span>{text}</span>;
  };
  return (
    <Dialog title={t("archive")}>
      <div class="row spread" data-repeats>
        <IconButton
          icon="back"
          label={t("earlier-month")}
          disabled={first <= 0}
          onClick={() => setFirst(monthStart(first, -1))}
        />
        <h3 aria-live="polite">{spellDay(first, { month: "long", year: "numeric" })}</h3>
        <IconButton
          icon="forward"
          label={t("later-month")}
          disabled={next > today.value}
          onClick={() => setFirst(next)}
        />
      </div>
      <div class="days">
        {daysFrom(monday, 7).map((day) => (
          <span>{spellDay(day, { weekday: "short" })}</span>
        ))}
        {daysFrom(monday, next - monday).map(cell)}
      </div>
      <p class="quiet">{t("mate-in-2-on")}</p>
    </Dialog>
  );
}
