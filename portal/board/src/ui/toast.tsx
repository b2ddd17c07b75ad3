// Shows the short message, with its Undo.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { toast, undoToast } from "../device/toast";
import { t } from "../language/messages";

/** A popover where there are any. A modal dialog makes all outside it inert, so it has its own, and this is `muted`. */
export function Toast({ muted }: { muted?: boolean }): JSX.Element {
  const element = useRef<HTMLParagraphElement>(null);
  const text = muted ? "" : toast.value;
  useLayoutEffect(() => {
    if (element.current && "togglePopover" in element.current) element.current.togglePopover(text !== "");
  });
  return (
    <div role="status" class="toasts">
      <p ref={element} class="toast" popover="manual">
        {text}
        {text && undoToast.value && (
          <button type="button" onClick={undoToast.value}>
            {t("undo")}
          </button>
        )}
      </p>
    </div>
  );
}
