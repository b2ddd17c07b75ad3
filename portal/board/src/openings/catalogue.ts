// The book in use: the built-in openings at once, and the hub's list as soon as it has come.

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { ask } from "../hub/api";
import { link } from "../hub/connection";
import { Book, builtInOpenings, type Opening } from "./book";

/** Undefined until the hub has answered. */
export const imported = signal<Opening[] | undefined>(undefined);
export const builtIn = computed(builtInOpenings);
export const book = computed(() => new Book(builtIn.value, imported.value));

let asked = false;

async function fetchList(): Promise<void> {
  asked = true;
  try {
    const { openings } = await ask<{ openings: { eco: string; name: string; moves: string }[] }>("/api/openings");
    imported.value = openings.map((opening) => ({ ...opening, moves: opening.moves.split(" ") }));
  } catch {
    asked = false;
  }
}

/** Fetches the hub's list once. If that fails the built-in names serve, and it is tried when the hub is back. */
export function useHubList(wanted = true): void {
  useEffect(() => {
    if (wanted && !asked) void fetchList();
  }, [wanted, link.value === "open"]);
}
