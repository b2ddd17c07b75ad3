// One modal dialog at a time.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { t } from "../language/messages";
import { IconButton } from "./controls";
import { Toast } from "./toast";

export const dialog = signal<JSX.Element | undefined>(undefined);

/** A dialog adds an entry to the history, above a marked one, so that Back closes it. */
const MARKS = { dialog: "dialog", below: "below a dialog" };
let isOnDialogEntry = false;

export function closeDialogsOnBack(): void {
  isOnDialogEntry = history.state === MARKS.dialog;
  addEventListener("popstate", () => {
    // The entry of a dialog that was closed another way would make one Back do nothing.
    const isIdle = isOnDialogEntry && !dialog.value && history.state === MARKS.below;
    isOnDialogEntry = history.state === MARKS.dialog;
    if (isIdle) history.back();
    else if (!isOnDialogEntry) closeDialog();
  });
}

export function openDialog(content: JSX.Element): void {
  if (history.state !== MARKS.dialog) {
    history.replaceState(MARKS.below, "");
    history.pushState(MARKS.dialog, "");
  }
  isOnDialogEntry = true;
  dialog.value = content;
}

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
  dialog.value = undefined;
}

export function Dialog({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} class={wide ? "wide" : undefined} aria-labelledby="dialog-title" onCancel={closeDialog}>
      <div class="row spread">
        <h2 id="dialog-title">{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={closeDialog} />
      </div>
      {children}
      <Toast />
    </dialog>
  );
}
