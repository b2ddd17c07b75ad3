import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import {
  choose,
  click,
  drag,
  expectOutage,
  frames,
  hasMoves,
  MAIA,
  see,
  tab,
  type,
  visit,
  withMaia,
} from "./steps.ts";

const plies = (page: Page, count: number): Promise<void> =>
  page
    .locator(".moves > .move")
    .nth(count - 1)
    .waitFor();

async function resign(page: Page): Promise<void> {
  await click(page, "Resign");
  await click(page, "Resign?");
}

test("playing on one device", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub(MAIA);
  const page = await open();
  const wire = frames(page);
  const lastSearch = (): Record<string, unknown> => wire.sent.findLast(({ type }) => type === "analyze") ?? {};
  await page.clock.install();
  await visit(page, `${hub.address}/#play`);

  await t.test("the engine opens from its book, then plays at its level", async () => {
    await choose(page, { Level: "Beginner (400)", "Your side": "Black", Clock: "5 min + 3 s" });
    await inspect(page, "play-setup");
    await click(page, "Start game");
    await plies(page, 1);
    assert.deepEqual(lastSearch(), {});
    await drag(page, "a7", "a6");
    await plies(page, 3);
    assert.deepEqual([lastSearch()["engine"], lastSearch()["elo"]], ["outpost", 400]);
    assert.deepEqual(
      wire.received.filter(({ type }) => type === "error"),
      [],
    );
    await page.reload();
    await see(page, "Your move");
    await inspect(page, "play");
  });

  await t.test("the engine does not lose on time while the hub hangs or the page is closed", async () => {
    const other = await open();
    await other.clock.install();
    let isHung = true;
    await other.routeWebSocket(/\/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) => (isHung && !frame.includes("hello") ? undefined : server.send(frame)));
    });
    await visit(other, `${hub.address}/#play`);
    await choose(other, { "Your side": "White", Clock: "1 min" });
    await click(other, "Start game");
    await type(other, "e4");
    await plies(other, 2);
    await type(other, "a3");
    await see(other, "Thinking…");
    await other.goto(`${hub.address}/portal/sign-in`);
    await other.clock.fastForward("10:00");
    isHung = false;
    await other.goto(`${hub.address}/#play`);
    await plies(other, 4);
    assert.match((await other.getByRole("timer", { name: "Black's clock" }).textContent()) ?? "", /^0:59/);
    await other.close();
  });

  await t.test("takeback, resignation and a rematch with the other colour", async () => {
    await click(page, "Take back");
    await page.locator(".moves > .move").nth(1).waitFor({ state: "detached" });
    await resign(page);
    await see(page, "White wins by resignation");
    await click(page, "Rematch");
    await page.locator(".board .orientation-white").waitFor();
    await resign(page);
    await click(page, "New game");
  });

  await t.test("Maia plays at its rating", withMaia(async () => {
    await choose(page, { Opponent: "Maia, who plays like a person", Rating: "Maia 1100", "Your side": "Black" });
    await click(page, "Start game");
    await plies(page, 1);
    assert.equal(lastSearch()["engine"], "maia-1100");
    assert.equal(await page.getByText("Stockfish").count(), 0);
    await resign(page);
    await click(page, "New game");
  }));

  await t.test("two people play until a flag falls, then to mate, and review it", async () => {
    await choose(page, { Opponent: "Two players on this device", Clock: "5 min" });
    await click(page, "Start game");
    await type(page, "f3", "e5", "g4");
    await hasMoves(page, "f3 e5 g4");
    await page.clock.fastForward(300_000);
    await see(page, "White wins on time");
    assert.equal(await page.getByRole("timer", { name: "Black's clock" }).textContent(), "0:00.0");

    await click(page, "Take back");
    await type(page, "g4", "Qh4");
    await see(page, "Black wins by checkmate");
    await click(page, "Review");
    await see(page, "Reviewed by Outpost");
    await see(page, "g4??");
    await page.getByRole("img", { name: "Clock graph" }).waitFor();
  });

  await t.test("Outpost plays on in the browser when the hub has gone", async (t) => {
    await tab(page, "Play");
    await click(page, "New game");
    await choose(page, { Opponent: "Outpost's engine", "Start position": "Chess960", "Your side": "Black" });
    expectOutage(t, page);
    await hub.program.stop();
    await see(page, "The hub cannot be reached.");
    await click(page, "Start game");
    await plies(page, 1);
    await see(page, "Outpost plays in this browser instead.");
  });
});
