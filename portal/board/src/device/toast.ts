// A short message that goes away by itself.

import { signal } from "@preact/signals";

const SHOWN_MS = 5000;

export const toast = signal("");
let timer: number | undefined;

export function say(text: string): void {
  toast.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.value = ""), SHOWN_MS);
}
