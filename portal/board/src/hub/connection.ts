// The connection that searches and reviews share, and what the hub has said about this token.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { t } from "../language/messages";
import type { Budget, ClientMessage, Denial, ErrorMessage, ServerMessage, Welcome } from "../wire";
import { sentence } from "../words";
import { Socket } from "./socket";
import { token } from "./token";

const ASK_AGAIN_MS = 5000;
/** More than the hub remembers for a socket. */
const MAX_WATCHED = 256;
/** The denials that pass by themselves. */
const PASSING: Denial[] = ["node_offline", "no_capacity", "budget_exhausted"];

export const link = signal<"connecting" | "open" | "lost">("connecting");
/** Whether the hub is late with an answer, though the link is not yet given up. */
export const isSilent = signal(false);
/** Undefined unless the link is open. */
export const welcome = signal<Welcome | undefined>(undefined);
export const budget = signal<Budget | undefined>(undefined);
export const denial = computed(() => welcome.value?.analysisDenied);

/** The hub's answer that it will not do something. */
export class Refusal extends Error {
  readonly code;

  constructor({ code, message }: ErrorMessage) {
    super(sentence(message));
    this.code = code;
  }
}

/** Whether the hub forbids analysis, as it does to a seated player. No other engine should step in. */
export const isForbidden = (error: unknown): boolean => error instanceof Refusal && error.code === "forbidden";

/** A request that has not ended. */
interface Exchange {
  hear(message: ServerMessage): void;
  fail(error: Error): void;
}

const exchanges = new Set<Exchange>();
/** By the id of a search or review, oldest first. */
const watched = new Map<number, () => void>();
let socket: Socket | undefined;
let probe: Socket | undefined;
let lastId = 0;

export const nextId = (): number => ++lastId;
const send = (message: ClientMessage): void => socket?.send(message);

/**
 * Sends `request` and shows `hear` every message until that gives a result or an error. When
 * `signal` aborts, `cancel` is sent and the promise is rejected.
 */
export function exchange<T>(
  request: ClientMessage,
  cancel: ClientMessage,
  signal: AbortSignal,
  hear: (message: ServerMessage) => T | ErrorMessage | undefined,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const waiting: Exchange = {
      hear(message) {
        const end = hear(message);
        if (end === undefined) return;
        if (isError(end)) waiting.fail(refused(end));
        else if (exchanges.delete(waiting)) resolve(end);
      },
      fail(error) {
        exchanges.delete(waiting);
        reject(error);
      },
    };
    if (link.peek() !== "open") throw new Error(t("the-hub-cannot-be-reached"));
    signal.throwIfAborted();
    signal.addEventListener("abort", () => {
      if (exchanges.has(waiting)) send(cancel);
      waiting.fail(new Error(t("cancelled")));
    });
    exchanges.add(waiting);
    send(request);
  });
}

/** Calls `react` if the hub takes back the result of this search or review. */
export function whenWithdrawn(id: number, react: () => void): void {
  watched.set(id, react);
  const [oldest = id] = watched.keys();
  if (watched.size > MAX_WATCHED) watched.delete(oldest);
}

const isError = (end: unknown): end is ErrorMessage => typeof end === "object" && end !== null && "code" in end;

/** A refusal may mean that a node has gone or a budget is spent, which a fresh welcome tells. */
function refused(error: ErrorMessage): Refusal {
  askAgain();
  return new Refusal(error);
}

/** Gets a fresh welcome on a socket of its own, so that nothing in progress is disturbed. */
function askAgain(): void {
  const end = (): void => {
    probe?.close();
    probe = undefined;
  };
  probe ??= new Socket({
    token: () => token.peek(),
    hear(message) {
      end();
      if (message.type === "welcome" && link.peek() === "open") greet(message);
    },
    lost: end,
  });
}

function greet(message: Welcome): void {
  batch(() => {
    link.value = "open";
    welcome.value = message;
    budget.value = message.budget;
  });
}

function hear(message: ServerMessage): void {
  isSilent.value = false;
  if (message.type === "welcome") greet(message);
  else if (message.type === "withdrawn") watched.get(message.searchId)?.();
  else if (message.type === "review.withdrawn") watched.get(message.reviewId)?.();
  else if ("budget" in message) budget.value = message.budget;
  for (const waiting of exchanges) waiting.hear(message);
}

function drop(state: "connecting" | "lost"): void {
  batch(() => {
    link.value = state;
    isSilent.value = false;
    welcome.value = undefined;
  });
  for (const waiting of exchanges) waiting.fail(new Error(t("the-connection-to-the")));
}

/** Connects, and again whenever the token changes. */
export function connect(): void {
  effect(() => {
    const given = token.value;
    untracked(() => drop("connecting"));
    socket = new Socket({
      token: () => given,
      isWaiting: () => exchanges.size > 0,
      hear,
      silent: () => (isSilent.value = true),
      lost: () => drop("lost"),
    });
    return () => socket?.close();
  });
  effect(() => {
    if (!denial.value || !PASSING.includes(denial.value)) return undefined;
    const timer = setInterval(askAgain, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  });
}
