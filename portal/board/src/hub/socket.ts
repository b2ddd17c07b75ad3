// A socket to the hub that greets it, notices when it has gone quiet, and comes back.

import type { ClientMessage, ServerMessage } from "../wire";

const IDLE_PING_MS = 20_000;
const WAITING_PING_MS = 3000;
/** Not every request has an answer, so one that has had none for this long is followed by a ping. */
const ANSWER_WITHIN_MS = 1000;
/** A hub that leaves a ping unanswered this long is reported as silent. */
const PONG_WITHIN_MS = 1500;
/** How much longer it then has, before the connection is replaced. */
const GRACE_MS = { greeted: 3500, connecting: 7500 };
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 15_000;

export interface Listener {
  /** Asked at each connection. */
  token(): string;
  /** Whether something is expected from the hub, so that its silence must be noticed soon. */
  isWaiting?(): boolean;
  /** The hub is late. A message or `lost` follows. */
  silent?(): void;
  /** The first of each connection is its `welcome`. */
  hear(message: ServerMessage): void;
  lost(): void;
}

export class Socket {
  private current?: WebSocket;
  private retryMs = FIRST_RETRY_MS;
  private isGreeted = false;
  /** The next ping or retry. */
  private next?: number;
  /** The next step that the hub's silence brings. Each sets the next, so a stalled page skips none. */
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
    if (this.transmit(message)) this.deadline ??= setTimeout(() => this.ping(), ANSWER_WITHIN_MS);
  }

  close(): void {
    this.closed.abort();
    this.hangUp();
  }

  private transmit(message: ClientMessage): boolean {
    if (this.current?.readyState !== WebSocket.OPEN) return false;
    this.current.send(JSON.stringify(message));
    return true;
  }

  private connect(): void {
    this.hangUp();
    const socket = (this.current = new WebSocket(`${location.origin.replace("http", "ws")}/ws`));
    const token = this.listener.token() || undefined;
    socket.onopen = () =>
      this.send({ type: "hello", protocolVersion: 1, extensions: 1, client: { name: "outpost-board" }, token });
    socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data) as ServerMessage);
    socket.onclose = () => this.retry();
    this.deadline = setTimeout(() => this.ping(), ANSWER_WITHIN_MS);
  }

  private receive(message: ServerMessage): void {
    if (message.type === "welcome") [this.isGreeted, this.retryMs] = [true, FIRST_RETRY_MS];
    this.clearTimers();
    this.listener.hear(message);
    if (this.current)
      this.next = setTimeout(() => this.check(), this.listener.isWaiting?.() ? WAITING_PING_MS : IDLE_PING_MS);
  }

  /** A socket that slept through its own death still looks open, so it is made to answer. */
  private check(): void {
    if (!this.current) this.connect();
    else if (this.deadline === undefined) this.ping();
  }

  private ping(): void {
    if (this.isGreeted) this.transmit({ type: "ping" });
    this.deadline = setTimeout(() => {
      this.deadline = setTimeout(() => this.retry(), this.isGreeted ? GRACE_MS.greeted : GRACE_MS.connecting);
      this.listener.silent?.();
    }, PONG_WITHIN_MS);
  }

  private retry(): void {
    this.hangUp();
    this.next = setTimeout(() => this.check(), this.retryMs * (0.5 + Math.random() / 2));
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    this.listener.lost();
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
    this.isGreeted = false;
  }
}
