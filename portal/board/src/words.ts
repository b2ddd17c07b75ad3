// Wording for messages.

/** What to tell the user about something that was thrown. */
export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A message of the hub, as a sentence. */
export const sentence = (text: string): string => `${capitalised(text).replace(/\.$/, "")}.`;

/** Such as "1 line" or "3,800 lines". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const dateOf = (ms: number): string =>
  new Date(ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Text as a search compares it: in lower case, with no accents or apostrophes. */
export const folded = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();

export const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
