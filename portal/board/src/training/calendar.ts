// Dates on the calendar, as days since 1970. Counting them knows nothing of time zones or summer time.

import { language } from "../language/messages";

export type Day = number;

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** The last places to end a day are this far behind UTC. */
const WESTMOST_MS = 12 * HOUR_MS;

/** The date on this device's calendar. */
export function localDay(now: number): Day {
  const date = new Date(now);
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;
}

/** The earliest date that has not ended everywhere. */
export const earliestOpenDay = (now: number): Day => Math.floor((now - WESTMOST_MS) / DAY_MS);

/** As `2026-12-25`. */
export const isoDate = (day: Day): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

export function readDate(text: string): Day | undefined {
  const day = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) / DAY_MS : NaN;
  return day >= 0 && isoDate(day) === text ? day : undefined;
}

export const spellDay = (day: Day, parts: Intl.DateTimeFormatOptions): string =>
  new Date(day * DAY_MS).toLocaleDateString(language === "en" ? "en-GB" : language, { ...parts, timeZone: "UTC" });

/** From 0 for Monday. */
export const weekdayOf = (day: Day): number => (new Date(day * DAY_MS).getUTCDay() + 6) % 7;

/** The first day of the month that is `months` after this day's. */
export function monthStart(day: Day, months = 0): Day {
  const date = new Date(day * DAY_MS);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months) / DAY_MS;
}
