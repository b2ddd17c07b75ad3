// Chooses the page's language, and fetches its messages.

import { PAGE_LANGUAGES, type PageLanguage, speak } from "./messages";
import { learnPatterns } from "./relayed";

/** The portal reads and sets it too. */
const COOKIE = "outpost_language";
const YEAR_SECONDS = 365 * 86_400;

function wanted(): PageLanguage {
  const chosen = new RegExp(`(?:^|; )${COOKIE}=(\\w+)`).exec(document.cookie)?.[1] ?? "";
  const codes = [chosen, ...navigator.languages].map((tag) => tag.split("-")[0] ?? "");
  return codes.find((code): code is PageLanguage => Object.hasOwn(PAGE_LANGUAGES, code)) ?? "en";
}

export async function loadMessages(): Promise<void> {
  const code = wanted();
  const names = code === "en" ? [code] : [code, `${code}-relayed`, "en-relayed"];
  const fetchFile = async (name: string): Promise<string> =>
    (await fetch(new URL(`${name}.ftl`, import.meta.url))).text();
  const sources = await Promise.all(names.map(fetchFile));
  speak(code, sources.slice(0, 2));
  learnPatterns(sources[2] ?? "");
  document.documentElement.lang = code;
}

/** Whatever the user is doing is stored, so a reload loses nothing. */
export function switchTo(code: PageLanguage): void {
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
}
