// Keyboard shortcuts.

import { useLayoutEffect } from "preact/hooks";

import { dialog } from "./dialog";

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=range])");

/** Keys are named as in `KeyboardEvent.key`; `Ctrl+` also stands for the command key. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const action = actions[event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key];
      const pressesControl =
        key === " " && event.target instanceof Element && event.target.matches("button, input, summary");
      if (!action || event.altKey || dialog.value || isTyping(event) || pressesControl) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
