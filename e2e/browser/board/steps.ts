// What a person does on the board, and the hub and node behind it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

import type { Page } from "playwright-core";

import { see } from "../portal/steps.ts";
import { cleanUp } from "../support/cleanup.ts";
import { type Hub, Machine, type Program, type Settings } from "../support/programs.ts";
import { data, findData } from "../support/test-data.ts";

export { see };

const MAIA_DIR = findData("maia/weights");
export const MAIA: Settings = MAIA_DIR ? { MAIA: "on", MAIA_DIR } : {};

/** A test that is skipped without Maia's networks. */
export function withMaia(body: () => Promise<void>): (t: TestContext) => Promise<void> {
  return async (t) => {
    if (data(t, "maia/weights")) await body();
  };
}

/** Morphy at the opera, 1858. */
export const OPERA =
  '[White "Paul Morphy"]\n[Black "Duke Karl and Count Isouard"]\n[Event "Paris"]\n[Date "1858.??.??"]\n\n' +
  "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 " +
  "11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";

/** A hub with no engine of its own, and one operator's private node. */
export class Club {
  private constructor(
    readonly machine: Machine,
    readonly hub: Hub,
    private readonly node: Record<string, string>,
  ) {}

  static async start(test: TestContext, settings: Settings = {}): Promise<Club> {
    const machine = new Machine(test);
    const hub = await machine.startHub({ LOCAL_NODE: "off", PUBLIC_ANALYSIS: "off", ...settings });
    machine.admin("operator", "add", "Ada");
    return new Club(machine, hub, machine.admin("node", "add", "Study", "--operator", "Ada"));
  }

  startNode(settings: Settings = {}): Program {
    const HUB_URL = `${this.hub.address.replace("http", "ws")}/link`;
    return this.machine.start("outpost-node", { HUB_URL, NODE_TOKEN: this.node["token"] ?? "", ...settings });
  }

  /** A new token for the node, and its setup link. */
  issue(...flags: string[]): { id: string; link: string } {
    const { id = "", token = "" } = this.machine.admin(
      "token",
      "add",
      "Pupil",
      "--operator",
      "Ada",
      "--node",
      this.node["id"] ?? "",
      ...flags,
    );
    return { id, link: `${this.hub.address}/#setup-token=${token}` };
  }
}

/** Opens the board, with short searches unless `settings` says otherwise. */
export async function visit(page: Page, address: string, settings: object = {}): Promise<void> {
  const preset = JSON.stringify({ depth: 8, reviewNodes: 5000, ...settings });
  await page.addInitScript(
    // A blank page has no storage.
    (text) => location.host && localStorage.setItem("outpost.settings", localStorage.getItem("outpost.settings") ?? text),
    preset,
  );
  await page.goto(address);
  // It starts once its messages have come.
  await page.locator("main").waitFor({ state: "attached" });
}

export const click = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();
export const doubleClick = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name, exact: true }).dblclick({ delay: 40 });
export const tab = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("link", { name, exact: true }).click();

/** Opens `address` in another tab of the same browser. A script error there fails the test. */
export async function secondTab(test: TestContext, page: Page, address: string): Promise<Page> {
  const [second] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate((url) => void open(url, "_blank", "noopener"), address),
  ]);
  const errors: Error[] = [];
  cleanUp(test, () => assert.deepEqual(errors, []));
  return second.on("pageerror", (error) => errors.push(error));
}

/** Takes back the deletion that the message reports. */
export const undoDeletion = (page: Page): Promise<void> => page.locator(".toast").getByRole("button").click();

/** Ada invites and takes White; Grace joins. Gives the link. */
export async function sitDown(ada: Page, grace: Page, clock = "No clock", press = click): Promise<string> {
  await ada.getByLabel("Your name").fill("Ada");
  await choose(ada, { "Your side": "White", Clock: clock });
  await press(ada, "Create a game");
  const link = await ada.getByLabel("The first to join").inputValue();
  await visit(grace, link);
  await see(grace, `You play black, with ${clock.toLowerCase()}.`);
  await grace.getByLabel("Your name").fill("<i>Grace</i>");
  await press(grace, "Join the game");
  await see(ada, "<i>Grace</i>");
  return link;
}

/** Types a move against a friend, once it is the player's turn. */
export async function play(page: Page, move: string): Promise<void> {
  await page.getByRole("heading", { name: "Your move" }).waitFor();
  await type(page, move);
}

export async function choose(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [name, label] of Object.entries(fields))
    await page.getByLabel(name, { exact: true }).last().selectOption({ label });
}

/** The middle of a square, on the board in the dialog if one is open. */
export async function centre(page: Page, square: string): Promise<[number, number]> {
  const board = page.locator(".board .cg-wrap, dialog .ground .cg-wrap").last();
  const box = await board.boundingBox();
  assert.ok(box);
  const flipped = (await board.getAttribute("class"))?.includes("orientation-black");
  const [file, row] = [square.charCodeAt(0) - 97, 8 - Number(square[1])];
  const along = (index: number): number => (((flipped ? 7 - index : index) + 0.5) * box.width) / 8;
  return [box.x + along(file), box.y + along(row)];
}

export async function tap(page: Page, ...squares: string[]): Promise<void> {
  for (const square of squares) await page.mouse.click(...(await centre(page, square)));
}

export async function drag(page: Page, from: string, to: string): Promise<void> {
  await page.mouse.move(...(await centre(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(page, to)), { steps: 2 });
  await page.mouse.up();
}

export async function type(page: Page, ...moves: string[]): Promise<void> {
  const field = page.getByLabel("Type a move");
  for (const move of moves) {
    await field.fill(move);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("Escape");
}

export async function bring(page: Page, text: string): Promise<void> {
  await click(page, "Import");
  await page.getByLabel("FEN or PGN").fill(text);
  await click(page, "Load");
}

/** Waits until the board's FEN starts with `start`. */
export const shows = (page: Page, start: string): Promise<void> =>
  page.locator(`.board[data-fen^="${start}"]`).waitFor();

/** Waits until the main line has exactly these moves. */
export async function hasMoves(page: Page, moves: string): Promise<void> {
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll(".moves > .move > span")].map((move) => move.textContent).join(" ") === wanted,
    moves,
  );
}

/** Waits for the finished search of the engine whose name matches, and gives its lines. */
export async function linesOf(page: Page, engine: RegExp): Promise<string[]> {
  const lines = page
    .getByRole("region", { name: engine })
    .and(page.locator("[aria-busy=false]"))
    .locator(".pv:has(.score)");
  await lines.first().waitFor();
  return lines.allTextContents();
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
  return readFile(await download.path(), "utf8");
}

export type Frame = { type: string } & Record<string, unknown>;

/** Every frame that the page sends and receives from now on. */
export function frames(page: Page): { sent: Frame[]; received: Frame[] } {
  const seen = { sent: [] as Frame[], received: [] as Frame[] };
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => seen.sent.push(JSON.parse(payload.toString()) as Frame));
    socket.on("framereceived", ({ payload }) => seen.received.push(JSON.parse(payload.toString()) as Frame));
  });
  return seen;
}

/** Chromium logs every connection that fails. Any other error still fails the test. */
export function expectOutage(test: TestContext, page: Page): void {
  const errors: string[] = [];
  page.removeAllListeners("console").on("console", (message) => {
    const expected = /^WebSocket connection to|net::ERR_(CONNECTION_REFUSED|FAILED)$/.test(message.text());
    if (message.type() === "error" && !expected) errors.push(message.text());
  });
  cleanUp(test, () => assert.deepEqual(errors, []));
}

/** A new pool token of the operator "Club", as its setup link. */
export function setupLinkOf(machine: Machine, hub: string, name: string): string {
  return `${hub}/#setup-token=${machine.admin("token", "add", name, "--operator", "Club", "--pool")["token"] ?? ""}`;
}

/** Serves `answer` on loopback to any origin, until the test ends. Gives the address. */
export async function serveToAll(test: TestContext, answer: () => string): Promise<string> {
  const server = createServer((_, response) => response.setHeader("access-control-allow-origin", "*").end(answer()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(test, () => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
