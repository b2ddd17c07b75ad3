// A tab's node: the socket, the workers and the timers around `node/tab`, which decides everything.

import { signal } from "@preact/signals";

import { EngineWorker, type Program } from "../engines/program";
import { t } from "../language/messages";
import { compile, instantiate, type Send } from "../wasm";
import { sentence } from "../words";

const RETRY_MS = 5000;

/** As in `node/tab/src/message.rs`. */
type PageEvent =
  | { type: "connected"; token: string; engine: string; name: string }
  | { type: "disconnected" }
  | { type: "lend"; cores: number; pause?: string }
  | { type: "frame"; text: string }
  | { type: "line"; slot: number; text: string }
  | { type: "crashed"; slot: number }
  | { type: "timeUp"; job: number };
type PageOrder =
  | { type: "frame"; text: string }
  | { type: "commands"; slot: number; lines: string[] }
  | { type: "wake"; job: number; ms: number }
  | { type: "status"; reason: string }
  | { type: "given"; nodes: number }
  | { type: "refused"; code: string; message: string };

/** What this page has given, over all its nodes. */
export const given = signal({ searches: 0, positions: 0 });

export class TabNode {
  /** How it stands with the pool, or why it has ended. */
  readonly status = signal(t("connecting"));
  readonly hasEnded = signal(false);
  private readonly workers = new Map<number, EngineWorker>();
  private readonly orders: PageOrder[] = [];
  private lending: PageEvent = { type: "lend", cores: 0 };
  private send?: Send;
  private socket?: WebSocket;
  private retry?: number;

  constructor(
    private readonly token: string,
    private readonly engine: { id: string; program: Program },
  ) {
    this.start().catch(() => this.end(t("the-engine-could-not")));
  }

  /** `pause` is for the hub, in English. */
  lend(cores: number, pause?: string): void {
    this.handle((this.lending = { type: "lend", cores, pause }));
  }

  /** The hub gives whatever was running to another node. */
  end(reason: string): void {
    if (this.hasEnded.peek()) return;
    this.send = undefined;
    clearTimeout(this.retry);
    this.socket?.close();
    this.workers.forEach((worker) => worker.end());
    [this.status.value, this.hasEnded.value] = [reason, true];
  }

  private async start(): Promise<void> {
    const hear = (text: string): unknown => this.orders.push(JSON.parse(text) as PageOrder);
    const [send, name] = await Promise.all([instantiate(await compile("tab"), hear), nameOf(this.engine.program)]);
    if (this.hasEnded.peek()) return;
    this.send = send;
    this.handle(this.lending);
    this.connect(name);
  }

  private connect(name: string): void {
    const socket = (this.socket = new WebSocket(`${location.origin.replace("http", "ws")}/link`));
    socket.onopen = () => this.handle({ type: "connected", token: this.token, engine: this.engine.id, name });
    socket.onmessage = ({ data }: MessageEvent<string>) => this.handle({ type: "frame", text: data });
    socket.onclose = () => {
      if (this.hasEnded.peek()) return;
      this.handle({ type: "disconnected" });
      this.status.value = t("the-hub-cannot-be");
      this.retry = setTimeout(() => this.connect(name), RETRY_MS * (0.5 + Math.random()));
    };
  }

  private handle(event: PageEvent): void {
    this.send?.(JSON.stringify(event));
    for (const order of this.orders.splice(0)) this.obey(order);
  }

  private obey(order: PageOrder): void {
    switch (order.type) {
      case "frame":
        return this.socket?.send(order.text);
      case "commands":
        return order.lines.forEach((line) => this.workerIn(order.slot).send(line));
      case "wake":
        return void setTimeout(() => this.handle({ type: "timeUp", job: order.job }), order.ms);
      case "status":
        return void (this.status.value = sentence(order.reason));
      case "given":
        return void (given.value = {
          searches: given.value.searches + 1,
          positions: given.value.positions + order.nodes,
        });
      case "refused":
        if (["unauthorized", "replaced"].includes(order.code)) this.end(t("another-tab-of-yours"));
        else if (order.code !== "unavailable") this.end(sentence(order.message));
    }
  }

  private workerIn(slot: number): EngineWorker {
    const crash = (): void => {
      worker.end();
      this.workers.delete(slot);
      this.handle({ type: "crashed", slot });
    };
    const hear = (text: string): void => this.handle({ type: "line", slot, text });
    const worker: EngineWorker = this.workers.get(slot) ?? new EngineWorker(this.engine.program, hear, crash);
    this.workers.set(slot, worker);
    return worker;
  }
}

function nameOf(program: Program): Promise<string> {
  return new Promise((resolve, reject) => {
    const hear = (line: string): void => {
      if (!line.startsWith("id name ")) return;
      worker.end();
      resolve(line.slice("id name ".length));
    };
    const worker = new EngineWorker(program, hear, reject);
    worker.send("uci");
  });
}
