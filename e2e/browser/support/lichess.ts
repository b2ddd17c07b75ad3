// A stand-in for Lichess's OAuth2 endpoints on loopback, as strict as the real ones.

import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";

import { cleanUp } from "./cleanup.ts";

interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

interface Grant {
  request: URLSearchParams;
  username: string;
}

const CONSENT = `<!DOCTYPE html><title>Lichess</title><link rel="icon" href="data:,">
  <form method="post"><label>Username <input name="username"></label>
  <button>Authorize</button><button name="cancel">Cancel</button></form>`;

const random = (): string => randomBytes(16).toString("hex");

const json = (status: number, body: object): Reply => ({
  status,
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

export class Lichess {
  address = "";
  /** What was asked of the API, with the status of each answer. */
  readonly calls: string[] = [];
  /** The `redirect_uri` of every authorization and of every exchange. */
  readonly callbacks: (string | null)[] = [];
  /** Tokens that have not been revoked, and whose they are. */
  readonly tokens = new Map<string, string>();
  private readonly grants = new Map<string, Grant>();

  static async start(test: TestContext): Promise<Lichess> {
    const lichess = new Lichess();
    const server = createServer((request, response) => {
      void lichess.answer(request).then(({ status, headers, body }) => {
        if (request.url?.startsWith("/api/")) lichess.calls.push(`${request.method} ${request.url} ${status}`);
        response.writeHead(status, headers).end(body);
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    cleanUp(test, () => server.close().closeAllConnections());
    lichess.address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return lichess;
  }

  private async answer(request: IncomingMessage): Promise<Reply> {
    const url = new URL(request.url ?? "", this.address);
    const form = new URLSearchParams(await text(request));
    const bearer = request.headers.authorization?.replace("Bearer ", "") ?? "";
    const username = this.tokens.get(bearer);
    switch (`${request.method} ${url.pathname}`) {
      case "GET /oauth":
        return { status: 200, headers: { "content-type": "text/html" }, body: CONSENT };
      case "POST /oauth":
        return this.authorize(url.searchParams, form);
      case "POST /api/token":
        return this.exchange(form);
      case "GET /api/account":
        return username ? json(200, { id: username.toLowerCase(), username }) : json(401, { error: "No such token" });
      case "DELETE /api/token":
        return { status: this.tokens.delete(bearer) ? 204 : 401 };
      default:
        return { status: 404 };
    }
  }

  private authorize(request: URLSearchParams, consent: URLSearchParams): Reply {
    const complete = ["client_id", "redirect_uri", "code_challenge", "state"].every((name) => request.get(name));
    const method = `${request.get("response_type")} ${request.get("code_challenge_method")}`;
    if (!complete || method !== "code S256" || request.get("scope")) return json(400, { error: "invalid_request" });

    this.callbacks.push(request.get("redirect_uri"));
    const code = random();
    const outcome: Record<string, string> = consent.has("cancel") ? { error: "access_denied" } : { code };
    if ("code" in outcome) this.grants.set(code, { request, username: consent.get("username") ?? "" });
    const callback = new URL(request.get("redirect_uri") ?? "");
    callback.search = new URLSearchParams({ ...outcome, state: request.get("state") ?? "" }).toString();
    return { status: 303, headers: { location: callback.href } };
  }

  private exchange(form: URLSearchParams): Reply {
    const code = form.get("code") ?? "";
    const grant = this.grants.get(code);
    this.grants.delete(code);
    this.callbacks.push(form.get("redirect_uri"));

    const verifier = form.get("code_verifier") ?? "";
    const challenge = createHash("sha256").update(verifier).digest("base64url");
    const sound =
      form.get("grant_type") === "authorization_code" &&
      verifier.length >= 43 &&
      grant?.request.get("code_challenge") === challenge &&
      ["client_id", "redirect_uri"].every((name) => form.get(name) === grant.request.get(name));
    if (!sound) return json(400, { error: "invalid_grant" });

    const token = `lio_${random().repeat(16)}`;
    this.tokens.set(token, grant.username);
    return json(200, { token_type: "Bearer", access_token: token, expires_in: 31_536_000 });
  }
}
