// Wording for messages.

import { language, percentage } from "./language/messages";
import { relayed } from "./language/relayed";

/** What to tell the user about something that was thrown. */
export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A message of the hub, as a sentence in the page's language. */
export const sentence = (text: string): string => `${capitalised(relayed(text)).replace(/\.$/, "")}.`;

export const dateOf = (ms: number): string =>
  new Date(ms).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** Text as a search compares it: in lower case, with no accents or apostrophes. */
export const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();

export const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{N}]+/u).filter(Boolean);

export const percent = (value?: number | null): string => (typeof value === "number" ? percentage(value) : "–");

export const either = (choices: readonly string[]): string =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(choices);
