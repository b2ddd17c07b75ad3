// Messages with links or other elements in them, and the switch between languages.

import type { ComponentChildren, JSX } from "preact";

import { switchTo } from "./load";
import { language, PAGE_LANGUAGES, type PageLanguage, t } from "./messages";

/** No message has it. */
const MARK = "\0";

export function rich(id: string, parts: Record<string, ComponentChildren>): ComponentChildren {
  const marks = Object.fromEntries(Object.keys(parts).map((name) => [name, MARK + name + MARK]));
  return t(id, marks)
    .split(MARK)
    .map((piece, index) => (index % 2 ? parts[piece] : piece));
}

export function LanguageSwitch(): JSX.Element {
  return (
    <select
      class="language"
      aria-label={t("language")}
      value={language}
      onChange={(event) => switchTo(event.currentTarget.value as PageLanguage)}
    >
      {Object.entries(PAGE_LANGUAGES).map(([code, name]) => (
        <option value={code} lang={code} title={name}>
          {code.toUpperCase()}
        </option>
      ))}
    </select>
  );
}
