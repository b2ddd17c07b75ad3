// Stockfish in a Web Worker: loaded by the first search, shared by all, and freed when idle.

import { signal } from "@preact/signals";

import type { Line } from "../wire";
import { type Outcome, type Query, ranked, type Watcher } from "./search";
import { commandsFor, optionsFor, readInfo } from "./uci";

const IDLE_MS = 60_000;
const LOAD_WITHIN_MS = 120_000;
const STOP_WITHIN_MS = 10_000;
/** How long a search may go on once another is waiting. */
const SLICE_MS = 5000;

const fileAddress = (extension: string): URL => new URL(`stockfish.${extension}`, import.meta.url);

export type BrowserState = "unused" | "loading" | "ready" | "failed";

/** How the last start of Stockfish went. */
export const browserState = signal<BrowserState>("unused");
let fetched = false;

/** Stockfish comes from the hub, so it can stand in for a lost hub only if the browser's cache has it. */
export function keepInReserve(): void {
  if (fetched) return;
  fetched = true;
  const downloads = ["js", "wasm"].map(async (extension) =>
    (await fetch(fileAddress(extension), { priority: "low" })).blob(),
  );
  Promise.all(downloads).catch(() => (fetched = false));
}

/** One running Stockfish. */
class Instance {
  private readonly worker = new Worker(fileAddress("js"));
  private readonly options = new Map<string, unknown>();
  private hear?: (text: string) => void;
  private fail?: () => void;
  private deadline?: number;
  private searching = false;

  constructor() {
    if (browserState.peek() !== "ready") browserState.value = "loading";
    this.worker.onmessage = (event: MessageEvent<string>) => this.hear?.(event.data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail?.();
    };
  }

  async search(query: Query, { signal, onLines }: Watcher): Promise<Outcome> {
    const changed = Object.entries(optionsFor(query)).filter(([name, value]) => this.options.get(name) !== value);
    for (const [name, value] of changed) this.options.set(name, value);
    const settings = changed.map(([name, value]) => `setoption name ${name} value ${String(value)}`);
    await this.ask([...settings, "isready"], "readyok", LOAD_WITHIN_MS);
    browserState.value = "ready";

    let lines: Line[] = [];
    if (signal.aborted) return { lines };
    const stop = (): void => this.stop();
    signal.addEventListener("abort", stop);
    this.searching = true;
    const reply = await this.ask(commandsFor(query), "bestmove", (query.movetime ?? 0) + LOAD_WITHIN_MS, (text) => {
      const line = readInfo(text);
      if (!line || signal.aborted) return;
      lines = ranked(lines, line);
      onLines?.(lines);
    });
    this.searching = false;
    signal.removeEventListener("abort", stop);
    return { best: /^bestmove ([a-h]\w+)/.exec(reply)?.[1], lines };
  }

  stop(): void {
    if (!this.searching) return;
    this.worker.postMessage("stop");
    this.failAfter(STOP_WITHIN_MS);
  }

  end(): void {
    clearTimeout(this.deadline);
    this.worker.terminate();
  }

  /** Sends `commands`, and gives the line that starts with `reply`. */
  private ask(commands: string[], reply: string, withinMs: number, onOther?: (text: string) => void): Promise<string> {
    return new Promise<string>((resolve, reject) => {
      this.hear = (text) => (text.startsWith(reply) ? resolve(text) : onOther?.(text));
      this.fail = () => reject(new Error("Stockfish could not be loaded or run in this browser."));
      this.failAfter(withinMs);
      for (const command of commands) this.worker.postMessage(command);
    }).finally(() => clearTimeout(this.deadline));
  }

  private failAfter(ms: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.fail?.(), ms);
  }
}

let instance: Instance | undefined;
let queue: Promise<unknown> = Promise.resolve();
let unfinished = 0;
let timer: number | undefined;

/** Searches run one at a time, in the order asked. */
export function searchInBrowser(query: Query, watcher: Watcher): Promise<Outcome> {
  unfinished += 1;
  if (unfinished <= 2) watch();
  const outcome = queue.then(() => searchTwice(query, watcher));
  queue = Promise.allSettled([outcome]).then(() => {
    unfinished -= 1;
    watch();
  });
  return outcome;
}

/** Arranges to free an idle instance, or to cut short a search that holds up another. */
function watch(): void {
  clearTimeout(timer);
  if (unfinished === 0) timer = setTimeout(free, IDLE_MS);
  else if (unfinished > 1) timer = setTimeout(() => instance?.stop(), SLICE_MS);
}

function free(): void {
  instance?.end();
  instance = undefined;
}

/** An instance that fails is replaced, and the search tried once more. */
async function searchTwice(query: Query, watcher: Watcher): Promise<Outcome> {
  const attempt = async (): Promise<Outcome> => {
    watcher.signal.throwIfAborted();
    const outcome = await (instance ??= new Instance()).search(query, watcher).catch((error: unknown) => {
      free();
      browserState.value = "failed";
      throw error;
    });
    watcher.signal.throwIfAborted();
    return outcome;
  };
  return attempt().catch(attempt);
}
