import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import * as v from "valibot";

import { Records } from "../src/device/records";

let held: Record<string, string>;
let isFull: boolean;

beforeEach((t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  isFull = false;
  held = Object.create({
    getItem: (key: string) => held[key] ?? null,
    setItem: (key: string, text: string) => (isFull ? assert.fail("over the quota") : (held[key] = text)),
    removeItem: (key: string) => delete held[key],
  });
});

/** A tab that hears of no other tab's changes. */
function openTab(capacity = { count: 3, characters: 1000 }) {
  const events = new EventTarget();
  Object.assign(globalThis, { localStorage: held, addEventListener: events.addEventListener.bind(events) });
  const records = new Records("note-1", v.string(), capacity);
  return Object.assign(records, { close: () => events.dispatchEvent(new Event("pagehide")) });
}

const valuesOf = (records: Records<string>) => records.all.value.map(({ value }) => value);

test("one tab is in charge of a record until it closes or another takes it", () => {
  const [first, second] = [openTab(), openTab()];
  first.put("a", "one");
  second.put("b", "two");
  second.takeIfFree("a");
  assert.ok(second.isTaken(second.latest("a")));
  second.take("a");
  first.close();
  assert.ok(second.isMine(second.latest("a")));
  second.close();
  const third = openTab();
  third.takeIfFree("a");
  assert.ok(third.isMine(third.get("a")));
  assert.deepEqual(valuesOf(third).sort(), ["one", "two"]);
});

test("the oldest make room, but not one that is in use", () => {
  const tab = openTab();
  for (const id of "abcde") {
    tab.put(id, id);
    if (id !== "a") tab.release(id);
  }
  assert.deepEqual(valuesOf(openTab()), ["e", "d", "c", "a"]);
  tab.release("a");
  tab.put("f", "f".repeat(2000));
  assert.deepEqual(Object.keys(held), ["outpost.note-1.f"]);
});

test("a damaged record hides no other, and work goes on in a full store", () => {
  held["outpost.note-1.torn"] = '{"id":';
  held["outpost.note"] = '"from the last release"';
  const tab = openTab();
  tab.put("a", "kept");
  isFull = true;
  assert.equal(tab.put("a", "not kept"), false);
  assert.equal(tab.latest("a")?.value, "not kept");
  assert.equal(tab.get(tab.adopt("note", v.string()) ?? "")?.value, "from the last release");
  assert.deepEqual(Object.keys(held).sort(), ["outpost.note", "outpost.note-1.a", "outpost.note-1.torn"]);
});
