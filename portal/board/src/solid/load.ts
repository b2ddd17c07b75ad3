// Fetches the 3D board once it is wanted, if this browser can show it.

import { effect, signal } from "@preact/signals";

import { settings } from "../device/settings";
import type { SolidBoard } from "./solid-board";

/** None until it is here, and if it has failed. */
export const solidBoard = signal<typeof SolidBoard | undefined>(undefined);
export const hasSolidFailed = signal(false);

export function giveUpSolid(): void {
  solidBoard.value = undefined;
  hasSolidFailed.value = true;
}

export function loadSolidWhenWanted(): void {
  effect(() => {
    if (!settings.value.solid || solidBoard.peek() || hasSolidFailed.peek()) return;
    if (!document.createElement("canvas").getContext("webgl2")) return giveUpSolid();
    import("./solid-board").then(({ SolidBoard }) => (solidBoard.value = SolidBoard), giveUpSolid);
  });
}
