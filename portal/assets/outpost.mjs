// A client of an Outpost hub's HTTP API, for browsers and Node.js. It has no dependencies.
// `openapi.json`, beside this file on the hub, describes every field.

/**
 * @typedef {{ cp: number } | { mate: number }} Score For the side to move.
 * @typedef {{ depth: number, multipv: number, score: Score, pv: string[], san: string[] }} Line
 * @typedef {{ fen: string, bestMove: string | null, san: string | null, score: Score | null, lines: Line[] }} Analysis
 * @typedef {{ id: string, kind: string, state: string, done: number, total: number, note: string | null }} Job
 * @typedef {Record<string, string | number | boolean | undefined>} Query
 */

const POLL_MS = 1000;

/** The hub's refusal. `field` names the value at fault, if one is. */
export class OutpostError extends Error {
  /**
   * @param {number} status
   * @param {{ error: string, field?: string | null }} refusal
   */
  constructor(status, { error, field }) {
    super(error);
    this.name = "OutpostError";
    this.status = status;
    this.field = field ?? null;
  }
}

export class Outpost {
  #api;
  #token;

  /** @param {{ hub?: string, token?: string }} options `hub` is the one that served this file, if left out. */
  constructor({ hub = import.meta.url, token } = {}) {
    this.#api = new URL("/api/v1", hub);
    if (!this.#api.protocol.startsWith("http")) throw new TypeError("`hub` must be an http or https address");
    this.#token = token;
  }

  /**
   * Searches a position. `onLines` gets each deeper set of lines, and aborting `signal` ends the search.
   *
   * @param {{ fen?: string, moves?: string[], engine?: string, depth?: number, nodes?: number,
   *   movetime?: number, multipv?: number, verify?: boolean }} search
   * @param {{ onLines?: (lines: Line[]) => void, onQueued?: (position: number) => void, signal?: AbortSignal }} options
   * @returns {Promise<Analysis>}
   */
  async analyse(search = {}, { onLines, onQueued, signal } = {}) {
    const headers = { Accept: "text/event-stream", "Content-Type": "application/json" };
    const response = await this.request("POST", "/analyse", { body: JSON.stringify(search), headers, signal });
    let event = "";
    for await (const line of linesOf(response)) {
      signal?.throwIfAborted();
      if (line.startsWith("event: ")) event = line.slice("event: ".length);
      if (!line.startsWith("data: ")) continue;
      const data = parse(line.slice("data: ".length));
      if (event === "queued") onQueued?.(/** @type {{ position: number }} */ (data).position);
      if (event === "lines") onLines?.(/** @type {Line[]} */ (data));
      if (event === "result") return /** @type {Analysis} */ (data);
      if (event === "error") {
        const refusal = /** @type {{ status: number, error: string }} */ (data);
        throw new OutpostError(refusal.status, refusal);
      }
    }
    throw new Error("the connection to the hub ended before the search did");
  }

  /**
   * Hands the hub a file to work through. Repeating an `idempotencyKey` makes no second job.
   *
   * @param {BodyInit} file Text, a `File` or bytes; it may be compressed.
   * @param {{ kind: string, engine?: string, nodes?: number, depth?: number, name?: string }} query
   * @param {{ idempotencyKey?: string, signal?: AbortSignal }} options
   */
  async createJob(file, query, { idempotencyKey, signal } = {}) {
    const headers = idempotencyKey ? { "Idempotency-Key": idempotencyKey } : undefined;
    return jobOf(await this.request("POST", "/jobs", { query, body: file, headers, signal }));
  }

  /** The token's jobs, and those shared with its group. */
  async jobs() {
    return /** @type {Job[]} */ (parse(await (await this.request("GET", "/jobs")).text()));
  }

  /** @param {string} id */
  async job(id) {
    return jobOf(await this.request("GET", jobPath(id)));
  }

  /**
   * Gives the job once it is neither queued nor running. It outlasts a restart of the hub.
   *
   * @param {string} id
   * @param {{ onProgress?: (job: Job) => void, signal?: AbortSignal }} options
   */
  async waitForJob(id, { onProgress, signal } = {}) {
    const ask = async () => jobOf(await this.request("GET", jobPath(id), { signal }));
    let job = await ask();
    while (job.state === "queued" || job.state === "running") {
      onProgress?.(job);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      try {
        job = await ask();
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof OutpostError && error.status < 500 && error.status !== 429) throw error;
      }
    }
    return job;
  }

  /**
   * Each game or position that the job has finished so far.
   *
   * @param {string} id
   */
  async *results(id) {
    for await (const line of linesOf(await this.request("GET", `${jobPath(id)}/result`))) yield parse(line);
  }

  /** @param {string} id */
  async pauseJob(id) {
    return jobOf(await this.request("POST", `${jobPath(id)}/pause`));
  }

  /** @param {string} id */
  async resumeJob(id) {
    return jobOf(await this.request("POST", `${jobPath(id)}/resume`));
  }

  /** @param {string} id */
  async cancelJob(id) {
    return jobOf(await this.request("POST", `${jobPath(id)}/cancel`));
  }

  /** @param {string} id */
  async deleteJob(id) {
    await this.request("DELETE", jobPath(id));
  }

  /**
   * Calls any route under `/api/v1`, and throws an `OutpostError` if it is refused.
   *
   * @param {string} method
   * @param {string} path
   * @param {{ query?: Query, body?: BodyInit, headers?: HeadersInit, signal?: AbortSignal }} options
   */
  async request(method, path, { query = {}, body, headers, signal } = {}) {
    const url = new URL(this.#api.href + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    headers = new Headers(headers);
    if (this.#token) headers.set("Authorization", `Bearer ${this.#token}`);
    const response = await fetch(url, { method, body, headers, signal, credentials: "omit" });
    if (response.ok) return response;
    // A proxy's refusal is not JSON.
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    const refusal = isJson ? parse(await response.text()) : { error: `the hub answered ${response.status}` };
    throw new OutpostError(response.status, /** @type {{ error: string }} */ (refusal));
  }
}

/** @type {(text: string) => unknown} */
const parse = JSON.parse;

/** @param {string} id */
function jobPath(id) {
  return `/jobs/${encodeURIComponent(id)}`;
}

/** @param {Response} response */
async function jobOf(response) {
  return /** @type {Job} */ (parse(await response.text()));
}

/**
 * The lines of a body as they arrive. Leaving the loop closes the connection.
 *
 * @param {Response} response
 */
async function* linesOf({ body }) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    // A stream that has failed cannot be cancelled, and `read` has already said why.
    await reader.cancel().catch(() => undefined);
  }
}
