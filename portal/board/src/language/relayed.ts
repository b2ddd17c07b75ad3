// Translates what the hub says in English, which programs rely on, by finding it among known patterns.

import { localSan } from "../chess/language";
import { bundleOf, t } from "./messages";

let patterns: { id: string; pattern: RegExp }[] = [];

/** `source` has the hub's sentences, the more particular ones first. */
export function learnPatterns(source: string): void {
  const english = bundleOf("en", [source]);
  patterns = [...source.matchAll(/^[\w-]+/gm)].map(([id]) => {
    // With no values, Fluent writes each variable as {$name}.
    const text = english.formatPattern(english.getMessage(id)?.value ?? "", {}, []);
    const escaped = text.replace(/\{\$(\w+)\}|[.?*+()[\]^$|\\]/g, (sign, name?: string) =>
      name ? `(?<${name}>.+?)` : `\\${sign}`,
    );
    return { id, pattern: new RegExp(`^${escaped}$`, "i") };
  });
}

/** Unknown text stays as it is. A variable called `text…` is translated in turn, and `move…` has piece letters. */
export function relayed(text: string): string {
  const [, bare = "", stop = ""] = /^(.*?)(\.?)$/s.exec(text) ?? [];
  for (const { id, pattern } of patterns) {
    const match = pattern.exec(bare);
    if (!match) continue;
    const values = Object.entries(match.groups ?? {}).map(([name, value]): [string, string] => [
      name,
      name.startsWith("text") ? relayed(value) : name.startsWith("move") ? localSan(value) : value,
    ]);
    return t(id, Object.fromEntries(values)) + stop;
  }
  return text;
}
