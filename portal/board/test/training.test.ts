import assert from "node:assert/strict";
import { test } from "node:test";

import * as v from "valibot";

import { soundEntries, storedProgress } from "../src/device/stored";
import { toast } from "../src/device/toast";
import { asEmoji, type DayResult, isInTime, streaks, tilesOf } from "../src/puzzles/streak";
import { isoDate, localDay, monthStart, readDate, weekdayOf } from "../src/training/calendar";
import { NEWCOMER, rated, rested } from "../src/training/glicko";
import { inTurn, merged, reviewed, Schedule, UNTRIED } from "../src/training/schedule";

const DAY_MS = 86_400_000;

function near(actual: number, wanted: number, within: number): void {
  assert.ok(Math.abs(actual - wanted) <= within, `${actual} is not ${wanted}`);
}

test("Glicko-2 gives the results of Glickman's worked example", () => {
  const { rating, deviation, volatility } = rated({ rating: 1500, deviation: 200, volatility: 0.06 }, [
    { rating: 1400, deviation: 30, score: 1 },
    { rating: 1550, deviation: 100, score: 0 },
    { rating: 1700, deviation: 300, score: 0 },
  ]);
  // The example rounds each step to four digits.
  near(rating, 1464.06, 0.01);
  near(deviation, 151.52, 0.01);
  near(volatility, 0.05999, 0.00001);
});

test("a rating finds a player's strength, survives any upset, and grows uncertain with rest", () => {
  let player = NEWCOMER;
  for (let round = 0; round < 200; round++) {
    // Three wins in four against 1800 is a strength of 1991.
    player = rated(player, [{ rating: 1800, deviation: 50, score: round % 4 === 1 ? 0 : 1 }]);
  }
  near(player.rating, 1991, 40);
  assert.ok(player.deviation < 80 && rested(player, 100).deviation > 120);
  assert.equal(rested(player, 1e5).deviation, NEWCOMER.deviation);

  const upset = rated({ ...player, rating: 100 }, [{ rating: 4000, deviation: 0, score: 1 }]);
  assert.ok(upset.rating > 100 && upset.rating < 200 && upset.volatility < 0.07, JSON.stringify(upset));
});

test("intervals grow, a lapse starts again with less ease, and early practice moves nothing", () => {
  process.env["TZ"] = "UTC";
  let schedule = reviewed(UNTRIED, true, 20_000 * DAY_MS);
  const recall = (): number => (schedule = reviewed(schedule, true, schedule.due * DAY_MS)).interval;
  assert.deepEqual([schedule.interval, ...Array.from({ length: 7 }, recall)], [1, 3, 8, 20, 50, 125, 313, 365]);

  const early = (schedule.due - 1) * DAY_MS;
  assert.deepEqual(reviewed(schedule, true, early), { ...schedule, triedAt: early });
  schedule = reviewed(reviewed(schedule, false, early), false, early);
  assert.equal(schedule.due, localDay(early));
  assert.deepEqual(Array.from({ length: 4 }, recall), [1, 3, 7, 16]);

  for (let lapse = 0; lapse < 20; lapse++) {
    schedule = reviewed(schedule, false, schedule.due * DAY_MS);
    recall();
    assert.ok(v.is(Schedule, schedule));
  }
});

test("cards take turns, and a merge keeps the later try", () => {
  const card = (name: string, triedAt: number) => ({ name, schedule: { ...UNTRIED, triedAt } });
  const cards = merged([card("a", 5), card("b", 1)], [card("a", 0), card("b", 9), card("c", 0)], ({ name }) => name);
  assert.deepEqual(inTurn(cards), [card("c", 0), card("a", 5), card("b", 9)]);
});

test("dates are read strictly, and follow the device's calendar", () => {
  const day = readDate("2028-02-29") ?? NaN;
  assert.deepEqual([weekdayOf(day), isoDate(monthStart(day, 11))], [1, "2029-01-01"]);
  for (const text of ["2027-02-29", "2027-13-01", "1969-12-31", "27-1-1", ""]) assert.equal(readDate(text), undefined);
  for (const [zone, date] of [
    ["Pacific/Kiritimati", "2027-01-01"],
    ["Europe/London", "2026-12-31"],
    ["Pacific/Pago_Pago", "2026-12-30"],
  ]) {
    process.env["TZ"] = zone;
    assert.equal(isoDate(localDay(Date.parse("2026-12-31T10:30Z"))), date);
  }
});

/** Solves the puzzle of the local date, or of `daysBack` before it, at each moment and place. */
function streakAfter(...solves: [zone: string, moment: string, daysBack?: number][]): number {
  const results = new Map<number, DayResult>();
  let now = 0;
  for (const [zone, moment, daysBack = 0] of solves) {
    process.env["TZ"] = zone;
    now = Date.parse(moment);
    const day = localDay(now) - daysBack;
    if (!results.has(day)) results.set(day, { day, marks: [], outcome: "solved", counts: isInTime(day, now) });
  }
  return streaks([...results.values()], now).current;
}

test("a streak outlasts summer time and the date line, but not a missed day", () => {
  const [london, west, east] = ["Europe/London", "America/Los_Angeles", "Australia/Sydney"];
  assert.equal(streakAfter([london, "2027-03-27T00:01Z"], [london, "2027-03-28T23:59+01:00"]), 2);
  // This flight skips the 2nd, whose puzzle is still in time on landing.
  const flight: Parameters<typeof streakAfter> = [
    [west, "2027-01-01T21:00-08:00"],
    [east, "2027-01-03T08:00+11:00"],
  ];
  assert.equal(streakAfter(...flight), 1);
  assert.equal(streakAfter(...flight, [east, "2027-01-03T08:05+11:00", 1]), 3);
  assert.equal(streakAfter(...flight, [east, "2027-01-03T23:05+11:00", 1]), 1);
  // The flight back lands on the day before.
  assert.equal(streakAfter([east, "2027-01-03T00:30+11:00"], [west, "2027-01-02T20:00-08:00"]), 2);

  const solved = [10, 11, 12].map((day): DayResult => ({ day, marks: [], outcome: "solved", counts: true }));
  assert.deepEqual(streaks(solved, 14.49 * DAY_MS), { current: 3, best: 3 });
  assert.deepEqual(streaks(solved, 14.5 * DAY_MS), { current: 0, best: 3 });
  const failed: DayResult = { day: 13, marks: [], outcome: "failed", counts: false };
  assert.deepEqual(streaks([...solved, failed], 13 * DAY_MS), { current: 0, best: 3 });
});

test("the squares show each move, and those never found", () => {
  assert.equal(asEmoji(tilesOf({ marks: ["wrong", "helped", "right"], outcome: "solved" }, 3)), "🟥🟨🟩");
  assert.equal(asEmoji(tilesOf({ marks: ["right", "wrong"], outcome: "failed" }, 3)), "🟩🟥⬜⬜");
});

test("progress survives damage and a full store, and leaves other versions alone", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const held = new Map([
    ["outpost.training-1.list", '[1,"x",3]'],
    ["outpost.training-1.torn", "[1,2"],
    ["outpost.training-2.torn", "later"],
  ]);
  let full = false;
  const localStorage = {
    getItem: (key: string) => held.get(key) ?? null,
    setItem: (key: string, text: string) => (full ? assert.fail("over the quota") : held.set(key, text)),
    removeItem: (key: string) => held.delete(key),
  };
  Object.assign(globalThis, { localStorage, addEventListener: () => undefined });
  const open = (name: string) => storedProgress(name, soundEntries(v.number()), []);

  const list = open("list");
  assert.deepEqual(list.value, [1, 3]);
  open("torn").value = [7];
  assert.match(toast.value, /set aside/);
  assert.deepEqual(
    ["1.torn", "1.torn.damaged", "2.torn"].map((name) => held.get(`outpost.training-${name}`)),
    ["[7]", "[1,2", "later"],
  );

  full = true;
  list.value = [1, 3, 4];
  assert.match(toast.value, /storage is full/);
  full = false;
  list.value = [...list.value, 5];
  assert.deepEqual(open("list").value, [1, 3, 4, 5]);
});
