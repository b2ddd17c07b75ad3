// What several of the library's pages show.

import type { ComponentChildren, JSX } from "preact";

import { copy } from "../device/share";
import { language, t } from "../language/messages";
import { Notice } from "../ui/controls";
import type { JobProblem } from "../wire";
import { sentence } from "../words";

export type Noun = "game" | "position" | "line";

export const amount = (count: number, noun: Noun): string =>
  ({
    game: t("count-games", { count: count }),
    position: t("count-positions", { count: count }),
    line: t("count-lines", { count: count }),
  })[noun];

/** Rounded as an estimate should be: `40 s`, `12 min`, `3.5 h` or `4 days`. */
export function duration(seconds: number): string {
  if (seconds < 60) return `${Math.max(Math.round(seconds), 1)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600
    ? `${(Math.round(seconds / 360) / 10).toLocaleString(language)} h`
    : t("count-days", { count: Math.round(seconds / 86_400) });
}

export function Card({
  title,
  kind = "",
  children,
}: {
  title?: string;
  kind?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`card stack ${kind}`}>
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}

export const Fault = ({ text }: { text?: string }): JSX.Element | null =>
  text ? <Notice tone="bad">{text}</Notice> : null;

/** Stands in for what has not been loaded. */
export function Pending({ fault, retry }: { fault?: string; retry: () => void }): JSX.Element {
  if (!fault) return <p class="quiet">{t("loading")}</p>;
  return (
    <Notice tone="bad">
      {fault}{" "}
      <button type="button" class="link" onClick={retry}>
        {t("try-again")}
      </button>
    </Notice>
  );
}

export function CopyField({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <div class="row fields">
      <label class="field">
        {label}
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" aria-label={t("copy-label", { label })} onClick={() => void copy(text, label)}>
        {t("copy")}
      </button>
    </div>
  );
}

/** `problems` are the first of `rejected`. */
export function Problems({
  noun,
  rejected,
  problems,
}: {
  noun: Noun;
  rejected: number;
  problems: JobProblem[];
}): JSX.Element | null {
  if (rejected === 0) return null;
  return (
    <details class="problems">
      <summary>{t("noun-left-out", { noun: amount(rejected, noun) })}</summary>
      <ul>
        {problems.map(({ number, line, cause }) => (
          <li>
            <strong>
              {line === null
                ? t("number-only", { number: String(number) })
                : t("number-and-line", { number: String(number), line: String(line) })}
            </strong>{" "}
            {sentence(cause)}
          </li>
        ))}
      </ul>
      {rejected > problems.length && (
        <p class="quiet">{t("and-rejected-more", { rejected: rejected - problems.length })}</p>
      )}
    </details>
  );
}
