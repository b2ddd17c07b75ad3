// A UCI engine in a Web Worker.

import { type Dialect, NATIVE_UCI, STOCKFISH_UCI } from "./uci";

interface Family {
  workerType: WorkerType;
  dialect: Dialect;
  /** Without it, a search is stopped by ending the worker. */
  hearsStop: boolean;
}

export interface Program extends Family {
  script: URL;
  /** What it loads besides. */
  module: URL;
}

export const STOCKFISH: Family = { workerType: "classic", dialect: STOCKFISH_UCI, hearsStop: true };
const OUTPOST: Family = { workerType: "module", dialect: NATIVE_UCI, hearsStop: false };

function bundled(name: string, family: Family): Program {
  const address = (extension: string): URL => new URL(`${name}.${extension}`, import.meta.url);
  return { ...family, script: address("js"), module: address("wasm") };
}

export const LITE_PROGRAM = bundled("stockfish", STOCKFISH);
/** Only in a build with WebAssembly. */
export const NATIVE_PROGRAM = bundled("engine", OUTPOST);

export class EngineWorker {
  private worker: Worker;
  /** The last `setoption` of each name, for the next worker. */
  private readonly options = new Map<string, string>();
  /** What `bestmove` would say now; none unless it searches. */
  private best?: string;

  constructor(
    private readonly program: Program,
    private readonly hear: (line: string) => void,
    private readonly fail: () => void,
  ) {
    this.worker = this.spawn();
  }

  send(command: string): void {
    if (command === "stop" && !this.program.hearsStop) return this.interrupt();
    const option = /^setoption name (.*?) value /.exec(command)?.[1];
    // Setting `Hash` again would empty the table.
    if (option && this.options.get(option) === command) return;
    if (option) this.options.set(option, command);
    if (command.startsWith("go")) this.best = "0000";
    this.worker.postMessage(command);
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }

  private spawn(): Worker {
    const worker = new Worker(this.program.script, { type: this.program.workerType });
    worker.onmessage = ({ data }: MessageEvent<string>) => this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail();
    };
    for (const command of this.options.values()) worker.postMessage(command);
    return worker;
  }

  private receive(line: string): void {
    if (line.startsWith("bestmove")) this.best = undefined;
    else this.best &&= / multipv 1 .* pv (\w+)/.exec(line)?.[1] ?? this.best;
    this.hear(line);
  }

  private interrupt(): void {
    const { best } = this;
    if (!best) return;
    this.end();
    this.worker = this.spawn();
    queueMicrotask(() => this.receive(`bestmove ${best}`));
    this.best = undefined;
  }
}
