// A view that has several pages.

import type { JSX } from "preact";

import { t } from "../language/messages";
import { fieldOf, pageOf, type View, VIEW_NAMES } from "../route";

interface Props {
  view: View;
  /** The first is shown unless the address names another. */
  pages: Record<string, readonly [label: string, page: (props: object) => JSX.Element]>;
  /** How many cards are due on a page. */
  due: Record<string, number>;
}

export function Tabs({ view, pages, due }: Props): JSX.Element {
  const entries = Object.entries(pages);
  const [shown, [, Page] = []] = entries.find(([name]) => name === fieldOf(view)) ?? entries[0] ?? [];
  return (
    <div class="training">
      <nav class="tabs" aria-label={VIEW_NAMES[view]}>
        {entries.map(([name, [label]]) => (
          <a href={`#${pageOf(view, name)}`} aria-current={name === shown ? "page" : undefined}>
            {label}
            {Boolean(due[name]) && (
              <span class="badge">
                {due[name]}
                <span class="unseen"> {t("due-label")}</span>
              </span>
            )}
          </a>
        ))}
      </nav>
      {Page && <Page />}
    </div>
  );
}
