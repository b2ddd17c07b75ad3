// Spaced repetition: SM-2's growing intervals, with two grades.

import * as v from "valibot";

import { t } from "../language/messages";
import { type Day, localDay } from "./calendar";

const SECOND_INTERVAL = 3;
const MAX_INTERVAL = 365;
const FIRST_EASE = 2.5;
const MIN_EASE = 1.3;
const LAPSE_COST = 0.2;

const within = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));

export const Schedule = v.object({
  due: within(0, 1e6),
  /** Days; 0 until it is recalled, and again after a lapse. */
  interval: within(0, MAX_INTERVAL),
  /** What each recall multiplies the interval by. */
  ease: within(MIN_EASE, FIRST_EASE),
  /** In milliseconds; 0 for never. */
  triedAt: within(0, 1e14),
});
export type Schedule = v.InferOutput<typeof Schedule>;

export interface Card {
  schedule: Schedule;
}

export const UNTRIED: Schedule = { due: 0, interval: 0, ease: FIRST_EASE, triedAt: 0 };

export const isDue = ({ schedule }: Card, today: Day): boolean => schedule.due <= today;

/** A lapse comes back the same day. Recall before a card is due proves little, and moves nothing. */
export function reviewed(last: Schedule, recalled: boolean, now: number): Schedule {
  const { due, interval, ease } = last;
  const today = localDay(now);
  // Later than the last try, even if the clock has been put back.
  const triedAt = Math.max(now, last.triedAt + 1);
  if (!recalled) {
    const lowered = interval > 0 ? Math.max(ease - LAPSE_COST, MIN_EASE) : ease;
    return { due: today, interval: 0, ease: lowered, triedAt };
  }
  if (due > today) return { due, interval, ease, triedAt };
  const next = interval === 0 ? 1 : Math.min(Math.max(Math.round(interval * ease), SECOND_INTERVAL), MAX_INTERVAL);
  return { due: today + next, interval: next, ease, triedAt };
}

/** Longest untried first, so that a lapse waits behind the others. */
export const inTurn = <T extends Card>(cards: readonly T[]): T[] =>
  cards.toSorted((a, b) => a.schedule.triedAt - b.schedule.triedAt);

/** When the first of `cards` is due, such as "tomorrow". */
export function whenDue(cards: readonly Card[], today: Day): string {
  const days = Math.min(...cards.map(({ schedule }) => schedule.due)) - today;
  return days <= 0 ? t("today") : days === 1 ? t("tomorrow") : t("in-days-days", { days });
}

/** The cards of both lists. Of two with one key, the one tried later stays. */
export function merged<T extends Card>(held: readonly T[], added: readonly T[], keyOf: (card: T) => string): T[] {
  const cards = new Map(held.map((card) => [keyOf(card), card]));
  for (const card of added) {
    if (card.schedule.triedAt > (cards.get(keyOf(card))?.schedule.triedAt ?? -1)) cards.set(keyOf(card), card);
  }
  return [...cards.values()];
}
