// Chooses the page's language, and fetches its messages.

import { addMessages, language, PAGE_LANGUAGES, type PageLanguage, speak, t } from "./messages";
import { learnPatterns } from "./relayed";

/** The portal reads and sets it too. */
const COOKIE = "outpost_language";
const YEAR_SECONDS = 365 * 86_400;

function wanted(): PageLanguage {
  const chosen = new RegExp(`(?:^|; )${COOKIE}=(\\w+)`).exec(document.cookie)?.[1] ?? "";
  const codes = [chosen, ...navigator.languages].map((tag) => tag.split("-")[0] ?? "");
  return codes.find((code): code is PageLanguage => Object.hasOwn(PAGE_LANGUAGES, code)) ?? "en";
}

async function fetchFile(name: string): Promise<string> {
  const response = await fetch(new URL(`${name}.ftl`, import.meta.url));
  if (!response.ok) throw new Error(t("the-hub-cannot-be-reached"));
  return response.text();
}

/** Those that the board's first view needs. */
export async function loadMessages(): Promise<void> {
  const code = wanted();
  speak(code, [await fetchFile(code)]);
  document.documentElement.lang = code;
}

let later: Promise<void> | undefined;

async function loadLaterMessages(): Promise<void> {
  const [rest, patterns] = await Promise.all([
    fetchFile(`${language}-later`),
    language === "en" ? "" : fetchFile("en-relayed"),
  ]);
  addMessages(rest);
  learnPatterns(patterns);
}

/** Imports any other code, once the rest of the messages have come. */
export async function importLater<T>(load: () => Promise<T>): Promise<T> {
  await (later ??= loadLaterMessages()).catch((error: unknown) => {
    later = undefined;
    throw error;
  });
  return load();
}

/** Whatever the user is doing is stored, so a reload loses nothing. */
export function switchTo(code: PageLanguage): void {
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
}
