// Asks the browser to keep the app, the starter puzzles and the openings for when there is no hub.

import { effect } from "@preact/signals";

import { LITE_PROGRAM, NATIVE_PROGRAM } from "../engines/program";
import { route } from "../route";

const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** In the installed app, and from the first look at puzzles or openings. Browsers allow it on https and on localhost only. */
export function keepOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  if (isInstalled) void navigator.serviceWorker.ready.then(keepEngines);
  let asked = false;
  effect(() => {
    // A worker from an earlier release is replaced on any page.
    const wanted =
      isInstalled || ["puzzles", "openings"].includes(route.value.view) || navigator.serviceWorker.controller;
    if (asked || !wanted) return;
    asked = true;
    navigator.serviceWorker
      .register(new URL("offline.js", import.meta.url), { scope: "/" })
      .catch(() => (asked = false));
  });
}

/** A tab keeps an engine once it has used it. An app should have them from the start. */
async function keepEngines(): Promise<void> {
  const programs = HAS_WEBASSEMBLY ? [LITE_PROGRAM, NATIVE_PROGRAM] : [LITE_PROGRAM];
  const cache = await caches.open(new URL(".", import.meta.url).pathname);
  await cache.addAll(programs.flatMap(({ script, module }) => [script.href, module.href])).catch(() => undefined);
}
