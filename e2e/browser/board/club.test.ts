// Rated games, and following games live.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { join, press, setupLink } from "../portal/steps.ts";
import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { gameOf } from "./season.ts";
import { choose, click, hasMoves, play, see, serveToAll, setupLinkOf, tab, visit } from "./steps.ts";
import { heading } from "./training.ts";

test("a club's games", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const hub = await machine.startHub();
  const coach = await open();
  await join(coach, await setupLink(hub), "Club");
  const enter = async (name: string, page: string): Promise<Page> => {
    const browser = await open();
    await visit(browser, setupLinkOf(machine, hub.address, name), { analysing: false });
    await tab(browser, "Friend");
    await tab(browser, page);
    return browser;
  };
  const [ann, bo, fan] = [await enter("Ann", "Rated"), await enter("<b>Bo</b>", "Rated"), await enter("Fan", "Live")];
  let [white, black] = [ann, bo];

  await t.test("a challenge by name seats both players", async () => {
    await bo.getByLabel("Opponent").fill("Nobody");
    await click(bo, "Challenge");
    await see(bo, "Nobody else in your club has that name.");
    await bo.getByLabel("Opponent").fill("ann");
    await choose(bo, { Clock: "30 min" });
    await click(bo, "Challenge");
    await see(ann, "Accept the challenge of <b>Bo</b>");
    await inspect(ann, "rated-lobby");
    await click(ann, /^Accept the challenge/);
    await see(ann, /^(Your move|White to move)$/);
    if (await ann.getByRole("heading", { name: "White to move" }).isVisible()) [white, black] = [bo, ann];
    await play(white, "f3");
    await play(black, "e5");
    await inspect(white, "rated-game");
  });

  await t.test("a spectator gets an evaluation only once both players allow it", async () => {
    await fan.locator('.live-boards li[data-fen*="/4p3/8/5P2/"] a').click();
    await hasMoves(fan, "f3 e5");
    await white.getByLabel("Let spectators see an evaluation").click();
    await play(white, "g4");
    await hasMoves(fan, "f3 e5 g4");
    assert.equal(await fan.locator(".gauge").count(), 0);
    await black.getByLabel("Let spectators see an evaluation").click();
    await see(fan, "Evaluation: #-1");
    assert.equal(await black.locator(".gauge").count(), 0);
    await inspect(fan, "live-game");
  });

  await t.test("the result moves both ratings, onto the ladder and into the library", async () => {
    await press(coach, "Tokens");
    await press(coach, "Keep a ladder");
    await play(black, "Qh4");
    await heading(white, "Black wins by checkmate");
    assert.equal(await white.getByRole("button", { name: "Rematch" }).count(), 0);
    await click(white, "New game");
    await see(white, "(1338?)");
    await see(white, "Their reviews in your library");
    assert.deepEqual(await white.locator(".standings").first().locator("td").allTextContents(), ["1662?", "1", "1338?", "1"]);
    await inspect(white, "rated-ladder");
    await tab(white, "Their reviews in your library");
    await heading(white, "Rated games");
  });

  await t.test("a tournament's file is followed as it grows, and a half-written move loses no board", async (t) => {
    const round = (first: string): string => gameOf("Ann", "Bo", "2025.01.01", first) + gameOf("Cy", "Di", "2025.01.01", "1. d4 d5 *");
    let pgn = round("1. e4 e5 *");
    const address = await serveToAll(t, () => pgn);
    await fan.goto(`${hub.address}/#friend=live`);
    await fan.getByLabel("Lichess broadcast or PGN address").fill(address);
    await click(fan, "Follow");
    await fan.getByRole("link", { name: /^Cy – Di [-+]?\d\.\d\d$/ }).waitFor();
    await inspect(fan, "live-overview");
    await tab(fan, /^Ann – Bo/);
    pgn = round("1. e4 e5 2. Ke3 *").replace("1. d4 d5", "1. d4 d5 2. c4");
    await tab(fan, "All boards");
    await fan.locator('.live-boards li[data-fen*="/2PP4/"]').waitFor();
    await tab(fan, /^Ann – Bo/);
    pgn = round("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *");
    await hasMoves(fan, "e4 e5 Qh5 Nc6 Bc4 Nf6");
    await see(fan, "Evaluation: #1");
  });

  await t.test("a Lichess broadcast's address leads to its round's PGN", async () => {
    const headers = { "access-control-allow-origin": "*" };
    const body = gameOf("Eve", "Flo", "2025.01.01", "1. c4 c5 1/2-1/2");
    await fan.context().route("https://lichess.org/api/broadcast/round/AbCd1234.pgn", (route) => route.fulfill({ headers, body }));
    await fan.goto(`${hub.address}/#friend=live`);
    await fan.getByLabel("Lichess broadcast or PGN address").fill(" lichess.org/broadcast/spring-open/round-1/AbCd1234/game5678 ");
    await click(fan, "Follow");
    await see(fan, "Eve – Flo");
  });
});
