// A socket to the hub that greets it, notices when it has gone quiet, and comes back.

import type { ClientMessage, ServerMessage } from "../wire";

const PING_EVERY_MS = 20_000;
const ANSWER_WITHIN_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 15_000;

export interface Listener {
  /** Asked at each connection. */
  token(): string;
  /** The first of each connection is its `welcome`. */
  hear(message: ServerMessage): void;
  lost(): void;
}

export class Socket {
  private current?: WebSocket;
  private retryMs = FIRST_RETRY_MS;
  /** The next ping or retry. */
  private next?: number;
  /** When an answer is overdue. */
  private deadline?: number;
  private readonly closed = new AbortController();

  constructor(private readonly listener: Listener) {
    const options = { signal: this.closed.signal };
    addEventListener("online", () => this.check(), options);
    document.addEventListener("visibilitychange", () => (document.hidden ? undefined : this.check()), options);
    this.connect();
  }

  /** What is sent with no connection is dropped; `lost` has said so, or will. */
  send(message: ClientMessage): void {
    if (this.current?.readyState === WebSocket.OPEN) this.current.send(JSON.stringify(message));
  }

  close(): void {
    this.closed.abort();
    this.hangUp();
  }

  private connect(): void {
    this.hangUp();
    const socket = (this.current = new WebSocket(`${location.origin.replace("http", "ws")}/ws`));
    const token = this.listener.token() || undefined;
    socket.onopen = () =>
      this.send({ type: "hello", protocolVersion: 1, extensions: 1, client: { name: "outpost-board" }, token });
    socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data) as ServerMessage);
    socket.onclose = () => this.retry();
    this.expectAnswer();
  }

  private receive(message: ServerMessage): void {
    if (message.type === "welcome") this.retryMs = FIRST_RETRY_MS;
    this.wait(PING_EVERY_MS);
    this.listener.hear(message);
  }

  /** A socket that slept through its own death still looks open, so it is made to answer. */
  private check(): void {
    if (!this.current) return this.connect();
    this.send({ type: "ping" });
    this.expectAnswer();
  }

  private expectAnswer(): void {
    this.deadline ??= setTimeout(() => this.retry(), ANSWER_WITHIN_MS);
  }

  private retry(): void {
    this.hangUp();
    this.wait(this.retryMs * (0.5 + Math.random() / 2));
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    this.listener.lost();
  }

  private wait(ms: number): void {
    this.clearTimers();
    this.next = setTimeout(() => this.check(), ms);
  }

  private clearTimers(): void {
    clearTimeout(this.next);
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }

  private hangUp(): void {
    this.clearTimers();
    if (this.current) Object.assign(this.current, { onopen: null, onmessage: null, onclose: null }).close();
    this.current = undefined;
  }
}
