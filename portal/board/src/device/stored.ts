// Signals that are kept in the browser's storage.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

import { say } from "./toast";

/**
 * A value that is missing or does not fit `schema` is `initial`. Other tabs' changes are taken in,
 * unless it is `perTab`.
 */
export function stored<T>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  initial: T,
  { perTab = false } = {},
): Signal<T> {
  const key = `outpost.${name}`;
  const load = (): T => {
    try {
      return v.parse(schema, JSON.parse(localStorage.getItem(key) ?? ""));
    } catch {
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
