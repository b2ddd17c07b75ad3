// The full Stockfish, which the browser keeps once its user has agreed to the download.

import { signal } from "@preact/signals";

import { t } from "../language/messages";
import { type Program, STOCKFISH } from "./program";

const CACHE = "stockfish-19";
const SCRIPT = "/download/browser/stockfish-19-single.js";
const MODULE = "/download/browser/stockfish-19-single.wasm";

/** None unless this device has it. */
export const fullProgram = signal<Program | undefined>(undefined);

export async function findFullStockfish(): Promise<void> {
  const kept = isSecureContext ? await caches.match(MODULE, { cacheName: CACHE }).catch(() => undefined) : undefined;
  if (!kept) return;
  // Its script reads the module's address from its own fragment.
  const module = new URL(URL.createObjectURL(await kept.blob()));
  const script = new URL(`${SCRIPT}#${encodeURIComponent(module.href)}`, location.href);
  fullProgram.value = { ...STOCKFISH, script, module };
}

async function ask(options: RequestInit): Promise<Response> {
  if (!isSecureContext) throw new Error(t("a-browser-keeps-so"));
  const response = await fetch(MODULE, { ...options, cache: "no-store" }).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === 404) throw new Error(t("this-hub-does-not"));
  throw new Error(response?.status === 429 ? t("too-many-requests-wait") : t("the-hub-cannot-be-reached"));
}

/** In bytes. */
export const downloadSize = async (): Promise<number> =>
  Number((await ask({ method: "HEAD" })).headers.get("content-length"));

export async function downloadFullStockfish(signal: AbortSignal, onBytes: (total: number) => void): Promise<void> {
  let total = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      onBytes((total += chunk.length));
      stream.enqueue(chunk);
    },
  });
  const { body, headers } = await ask({ signal });
  await (await caches.open(CACHE)).put(MODULE, new Response(body?.pipeThrough(counter), { headers })).catch(() => {
    throw new Error(t("the-download-broke-off"));
  });
  await findFullStockfish();
}

export async function removeFullStockfish(): Promise<void> {
  await caches.delete(CACHE);
  fullProgram.value = undefined;
}
