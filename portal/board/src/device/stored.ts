// Signals that are kept in the browser's storage.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

import { t } from "../language/messages";
import { say } from "./toast";

/** False, and the user is told, if the browser will not keep it. */
export function write(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    say(t("the-browsers-storage-is"));
    return false;
  }
}

/** Undefined if it is missing or does not fit `schema`. */
export function read<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export function erase(key: string): void {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is switched off, so it holds nothing.
  }
}

/** Calls `react` with the key that another tab has changed, or with none if any may have changed. */
export function onOthersChange(react: (key?: string) => void): void {
  addEventListener("storage", (event) => react(event.key ?? undefined));
  // A page that Back brings out of the browser's cache has missed those events.
  addEventListener("pageshow", (event) => (event.persisted ? react() : undefined));
}

/**
 * A value that is missing or does not fit `schema` is `initial`. Other tabs' changes are taken in.
 * If it is `precious`, text that cannot be read is first copied to another key.
 */
export function stored<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  initial: T,
  { precious = false } = {},
): Signal<T> {
  const key = `outpost.${name}`;
  const load = (): T => {
    const value = read(key, schema);
    if (value === undefined && precious) setAside(key);
    return value ?? initial;
  };
  let saved = load();
  const state = signal(saved);
  state.subscribe((value) => {
    if (value !== saved) write(key, (saved = value));
  });
  onOthersChange((changed = key) => {
    if (changed === key) state.value = saved = load();
  });
  return state;
}

/** Text that this tab alone keeps, over a reload. */
export function storedInTab(name: string, initial: () => string): Signal<string> {
  const key = `outpost.${name}`;
  try {
    const state = signal(sessionStorage.getItem(key) ?? initial());
    state.subscribe((text) => sessionStorage.setItem(key, text));
    return state;
  } catch {
    return signal(initial());
  }
}

function setAside(key: string): void {
  try {
    const text = localStorage.getItem(key);
    if (text === null) return;
    localStorage.setItem(`${key}.damaged`, text);
    localStorage.removeItem(key);
    say(t("some-of-your-saved"));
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
