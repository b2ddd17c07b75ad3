// The hub's jobs and library: by the link in the address if there is one, and otherwise by token.

import { download } from "../device/share";
import { Unreachable } from "../hub/api";
import { token } from "../hub/token";
import { t } from "../language/messages";
import { fieldOf } from "../route";
import { sentence } from "../words";
import { checkedKey } from "./key";

const ANSWER_WITHIN_MS = 30_000;
/** A file may be large, and a phone's line slow. */
const TRANSFER_WITHIN_MS = 20 * 60_000;

/** The longest name or search that the hub takes. */
export const MAX_TEXT_CHARACTERS = 100;

type Query = Record<string, string | number | boolean | undefined>;

interface Call {
  method?: "POST" | "PUT" | "DELETE";
  /** Empty fields are left out. */
  query?: Query;
  /** A file is sent as it is, and anything else as JSON. */
  body?: object;
  idempotencyKey?: string;
}

/** The hub's own reason for refusing. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Whether asking again later may succeed. */
export const isPassing = (error: unknown): boolean =>
  error instanceof Unreachable || (error instanceof Refused && (error.status === 429 || error.status >= 500));

function unreachable(): never {
  throw new Unreachable();
}

async function send(path: string[], { method, query, body, idempotencyKey }: Call, ms: number): Promise<Response> {
  const link = fieldOf("link");
  const fields = Object.entries<Query[string]>({ ...query, link }).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  const address = `/api/v1/${path.map(checkedKey).join("/")}?${new URLSearchParams(fields).toString()}`;
  const headers: Record<string, string> = {};
  // A header is bytes, and a shared secret may be any text.
  if (token.value && !link)
    headers.authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(token.value))}`;
  if (idempotencyKey) headers["idempotency-key"] = idempotencyKey;
  if (body) headers["content-type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  const content = body instanceof Blob ? body : body && JSON.stringify(body);

  const request = { method, headers, body: content, signal: AbortSignal.timeout(ms) };
  const response = await fetch(address, request).catch(unreachable);
  if (response.ok) return response;
  const answer: unknown = await response.json().catch(() => undefined);
  if (typeof answer === "object" && answer !== null && "error" in answer) {
    throw new Refused(sentence(String(answer.error)), response.status);
  }
  if (response.status === 413) throw new Refused(t("a-proxy-in-front"), 413);
  throw response.status === 429 ? new Refused(t("too-many-requests-wait"), 429) : new Unreachable();
}

/** `path` is what follows `/api/v1`. Throws `Refused` or `Unreachable`. */
export async function call<T>(path: string[], options: Call = {}): Promise<T> {
  const response = await send(path, options, options.body instanceof Blob ? TRANSFER_WITHIN_MS : ANSWER_WITHIN_MS);
  return (response.status === 204 ? undefined : await response.json().catch(unreachable)) as T;
}

/** Saves the answer as a file, if all of it arrives. */
export async function save(name: string, path: string[], query?: Query): Promise<void> {
  const response = await send(path, { query }, TRANSFER_WITHIN_MS);
  const file = await response.blob().catch(unreachable);
  download(name, file.type, file);
}

export async function textOf(path: string[], query?: Query): Promise<string> {
  return (await send(path, { query }, TRANSFER_WITHIN_MS)).text().catch(unreachable);
}
