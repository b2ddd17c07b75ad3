// Asks the browser to keep the app, the starter puzzles and the openings for when there is no hub.

import { effect } from "@preact/signals";

import { route } from "../route";

/** From the first look at puzzles or openings. Browsers allow it on https and on localhost only. */
export function keepOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  let asked = false;
  effect(() => {
    // A worker from an earlier release is replaced on any page.
    const wanted = ["puzzles", "openings"].includes(route.value.view) || navigator.serviceWorker.controller;
    if (asked || !wanted) return;
    asked = true;
    navigator.serviceWorker
      .register(new URL("offline.js", import.meta.url), { scope: "/" })
      .catch(() => (asked = false));
  });
}
