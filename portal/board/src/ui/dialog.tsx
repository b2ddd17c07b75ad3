// One modal dialog at a time.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { IconButton } from "./controls";

export const dialog = signal<JSX.Element | undefined>(undefined);

export function openDialog(content: JSX.Element): void {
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
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </div>
      {children}
    </dialog>
  );
}
