// A long list shows its start until the rest is asked for. Paper gets all of it.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { t } from "../../language/messages";

interface Props {
  /** How many items there are, and how many are always shown. */
  count: number;
  shown: number;
  startsOpen?: boolean;
  /** Gives each item past `shown` the class `further`. */
  children: ComponentChildren;
}

export function Folded({ count, shown, startsOpen = false, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div class={`stack ${isOpen ? "" : "folded"}`}>
      {children}
      {count > shown && !isOpen && (
        <button class="unprinted" onClick={() => setOpen(true)}>
          {t("show-all-count", { count })}
        </button>
      )}
    </div>
  );
}
