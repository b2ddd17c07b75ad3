// A part of the page whose code is fetched when it is first shown.

import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect } from "preact/hooks";

import { importLater } from "../language/load";
import { t } from "../language/messages";
import { Notice } from "./controls";

export interface Lazy<P> {
  (props: P): JSX.Element;
  /** Fetches it ahead of need. */
  fetch(): void;
}

export function lazy<P extends object>(load: () => Promise<ComponentType<P>>): Lazy<P> {
  const state = signal<{ Shown?: ComponentType<P>; hasFailed?: boolean }>({});
  const fetch = (): void => {
    importLater(load).then(
      (Shown) => (state.value = { Shown }),
      () => (state.value = { hasFailed: true }),
    );
  };
  const Part = (props: P): JSX.Element => {
    const { Shown, hasFailed } = state.value;
    useEffect(() => (Shown ? undefined : fetch()), []);
    if (Shown) return <Shown {...props} />;
    if (!hasFailed) return <p class="section quiet">{t("loading")}</p>;
    // A browser does not ask twice for a module that failed.
    return (
      <Notice tone="warn">
        {t("this-part-of-the")}{" "}
        <button class="link" onClick={() => location.reload()}>
          {t("try-again")}
        </button>
      </Notice>
    );
  };
  return Object.assign(Part, { fetch });
}
