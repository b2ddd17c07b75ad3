import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { choose, click, Club, drag, expectOutage, hasMoves, linesOf, see, shows, tab, type, visit } from "./steps.ts";

/** Ada invites and takes White; Grace joins. Gives the link. */
async function sitDown(ada: Page, grace: Page, clock = "No clock"): Promise<string> {
  await ada.getByLabel("Your name").fill("Ada");
  await choose(ada, { "Your side": "White", Clock: clock });
  await click(ada, "Create a game");
  const link = await ada.getByLabel("The first to join").inputValue();
  await visit(grace, link);
  await see(grace, "Ada invites you");
  await grace.getByLabel("Your name").fill("<i>Grace</i>");
  await click(grace, "Join the game");
  await see(ada, "<i>Grace</i>");
  return link;
}

async function play(page: Page, move: string): Promise<void> {
  await see(page, "Your move");
  await type(page, move);
}

test("playing a friend, with no token and no node", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const settings = { LOCAL_NODE: "off", PUBLIC_ANALYSIS: "off" };
  const first = await machine.startHub(settings);
  const [ada, grace, watcher] = [await open(), await open(), await open()];
  await visit(ada, `${first.address}/#friend`);

  await t.test("a game to mate outlives a reload and a restart of the hub", async () => {
    const link = await sitDown(ada, grace, "10 min");
    await visit(watcher, link);
    await see(ada, "1 watching");
    await drag(ada, "e2", "e4");
    await play(grace, "e5");
    await drag(grace, "b8", "c6");
    await play(ada, "Bc4");
    await hasMoves(ada, "e4 e5 Bc4 Nc6");

    await grace.reload();
    await hasMoves(grace, "e4 e5 Bc4 Nc6");
    await inspect(grace, "friend");
    await play(ada, "Qh5");
    await hasMoves(watcher, "e4 e5 Bc4 Nc6 Qh5");

    for (const page of [ada, grace, watcher]) expectOutage(t, page);
    await first.program.stop();
    await see(grace, "Reconnecting");
    await machine.startHub({ ...settings, PORT: new URL(first.address).port });
    await play(grace, "Nf6");
    await play(ada, "Qxf7");
    for (const page of [ada, grace, watcher]) await see(page, "White wins by checkmate");
    assert.equal(await watcher.getByLabel("Type a move").count(), 0);
    await watcher.close();
  });

  await t.test("a game is aborted, drawn or resigned", async () => {
    await click(ada, "New game");
    await sitDown(ada, grace);
    await click(grace, "Abort");
    await see(ada, "Game aborted");

    for (const ending of ["Draw by agreement", "White wins by resignation"]) {
      await click(ada, "New game");
      await sitDown(ada, grace);
      await play(ada, "d4");
      await play(grace, "d5");
      await click(ada, "Offer a draw");
      const presses = ending.startsWith("Draw") ? ["Accept the draw"] : ["Decline", "Resign", "Resign?"];
      for (const button of presses) await click(grace, button);
      await see(ada, ending);
    }
  });

  await t.test("a flag falls on the hub's clock", async () => {
    await click(ada, "New game");
    await sitDown(ada, grace, "15 s");
    await play(ada, "e4");
    await play(grace, "c5");
    for (const page of [ada, grace]) await see(page, "Black wins on time");
    assert.equal(await grace.getByRole("timer", { name: "White's clock" }).textContent(), "0:00.0");
  });

  await t.test("a dead link says so", async () => {
    await grace.goto(`${first.address}/#room=${"x".repeat(22)}`);
    await see(grace, "This game is over or its link is wrong.");
  });
});

test("a seated player gets no analysis, and may claim from one who left", needsChromium, async (t) => {
  const open = await launch(t);
  const club = await Club.start(t, { ROOM_AWAY_MS: "1000" });
  club.startNode();
  const { link } = club.issue();
  const [ada, grace, tablet] = [await open(), await open(), await open()];
  await visit(ada, link, { analysing: false });
  await tab(ada, "Friend");
  await sitDown(ada, grace);
  await play(ada, "e4");
  await play(grace, "e5");
  await shows(ada, "rnbqkbnr/pppp1ppp/8/4p3");

  await tab(ada, "Analyse");
  await see(ada, "The engines rest while you play your friend.");
  await visit(tablet, link);
  const refusal = tablet.getByRole("region", { name: /Outpost/ }).getByRole("status");
  assert.doesNotMatch((await refusal.textContent()) ?? "", /Stockfish/);

  await grace.close();
  await tab(ada, "Friend");
  await click(ada, "Claim the win");
  await see(ada, "White wins as the opponent left");
  await click(tablet, "Try again");
  await linesOf(tablet, /Outpost/);
});
