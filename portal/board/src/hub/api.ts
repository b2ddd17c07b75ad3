// The hub's JSON routes, which need no token.

import { t } from "../language/messages";
import { sentence } from "../words";

const ANSWER_WITHIN_MS = 15_000;

/** No answer came from the hub itself. */
export class Unreachable extends Error {
  constructor() {
    super(t("the-hub-cannot-be-reached"));
  }
}

/** Gets `path`, or posts `body` to it. Throws `Unreachable`, or the hub's reason for refusing. */
export async function ask<T>(path: string, body?: object): Promise<T> {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { ...post, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);
  if (typeof answer === "object" && answer !== null) {
    if (response?.ok) return answer as T;
    if ("error" in answer) throw new Error(sentence(String(answer.error)));
  }
  throw response?.status === 429 ? new Error(t("too-many-requests-wait")) : new Unreachable();
}
