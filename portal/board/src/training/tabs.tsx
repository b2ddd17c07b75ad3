// A view that has several pages.

import type { JSX } from "preact";

import { fieldOf, pageOf, type View } from "../route";
import { capitalised } from "../words";

interface Props {
  view: View;
  /** The first is shown unless the address names another. */
  pages: Record<string, () => JSX.Element>;
  /** How many cards are due on a page. */
  due: Record<string, number>;
}

export function Tabs({ view, pages, due }: Props): JSX.Element {
  const entries = Object.entries(pages);
  const [shown, Page] = entries.find(([name]) => name === fieldOf(view)) ?? entries[0] ?? [];
  return (
    <div class="training">
      <nav class="tabs" aria-label={capitalised(view)}>
        {entries.map(([name]) => (
          <a href={`#${pageOf(view, name)}`} aria-current={name === shown ? "page" : undefined}>
            {capitalised(name)}
            {Boolean(due[name]) && (
              <span class="badge">
                {due[name]}
                <span class="unseen"> due</span>
              </span>
            )}
          </a>
        ))}
      </nav>
      {Page && <Page />}
    </div>
  );
}
