import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";

import type { Locator, Page } from "playwright-core";

import { fill, join, press, setupLink, shown } from "../portal/steps.ts";
import { inspect, launch, needsChromium } from "../support/browser.ts";
import { cleanUp } from "../support/cleanup.ts";
import { type Hub, Machine } from "../support/programs.ts";
import { dropFile, FORMULA, gameOf, jobIs, MARKUP, SEASON, STUDENT } from "./season.ts";
import { bring, choose, click, downloaded, hasMoves, OPERA, see, shows, tab, visit } from "./steps.ts";
import { answer, figure, heading } from "./training.ts";

/** Makes tokens of one group in the portal, and gives their setup links. */
async function classOf(page: Page, hub: Hub, names: string[]): Promise<string[]> {
  await join(page, await setupLink(hub), "Club");
  await press(page, "Account");
  await fill(page, { "What the key is for": "Tokens" });
  await press(page, "Create key");
  const response = await fetch(`${hub.address}/api/portal/groups`, {
    method: "POST",
    headers: { authorization: `Bearer ${await shown(page, "API key")}`, "content-type": "application/json" },
    body: JSON.stringify({ group: "<b>Juniors</b>", names, pool: true }),
  });
  const tokens = new Set((await response.text()).match(/dc1_\w+/g));
  assert.equal(tokens.size, names.length);
  return [...tokens].map((token) => `${hub.address}/#setup-token=${token}`);
}

/** Serves `html` as another site, on loopback. */
async function siteWith(t: TestContext, html: string): Promise<string> {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(t, () => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const cellsOf = async (row: Locator): Promise<string[]> =>
  (await row.locator("th, td").allTextContents()).map((text) => text.trim());
const rowOf = (page: Page, table: string, name: string): Locator =>
  page.getByRole("table", { name: table }).locator("tr", { hasText: name }).first();
const linkIn = (page: Page, label: string): Promise<string> =>
  page.getByRole("textbox", { name: label }).inputValue();

async function confirm(page: Page, name: string): Promise<void> {
  await click(page, name);
  await click(page, `${name}?`);
}

test("from a dropped file to a student's report", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub({ PUBLIC_ANALYSIS: "off" });
  const [coach, student, stranger] = [await open(), await open(), await open()];
  const [coachSetup = "", studentSetup = ""] = await classOf(coach, hub, ["Coach", "Ada"]);
  const quiet = { analysing: false, sound: false };
  await visit(coach, coachSetup, quiet);
  await visit(student, studentSetup, quiet);
  await visit(stranger, `${hub.address}/#library`, quiet);
  let reportLink = "";

  await t.test("a visitor with no token is told how to get in", async () => {
    await see(stranger, "enter a token");
    assert.equal(await stranger.getByText("Drop a PGN file").count(), 0);
  });

  await t.test("the cost and the bad game are shown first, and the job outlives its page", async () => {
    await tab(coach, "Library");
    await dropFile(coach, "empty.pgn", "1. e4 e5 2. Ke3 *");
    await see(coach, /no game/i);
    assert.ok(await coach.getByRole("button", { name: "Start" }).isDisabled());
    await click(coach, "Choose other games");
    await inspect(coach, "library-empty");

    await dropFile(coach, "Autumn term.pgn.gz", gzipSync(SEASON));
    await see(coach, /9 games with \d+ positions cost about 1 s of search time/);
    await choose(coach, { Effort: "Deep" });
    await see(coach, /cost about \d min of search time/);
    await choose(coach, { Effort: "5,000 nodes" });
    await coach.getByText("1 game left out").click();
    await see(coach, /No\. 3, line 26:.*Ke3/);
    await inspect(coach, "library-cost");
    await click(coach, "Start");
    await heading(coach, "Autumn term");
    await coach.goto("about:blank");
    await coach.goto(`${hub.address}/#library`);
    await jobIs(coach, "Done");
    await coach.goto(`${hub.address}/portal/jobs`);
    await see(coach, "Autumn term");
    await inspect(coach, "portal-jobs");
    await coach.goBack();
    await jobIs(coach, "Done");
    await inspect(coach, "library-jobs");
  });

  await t.test("the table of players prints, and keeps names as text", async () => {
    await tab(coach, /^Autumn term/);
    const row = rowOf(coach, "Players", STUDENT);
    await row.waitFor();
    assert.deepEqual((await cellsOf(row)).slice(0, 4), [STUDENT, "8", "3–1–4", "44%"]);
    assert.equal((await cellsOf(rowOf(coach, "Players", MARKUP)))[0], `${MARKUP} too few`);
    assert.match(await downloaded(coach, "Save as CSV"), new RegExp(`^"?'${FORMULA.replace("+", "\\+")}"?,`, "m"));
    assert.match(await downloaded(coach, "PGN"), /Nf6 \$4/);
    await inspect(coach, "library-job");

    await coach.emulateMedia({ media: "print" });
    assert.deepEqual(await coach.getByRole("heading").allTextContents(), ["Autumn term", "Players"]);
    assert.equal(await coach.getByRole("button").count(), 0);
    assert.equal(await coach.getByRole("row").count(), 6);
    await coach.emulateMedia({ media: "screen" });
  });

  await t.test("a report opens by link in another browser, and each figure leads to its games", async () => {
    await tab(coach, STUDENT);
    await heading(coach, STUDENT);
    await click(coach, "Make a link");
    reportLink = await linkIn(coach, "Link to this report");

    await stranger.goto(reportLink);
    await figure(stranger, "Won–drawn–lost", "3–1–4");
    assert.deepEqual((await cellsOf(rowOf(stranger, "Colour", "White"))).slice(0, 3), ["White too few", "3", "1–1–1"]);
    assert.deepEqual((await cellsOf(rowOf(stranger, "Colour", "Black"))).slice(0, 3), ["Black", "5", "2–0–3"]);
    assert.equal((await cellsOf(rowOf(stranger, "Clock", "In time trouble")))[1], "1");
    await see(stranger, "Played in 2 games");
    assert.equal(await stranger.getByText("Withdraw").count(), 0);
    await click(stranger, "2025-09");
    const games = stranger.getByRole("list", { name: "The games behind this figure" }).getByRole("link");
    await games.first().waitFor();
    assert.deepEqual(await games.locator("strong").allTextContents(), [`${STUDENT} – ${MARKUP}`, `Okafor, Ben – ${STUDENT}`]);
    await inspect(stranger, "library-report");
    const [name, figures] = await Promise.all(["h2", ".figures"].map((part) => stranger.locator(`.overview ${part}`).boundingBox()));
    assert.ok(name && figures && figures.y >= name.y + name.height, "the figures stand below the name");

    await games.last().click();
    await stranger.getByRole("img", { name: "Evaluation graph" }).waitFor();
    await stranger.locator(".board .orientation-black").waitFor();
    await stranger.getByRole("group", { name: "Key moments" }).getByRole("button", { name: "3...Nf6??" }).click();
    await see(stranger, "It allows mate with Qxf7#.");
    await stranger.reload();
    await see(stranger, "It allows mate with Qxf7#.");
    await inspect(stranger, "library-game");
    await stranger.goBack();
    await games.first().waitFor();

    await tab(stranger, /^4\.Qxe5\+\?\? It misses mate/);
    await see(stranger, "4.Qxe5+?? is a blunder");
    await stranger.goBack();
    await tab(stranger, "8");
    await see(stranger, "8 games, latest first");
  });

  await t.test("a student finds their games in the group's job, and trains their mistakes", async () => {
    await tab(student, "Library");
    await see(student, "will be listed here");
    await click(coach, "Share with the group");
    await see(coach, "The group <b>Juniors</b> can read this job.");
    await student.reload();
    await see(student, "shared with you");

    await tab(student, "Report");
    await see(student, "No game in the library has one of your names.");
    await click(student, "Change your names");
    await student.getByLabel("One name on each line").fill("ada novak\nAdaPlays");
    await click(student, "Save");
    await heading(student, STUDENT);
    await click(student, "Train these positions");
    await click(student, /^Train \d+ mistakes?$/);
    await see(student, "You played 4.Qxe5+. Find a better move.");
    await answer(student, "Qxf7#");
    await see(student, "This comes back tomorrow.");
  });

  await t.test("the library is searched, and the search survives a reload", async () => {
    await student.goto(`${hub.address}/#library=games`);
    await see(student, "9 games, latest first");
    await student.getByLabel("My games").check();
    await see(student, "8 games, latest first");
    await fill(student, { Player: "okafor", Event: "league", From: "2025-10" });
    await click(student, "Search");
    await see(student, "3 games, latest first");
    await choose(student, { Result: "Drawn" });
    await student.reload();
    await see(student, "1 game, latest first");
    await inspect(student, "library-search");
    await click(student, /^Link to/);
    await see(student, "Only its owner can make a link");
    await click(student, "Close");
    await fill(student, { To: "spring" });
    await click(student, "Search");
    await see(student, "A date is written 2024, 2024-03 or 2024-03-09.");
  });

  await t.test("a game's link opens on the board and in another site's frame, until it is withdrawn", async () => {
    await coach.goto(`${hub.address}/#library=games`);
    await click(coach, `Link to ${STUDENT} – ${MARKUP}`);
    await click(coach, "Make a link");
    const [gameLink, html] = [await linkIn(coach, "Link to this game"), await linkIn(coach, "Board for your own site")];
    await inspect(coach, "library-link");
    await stranger.goto(gameLink);
    await see(stranger, `${STUDENT} – ${MARKUP}`);
    await stranger.getByRole("group", { name: "Key moments" }).waitFor();

    const reader = await open();
    await reader.goto(await siteWith(t, `<link rel="icon" href="data:,">${html}`));
    const frame = reader.frameLocator("iframe");
    await frame.getByRole("group", { name: "Key moments" }).getByRole("button", { name: "4.Qxe5+??" }).click();
    await frame.getByText("It misses mate with Qxf7#.").waitFor();
    await frame.getByRole("button", { name: "First move" }).click();
    await frame.locator('.board[data-fen^="rnbqkbnr/pppppppp/8/8/8/8"]').waitFor();
    await reader.goto(gameLink.replace("/#", "/embed#"));
    await click(reader, "4.Qxe5+??");
    await inspect(reader, "library-embed");
    assert.equal(await reader.evaluate(() => localStorage.length), 0);

    await confirm(coach, "Withdraw the link");
    await see(coach, "Make a link");
    await reader.reload();
    await see(reader, "it may have been withdrawn");
    await click(coach, "Close");
  });

  await t.test("no other page may be framed", async () => {
    for (const path of ["/embed", "/", "/portal/sign-in", "/health", "/api/v1/jobs", "/nothing"]) {
      const { headers } = await fetch(hub.address + path);
      assert.equal(headers.get("x-frame-options"), path === "/embed" ? null : "DENY", path);
    }
  });

  await t.test("a withdrawn link and a deleted job are gone", async () => {
    await coach.goto(`${hub.address}/#library`);
    await tab(coach, /^Autumn term/);
    await confirm(coach, "Withdraw the link");
    await see(coach, "Make a link");
    await stranger.goto(reportLink);
    await see(stranger, "it may have been withdrawn");
    await stranger.goto(`${hub.address}/#link=../names`);
    await see(stranger, "This address is damaged.");

    await confirm(coach, "Delete");
    await see(coach, "will be listed here");
    await student.goto(`${hub.address}/#library=games`);
    await see(student, "No games are found.");
  });
});

test("on a hub with one slot", needsChromium, async (t) => {
  const open = await launch(t);
  const { address } = await new Machine(t).startHub();
  const page = await open({ viewport: { width: 375, height: 740 } });
  await visit(page, `${address}/#library`, { analysing: false });

  await t.test("a site's player becomes a job, which is paused, resumed and cancelled", async () => {
    const body = gameOf("Grace", "Bo", "2025.01.01", "1. d4 d5 *");
    await page.route("https://lichess.org/api/games/user/Grace?max=300&*", (route) =>
      route.fulfill({ body, headers: { "access-control-allow-origin": "*" } }),
    );
    await fill(page, { "User name": "Grace" });
    await choose(page, { Latest: "300 games" });
    await click(page, "Fetch");
    await choose(page, { Effort: "Deep" });
    await click(page, "Start");
    await heading(page, "Grace on Lichess");
    await click(page, "Pause");
    await jobIs(page, "Paused");
    await page.reload();
    await see(page, "0 of 1 game");
    await inspect(page, "library-paused");
    await click(page, "Resume");
    await confirm(page, "Cancel");
    await jobIs(page, "Cancelled");
  });

  await t.test("a position or a game opens from the address", async () => {
    await page.goto(`${address}/#fen=8/5P1k/5K2/8/8/8/8/8_w_-_-_0_1`);
    await shows(page, "8/5P1k/5K2");
    await page.goto(`${address}/?afresh#pgn=1. e4 d5 2. Bb5+ c6`);
    await hasMoves(page, "e4 d5 Bb5+ c6");
    await page.goto(`${address}/#${new URLSearchParams({ pgn: "1. c4 d6 2. Qa4+" }).toString()}`);
    await hasMoves(page, "c4 d6 Qa4+");
    await page.goto(`${address}/#fen=8/8/8/8/8/8/8/8 w - -`);
    await see(page, "The address cannot be opened. White has no king.");
    await click(page, "Close");
  });

  await t.test("a review says that it waits for a slot", async () => {
    await bring(page, OPERA);
    const other = await open();
    await visit(other, address, { depth: 99, seconds: 600 });
    await other.locator(".pv .score").first().waitFor();
    await tab(page, "Review");
    await click(page, "Review this game");
    await see(page, "The review is waiting. Every slot is busy.");
    await other.close();
    await see(page, "Reviewed by Outpost");
  });
});
