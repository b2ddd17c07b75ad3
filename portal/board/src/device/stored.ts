// Signals that are kept in the browser's storage.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

import { say } from "./toast";

/**
 * A value that is missing or does not fit `schema` is `initial`. Other tabs' changes are taken in,
 * unless it is `perTab`. If it is `precious`, text that cannot be read is first copied to another key.
 */
export function stored<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  initial: T,
  { perTab = false, precious = false } = {},
): Signal<T> {
  const key = `outpost.${name}`;
  const load = (): T => {
    try {
      return v.parse(schema, JSON.parse(localStorage.getItem(key) ?? ""));
    } catch {
      if (precious) setAside(key);
      return initial;
    }
  };
  let saved = load();
  const state = signal(saved);
  state.subscribe((value) => {
    if (value === saved) return;
    saved = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      say("The browser's storage is full or switched off, so this will not be kept.");
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === key && !perTab) state.value = saved = load();
  });
  return state;
}

function setAside(key: string): void {
  try {
    const text = localStorage.getItem(key);
    if (text === null) return;
    localStorage.setItem(`${key}.damaged`, text);
    localStorage.removeItem(key);
    say("Some of your saved progress was damaged, and has been set aside.");
  } catch {
    // Storage is full or switched off, which the first write will say.
  }
}

/** The version is in the key, so that a page from another release cannot overwrite what it does not understand. */
export const storedProgress = <T>(name: string, schema: v.GenericSchema<unknown, T>, initial: T): Signal<T> =>
  stored(`training-1.${name}`, schema, initial, { precious: true });

/** A list that loses only the entries that do not fit. */
export const soundEntries = <T>(entry: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
  v.pipe(
    v.array(v.fallback(v.optional(entry), undefined)),
    v.transform((entries) => entries.filter((kept) => kept !== undefined)),
  );
