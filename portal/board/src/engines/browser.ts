// Engines in this browser: each is loaded by its first search, shared by all, and freed when idle.

import { signal } from "@preact/signals";

import { t } from "../language/messages";
import type { Line } from "../wire";
import { EngineWorker, LITE_PROGRAM, type Program } from "./program";
import { type Outcome, type Query, ranked, type Watcher } from "./search";
import { readInfo } from "./uci";

const IDLE_MS = 60_000;
const LOAD_WITHIN_MS = 120_000;
const STOP_WITHIN_MS = 10_000;
/** How long a search may go on once another is waiting. */
const SLICE_MS = 5000;

export type BrowserState = "unused" | "loading" | "ready" | "failed";

const states = signal(new Map<Program, BrowserState>());

/** How the last start of an engine went. The default is the one that stands in for a hub. */
export const browserState = (program = LITE_PROGRAM): BrowserState => states.value.get(program) ?? "unused";

function setState(program: Program, state: BrowserState): void {
  states.value = new Map(states.peek()).set(program, state);
}

const fetched = new Set<Program>();

/** An engine comes from the hub, so it can stand in for a lost hub only if the browser's cache has it. */
export function keepInReserve(program = LITE_PROGRAM): void {
  if (fetched.has(program)) return;
  fetched.add(program);
  const downloads = [program.script, program.module].map(async (file) =>
    (await fetch(file, { priority: "low" })).blob(),
  );
  Promise.all(downloads).catch(() => fetched.delete(program));
}

/** One running engine. */
class Instance {
  private readonly worker: EngineWorker;
  private hear?: (text: string) => void;
  private fail?: () => void;
  private deadline?: number;
  private searching = false;

  constructor(private readonly program: Program) {
    if (states.peek().get(program) !== "ready") setState(program, "loading");
    this.worker = new EngineWorker(
      program,
      (line) => this.hear?.(line),
      () => this.fail?.(),
    );
  }

  async search(query: Query, { signal, onLines }: Watcher): Promise<Outcome> {
    const { dialect } = this.program;
    const options = Object.entries(dialect.options(query));
    const settings = options.map(([name, value]) => `setoption name ${name} value ${String(value)}`);
    await this.ask([...settings, "isready"], "readyok", LOAD_WITHIN_MS);
    setState(this.program, "ready");

    let lines: Line[] = [];
    if (signal.aborted) return { lines };
    const stop = (): void => this.stop();
    signal.addEventListener("abort", stop);
    this.searching = true;
    const reply = await this.ask(
      dialect.commands(query),
      "bestmove",
      (query.movetime ?? 0) + LOAD_WITHIN_MS,
      (text) => {
        const line = readInfo(text);
        if (!line || signal.aborted) return;
        lines = ranked(lines, line);
        onLines?.(lines);
      },
    );
    this.searching = false;
    signal.removeEventListener("abort", stop);
    return { best: /^bestmove ([a-h]\w+)/.exec(reply)?.[1], lines };
  }

  stop(): void {
    if (!this.searching) return;
    this.worker.send("stop");
    this.failAfter(STOP_WITHIN_MS);
  }

  end(): void {
    clearTimeout(this.deadline);
    this.worker.end();
  }

  /** Sends `commands`, and gives the line that starts with `reply`. */
  private ask(commands: string[], reply: string, withinMs: number, onOther?: (text: string) => void): Promise<string> {
    return new Promise<string>((resolve, reject) => {
      this.hear = (text) => (text.startsWith(reply) ? resolve(text) : onOther?.(text));
      this.fail = () => reject(new Error(t("the-engine-could-not")));
      this.failAfter(withinMs);
      for (const command of commands) this.worker.send(command);
    }).finally(() => clearTimeout(this.deadline));
  }

  private failAfter(ms: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.fail?.(), ms);
  }
}

const instances = new Map<Program, Instance>();
let queue: Promise<unknown> = Promise.resolve();
let unfinished = 0;
let timer: number | undefined;

/** Searches run one at a time, in the order asked. */
export function searchInBrowser(program: Program, query: Query, watcher: Watcher): Promise<Outcome> {
  unfinished += 1;
  if (unfinished <= 2) watch();
  const outcome = queue.then(() => searchTwice(program, query, watcher));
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
  else if (unfinished > 1) timer = setTimeout(() => instances.forEach((instance) => instance.stop()), SLICE_MS);
}

function free(): void {
  instances.forEach((instance) => instance.end());
  instances.clear();
}

/** An instance that fails is replaced, and the search tried once more. */
async function searchTwice(program: Program, query: Query, watcher: Watcher): Promise<Outcome> {
  const attempt = async (): Promise<Outcome> => {
    watcher.signal.throwIfAborted();
    const instance = instances.get(program) ?? new Instance(program);
    instances.set(program, instance);
    const outcome = await instance.search(query, watcher).catch((error: unknown) => {
      free();
      setState(program, "failed");
      throw error;
    });
    watcher.signal.throwIfAborted();
    return outcome;
  };
  return attempt().catch(attempt);
}
