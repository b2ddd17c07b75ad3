import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Review } from "../../../portal/board/src/wire.ts";
import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import {
  bring,
  choose,
  click,
  downloaded,
  expectOutage,
  frames,
  hasMoves,
  MAIA,
  OPERA,
  see,
  shows,
  tab,
  type,
  visit,
  withMaia,
} from "./steps.ts";

/** The game with made-up clocks, by which 9...b5 took 20 seconds. */
function withClocks(pgn: string): string {
  const [tags, moves = ""] = pgn.split("\n\n");
  const left = [300, 300];
  let ply = 0;
  const timed = moves.replace(/[a-hKQRBNO]\S+/g, (san) => {
    const seconds = (left[ply % 2] = (left[ply % 2] ?? 0) - (san === "b5" ? 20 : (ply * 7) % 11));
    ply += 1;
    return `${san} {[%clk 0:${Math.floor(seconds / 60)}:${seconds % 60}]}`;
  });
  return `${tags}\n[TimeControl "300"]\n\n${timed}`;
}

const accuracies = (page: Page): Promise<string[]> => page.locator("td.accuracy").allTextContents();

test("reviewing", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub(MAIA);
  const page = await open();
  const wire = frames(page);
  await visit(page, `${hub.address}/#review`, { reviewNodes: 20_000 });

  await t.test("the board's labels, accuracy and key moments are the hub's", async () => {
    await bring(page, withClocks(OPERA));
    await inspect(page, "review-start");
    await click(page, "Review this game");
    await see(page, "Reviewed by Outpost");
    const review = wire.received.find(({ type }) => type === "review.done")?.["review"] as Review;
    assert.deepEqual(
      await accuracies(page),
      [review.accuracy.white, review.accuracy.black].map((value) => `${value?.toFixed(0)}%`),
    );

    const moments = await page.getByRole("group", { name: "Key moments" }).getByRole("button").allTextContents();
    assert.deepEqual(
      moments.map((text) => text.replace(/^[\d.]+|[?!]+$/g, "")),
      review.keyMoments.map((ply) => review.moves[ply - 1]?.san),
    );
    assert.ok(moments.length > 0);
    for (const { san, label } of review.moves) {
      await page.keyboard.press("ArrowRight");
      const verdict = (await page.locator(".verdict strong").textContent()) ?? "";
      assert.ok(verdict.includes(san) && verdict.endsWith(` ${label}`), `${verdict} is not ${san} ${label}`);
    }
  });

  await t.test("the graphs lead to a move, with its time", async () => {
    await page.getByRole("img", { name: "Clock graph" }).waitFor();
    const graph = page.getByRole("img", { name: "Evaluation graph" });
    await graph.click({ position: { x: (((await graph.boundingBox())?.width ?? 0) * 18) / 33, y: 10 } });
    await shows(page, "rn2kb1r/p3qppp/2p2n2/1p2p1B1");
    await see(page, "took 20 s");
    await page.getByRole("group", { name: "Key moments" }).getByRole("button").first().click();
    await see(page, "Better");
  });

  await t.test("Maia says how often a rating finds the move", withMaia(async () => {
    await choose(page, { "Maia's rating": "1100" });
    await see(page, /\d% play \w+, <?\d+% play \w+/);
    assert.equal(wire.sent.at(-1)?.["engine"], "maia-1100");
  }));

  await t.test("it is exported, and kept on the device", async () => {
    await inspect(page, "review");
    const pgn = await downloaded(page, "Annotated PGN");
    assert.equal(pgn.match(/\[%eval /g)?.length, 32);
    assert.match(pgn, /\$[246]\s\{ \[%eval \S+\] \w+\. \S+ was best\. \[%clk \S+\] \}\s\(/);

    const before = await accuracies(page);
    await click(page, "New");
    await page.reload();
    await click(page, /^Paul Morphy – Duke/);
    await see(page, "Reviewed by Outpost");
    assert.deepEqual(await accuracies(page), before);
  });

  await t.test("on a phone the verdict is on the screen with the board", async () => {
    await page.getByRole("group", { name: "Key moments" }).getByRole("button").first().click();
    await page.setViewportSize({ width: 320, height: 568 });
    await page.evaluate(() => scrollTo(0, 0));
    const verdict = await page.locator(".verdict strong").boundingBox();
    assert.ok(verdict && verdict.y + verdict.height <= 568, JSON.stringify(verdict));
    await page.setViewportSize({ width: 1280, height: 800 });
  });

  await t.test("moves past the end are a side line, and side lines are there when it is reopened", async () => {
    await bring(page, '[White "Ann"]\n\n1. e4 e5 *');
    await click(page, "Review this game");
    await see(page, "Reviewed by Outpost");
    await type(page, "d4");
    await page.keyboard.press("Home");
    await page.keyboard.press("End");
    await type(page, "Nf3", "Nc6");
    await inspect(page, "review-side-lines");
    await click(page, "New");
    await page.reload();
    await click(page, /^Ann – Black/);
    await hasMoves(page, "e4 e5");
    for (const text of ["Reviewed by Outpost", "1.d4", "2.Nf3"]) await see(page, text);
  });

  await t.test("a running review outlasts the start of another, and a reload", async () => {
    const other = await open();
    let isHeld = true;
    await other.routeWebSocket(/\/ws$/, (socket) => {
      socket.connectToServer().onMessage((frame) => {
        if (!isHeld || !frame.includes('"review.done"')) socket.send(frame);
      });
    });
    await visit(other, `${hub.address}/#review`);
    for (const white of ["Ann", "Bo"]) {
      await bring(other, `[White "${white}"]\n\n1. ${white === "Ann" ? "e4" : "d4"} *`);
      await click(other, "Review this game");
      await see(other, "2 of 2");
    }
    await click(other, "Reviews");
    assert.equal(await other.getByText("Running: 2 of 2").count(), 2);
    isHeld = false;
    await other.reload();
    await see(other, "Reviewed by Outpost");
    await see(other, "The review of Ann – Black is ready.");
    await other.close();
  });

  await t.test("it fills in live, and the browser finishes it if the hub drops", async (t) => {
    const other = await open();
    // The rest of the review is held back, so that the hub is stopped at a known point.
    await other.routeWebSocket(/\/ws$/, (socket) => {
      let passed = 0;
      socket.connectToServer().onMessage((frame) => {
        if (!frame.includes('"review.') || ++passed <= 20) socket.send(frame);
      });
    });
    await visit(other, hub.address, { analysing: false });
    await bring(other, OPERA);
    await tab(other, "Review");
    await click(other, "Review this game");
    await see(other, "20 of 34");
    assert.ok((await other.locator(".move small").count()) >= 19);
    await other.waitForFunction(
      () => performance.getEntries().filter(({ name }) => name.includes("stockfish")).length === 2,
    );
    await page.close();
    expectOutage(t, other);
    await hub.program.stop();
    await see(other, /Reviewed by Outpost.* and Stockfish lite/);
    assert.equal(await other.locator(".move small").count(), 33);
    await other.getByRole("group", { name: "Key moments" }).getByRole("button").first().click();
    await see(other, "Better");
  });
});
