// A UCI engine in a Web Worker.

export interface Program {
  script: URL;
  /** What it loads besides. */
  module: URL;
  /** Without it, a search is stopped by ending the worker. */
  hearsStop: boolean;
}

function bundled(name: string, hearsStop: boolean): Program {
  const address = (extension: string): URL => new URL(`${name}.${extension}`, import.meta.url);
  return { script: address("js"), module: address("wasm"), hearsStop };
}

export const LITE_PROGRAM = bundled("stockfish", true);
/** Only in a build with WebAssembly. */
export const NATIVE_PROGRAM = bundled("engine", false);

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
    if (command.startsWith("setoption ")) this.options.set(command.replace(/ value .*/, ""), command);
    if (command.startsWith("go")) this.best = "0000";
    this.worker.postMessage(command);
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }

  private spawn(): Worker {
    const worker = new Worker(this.program.script, { type: this.program.hearsStop ? "classic" : "module" });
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
