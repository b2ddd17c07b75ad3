// Runs `engine/solvers` in a worker, from what was fetched as the page loaded.

import { t } from "../language/messages";
import { compile } from "../wasm";
import { sentence } from "../words";

/** Resolves to the way to solve, once nothing more needs fetching. */
export async function loadSolver(): Promise<(kind: string, text: string, signal: AbortSignal) => Promise<unknown>> {
  const [module, source] = await Promise.all([compile("solvers"), fetch(new URL("solver.js", import.meta.url))]);
  const script = URL.createObjectURL(await source.blob());
  return (kind, text, signal) => {
    const worker = new Worker(script, { type: "module" });
    return new Promise((resolve, reject) => {
      signal.onabort = () => reject(new Error(t("cancelled")));
      worker.onerror = () => reject(new Error(t("the-solver-could-not")));
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        const { answer, error } = JSON.parse(data) as { answer?: unknown; error?: string };
        if (error) reject(new Error(sentence(error)));
        else resolve(answer);
      };
      worker.postMessage({ module, request: JSON.stringify({ kind, text }) });
    }).finally(() => worker.terminate());
  };
}
