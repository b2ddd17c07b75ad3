// A short message that goes away by itself.

import { signal } from "@preact/signals";

const SHOWN_MS = 5000;
const UNDO_WITHIN_MS = 15_000;

export const toast = signal("");
/** Takes back what the message reports. */
export const undoToast = signal<(() => void) | undefined>(undefined);
let timer: number | undefined;

export function say(text: string): void {
  show(text, SHOWN_MS);
}

export function sayWithUndo(text: string, undo: () => void): void {
  show(text, UNDO_WITHIN_MS);
  undoToast.value = () => {
    say("");
    undo();
  };
}

function show(text: string, ms: number): void {
  toast.value = text;
  undoToast.value = undefined;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => say(""), ms);
}
