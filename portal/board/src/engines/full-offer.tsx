// Offers the full Stockfish, and says its size before anything is fetched.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { t } from "../language/messages";
import { causeOf } from "../words";
import { downloadFullStockfish, downloadSize, fullProgram, removeFullStockfish } from "./full";

/** It outlives the dialog that shows it. */
const offer = signal<{ size?: number; received?: number; download?: AbortController; fault?: string }>({});

const report = (error: unknown): unknown => (offer.value = { fault: causeOf(error) });

function begin(size: number): void {
  const download = new AbortController();
  const show = (received: number): unknown => download.signal.aborted || (offer.value = { size, received, download });
  show(0);
  downloadFullStockfish(download.signal, show).then(
    () => (offer.value = {}),
    (error: unknown) => download.signal.aborted || report(error),
  );
}

function cancel(): void {
  offer.value.download?.abort();
  offer.value = {};
}

export function FullStockfishOffer(): JSX.Element {
  const { size, received, fault } = offer.value;
  if (fullProgram.value) {
    return (
      <div class="row wrap">
        <button onClick={() => void removeFullStockfish()}>{t("remove-the-full-stockfish")}</button>
      </div>
    );
  }
  if (size === undefined) {
    return (
      <div class="row wrap">
        <button onClick={() => void downloadSize().then((size) => (offer.value = { size }), report)}>
          {t("get-the-full-stockfish")}
        </button>
        {fault && <p role="alert">{fault}</p>}
      </div>
    );
  }
  const megabytes = Math.round(size / 1e6);
  return (
    <>
      <p role="status">{t("it-is-a-download", { megabytes })}</p>
      <div class="row wrap">
        {received === undefined ? (
          <button class="primary" onClick={() => begin(size)}>
            {t("download")}
          </button>
        ) : (
          <progress class="grow" aria-label={t("download")} value={received} max={size} />
        )}
        <button onClick={cancel}>{t("cancel")}</button>
      </div>
    </>
  );
}
