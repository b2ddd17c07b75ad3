// What several of the library's pages show.

import type { ComponentChildren, JSX } from "preact";

import { copy } from "../device/share";
import { Notice } from "../ui/controls";
import type { JobProblem } from "../wire";
import { counted, sentence } from "../words";

export const percent = (value?: number | null): string => (typeof value === "number" ? `${value.toFixed(0)}%` : "–");

/** Rounded as an estimate should be: `40 s`, `12 min`, `3.5 h` or `4 days`. */
export function duration(seconds: number): string {
  if (seconds < 60) return `${Math.max(Math.round(seconds), 1)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 360) / 10} h` : counted(Math.round(seconds / 86_400), "day");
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
  if (!fault) return <p class="quiet">Loading…</p>;
  return (
    <Notice tone="bad">
      {fault}{" "}
      <button type="button" class="link" onClick={retry}>
        Try again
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
      <button type="button" aria-label={`Copy: ${label}`} onClick={() => void copy(text, label)}>
        Copy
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
  noun: string;
  rejected: number;
  problems: JobProblem[];
}): JSX.Element | null {
  if (rejected === 0) return null;
  return (
    <details class="problems">
      <summary>{counted(rejected, noun)} left out</summary>
      <ul>
        {problems.map(({ number, line, cause }) => (
          <li>
            <strong>
              No. {number}
              {line !== null && `, line ${line}`}:
            </strong>{" "}
            {sentence(cause)}
          </li>
        ))}
      </ul>
      {rejected > problems.length && <p class="quiet">And {rejected - problems.length} more.</p>}
    </details>
  );
}
