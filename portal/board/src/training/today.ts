// The date, for pages that stay open past midnight.

import { signal } from "@preact/signals";

import { localDay } from "./calendar";

const LOOK_EVERY_MS = 30_000;

export const today = signal(localDay(Date.now()));

const look = (): void => void (today.value = localDay(Date.now()));
setInterval(look, LOOK_EVERY_MS);
document.addEventListener("visibilitychange", look);
