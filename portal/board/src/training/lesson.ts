// An attempt at a card, which sets when the card comes back.

import { type ReadonlySignal, signal } from "@preact/signals";

import { Attempt, isFlawless, isSpoilt, type Task } from "./attempt";
import { type Card, reviewed } from "./schedule";

export interface Lesson<T> {
  card: T;
  attempt: Attempt;
  /** The card with its new date, once that is settled. */
  rescheduled: ReadonlySignal<T | undefined>;
}

/** The first wrong move settles it. A card is recalled only with no hint, and with no move shown beforehand. */
export function lessonOf<T extends Card>(card: T, task: Task, keep: (card: T) => void): Lesson<T> {
  const rescheduled = signal<T | undefined>(undefined);
  const attempt = new Attempt(task, {
    onProgress(progress) {
      if (rescheduled.value || !(progress.outcome ?? isSpoilt(progress))) return;
      const recalled = isFlawless(progress) && task.showsMove !== "always";
      rescheduled.value = { ...card, schedule: reviewed(card.schedule, recalled, Date.now()) };
      keep(rescheduled.value);
    },
  });
  return { card, attempt, rescheduled };
}
