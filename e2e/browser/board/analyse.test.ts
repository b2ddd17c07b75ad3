import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import {
  bring,
  choose,
  click,
  drag,
  frames,
  hasMoves,
  linesOf,
  MAIA,
  OPERA,
  see,
  shows,
  tap,
  type,
  visit,
  withMaia,
} from "./steps.ts";

test("analysing", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub({ NODE_CPUS: "2", ...MAIA });
  const page = await open();
  const wire = frames(page);
  await visit(page, hub.address);

  await t.test("the first load is under 100 KB, and may run nothing else", async () => {
    await linesOf(page, /Outpost/);
    const sizes = await page.evaluate(() =>
      performance
        .getEntries()
        .flatMap((entry) =>
          entry instanceof PerformanceResourceTiming ? [[entry.name, entry.transferSize] as const] : [],
        ),
    );
    const total = sizes.reduce((sum, [, size]) => sum + size, 0);
    t.diagnostic(`first load: ${total} bytes`);
    assert.ok(total > 30_000 && total < 100_000, JSON.stringify(sizes));

    const policy = (await fetch(hub.address)).headers.get("content-security-policy") ?? "";
    assert.match(policy, /^default-src 'none'; script-src 'self'; style-src 'self';/);
    const script = sizes.find(([name]) => name.endsWith("app.js"))?.[0] ?? "";
    const gzipped = await fetch(script, { headers: { "accept-encoding": "gzip" } });
    assert.equal(gzipped.headers.get("content-encoding"), "gzip");
    assert.match(gzipped.headers.get("cache-control") ?? "", /immutable/);
    assert.equal((await fetch(`${hub.address}/board/old/app.js`)).headers.get("cache-control"), "no-cache");
    assert.equal((await fetch(`${hub.address}/board/old/nothing`)).status, 404);
  });

  await t.test("moves are dragged, clicked and typed, and are announced", async () => {
    await drag(page, "e2", "e4");
    await hasMoves(page, "e4");
    await tap(page, "f7");
    await page.locator("square.move-dest:visible").nth(1).waitFor();
    assert.equal(await page.locator("square.move-dest:visible").count(), 2);
    await tap(page, "f5");
    await hasMoves(page, "e4 f5");
    await type(page, "Ke3");
    await see(page, "Ke3 is not a legal move.");
    await type(page, "qh5");
    await page.locator("square.check:visible").waitFor();
    assert.equal(await page.locator(".board [aria-live]").textContent(), "White: queen h5 check");
  });

  await t.test("variations are made, walked, promoted, deleted and undone", async () => {
    await page.keyboard.press("ArrowLeft");
    await type(page, "exf5", "Nf6");
    await see(page, "2.exf5");
    await page.keyboard.press("ArrowUp");
    await shows(page, "rnbqkbnr/ppppp1pp/8/5p1Q");
    await page.keyboard.press("ArrowDown");
    await click(page, "Make main line");
    await hasMoves(page, "e4 f5 exf5 Nf6");
    await page.keyboard.press("Delete");
    await hasMoves(page, "e4 f5 Qh5+");
    await page.keyboard.press("Control+z");
    await hasMoves(page, "e4 f5 exf5 Nf6");
    await click(page, "Redo");
    await hasMoves(page, "e4 f5 Qh5+");
    await page.keyboard.press("f");
    await page.reload();
    await page.locator(".board .orientation-black").waitFor();
    await shows(page, "rnbqkbnr/ppppp1pp/8/5p2/4P3");
  });

  await t.test("a promotion is chosen or called off", async () => {
    await bring(page, "7k/P7/8/8/8/8/7p/K7 w - - 0 1");
    await drag(page, "a7", "a8");
    await page.getByRole("group", { name: "Promote to" }).press("Escape");
    await drag(page, "a7", "a8");
    await click(page, "knight");
    await hasMoves(page, "a8=N");
    await page.keyboard.press("Delete");
    await page.getByLabel("Type a move").fill("a8");
    await page.keyboard.press("Enter");
    await page.getByRole("group", { name: "Promote to" }).waitFor();
    await page.keyboard.type("rKg7\n");
    await hasMoves(page, "a8=R+ Kg7");
  });

  await t.test("after a move on the board, keys do not go to the last button or list", async () => {
    await click(page, "New");
    await drag(page, "e2", "e4");
    await hasMoves(page, "e4");
    await linesOf(page, /Outpost/);
    await page.keyboard.press("Space");
    await page.locator(".moves > .move").nth(1).waitFor();
    await page.getByLabel("Engine in this pane").focus();
    await drag(page, "a2", "a3");
    await page.locator(".moves > .move").nth(2).waitFor();
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await shows(page, "rnbqkbnr/pppppppp/8/8/4P3");
  });

  await t.test("lines have scores, arrows and previews, and obey the controls", async () => {
    await bring(page, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    await click(page, "Search settings");
    await choose(page, { Lines: "5", Depth: "12", Time: "30 s" });
    await see(page, "Depth 12");
    const lines = await linesOf(page, /Outpost/);
    assert.deepEqual([lines.length, lines[0]], [5, "#11.Ra8#"]);
    const { multipv, depth, movetime } = wire.sent.findLast(({ type }) => type === "analyze") ?? { type: "" };
    assert.deepEqual([multipv, depth, movetime], [5, 12, 30_000]);
    await page.getByRole("img", { name: "Evaluation: #1" }).waitFor();
    await page.locator('.board .cg-shapes [cgHash*="a1,a8"]').waitFor({ state: "attached" });
    await see(page, "A stranger's machine may see your positions");

    await page.getByRole("button", { name: "Ra8#" }).hover();
    await page.getByRole("img", { name: "The position after Ra8#" }).waitFor();
    await click(page, /Ra8#/);
    await see(page, "White wins by checkmate");
    await choose(page, { Lines: "3", Depth: "8" });
    await click(page, "Search settings");
  });

  await t.test("a held arrow key shows no line of another position and trips no limit", async () => {
    await bring(page, OPERA);
    await linesOf(page, /Outpost/);
    // At every change of the page, note the position and the scores and moves beside it.
    const watched = await page.evaluateHandle(() => {
      const shown = new Set<string>();
      new MutationObserver(() => {
        const scores = [...document.querySelectorAll(".pane .score")].map((score) => score.textContent);
        const fen = document.querySelector<HTMLElement>(".board")?.dataset["fen"] ?? "";
        const [, turn, , , , number] = fen.split(" ");
        for (const score of scores) shown.add(`${(Number(number) - 1) * 2 + Number(turn === "b")} ${score}`);
      }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      return shown;
    });
    const [firstSent, firstReceived] = [wire.sent.length, wire.received.length];
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    for (const key of ["ArrowLeft", "ArrowRight"]) {
      for (let press = 1; press <= 32; press++) {
        await page.keyboard.down(key);
        if (press % 8 === 0) await linesOf(page, /Outpost/);
      }
    }

    const plies = new Map(
      wire.sent.slice(firstSent).map(({ searchId, moves }) => [searchId, (moves as string[] | undefined)?.length]),
    );
    const told = wire.received.slice(firstReceived).flatMap(({ searchId, info }) => {
      const [ply = NaN, score] = [
        plies.get(searchId),
        (info as { score: { cp?: number; mate?: number } } | undefined)?.score,
      ];
      const forWhite = (value = 0): number => (ply % 2 ? 0 - value : value);
      if (!score) return [];
      return score.mate ? `${ply} #${forWhite(score.mate)}` : `${ply} ${(forWhite(score.cp) / 100).toFixed(2)}`;
    });
    const shown = await watched.evaluate((set) => [...set].map((entry) => entry.replace("+", "")));
    assert.ok(shown.length >= 8);
    assert.deepEqual(
      shown.filter((entry) => !told.includes(entry)),
      [],
    );

    // Far faster than any keyboard, and for longer than the hub's burst allows.
    await page.evaluate(async () => {
      for (let press = 0; press < 400; press++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: press % 40 < 20 ? "ArrowLeft" : "ArrowRight" }));
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
    await page.keyboard.press("ArrowLeft");
    await linesOf(page, /Outpost/);
    assert.ok(wire.sent.length - firstSent < 200, `${wire.sent.length - firstSent} frames`);
    assert.deepEqual(
      wire.received.filter(({ type }) => type === "error"),
      [],
    );
  });

  await t.test("engines run side by side, the browser's among them", async () => {
    await click(page, "Bg5");
    assert.equal(page.workers().length, 0);
    await click(page, "Add an engine");
    await choose(page, { "Engine in this pane": "Stockfish lite (browser)" });
    for (const engine of [/Outpost/, /browser/])
      assert.match((await linesOf(page, engine))[0] ?? "", /^\+\d\.\d\d9\.\.\./);
  });

  await t.test("Maia gives the moves that people play", withMaia(async () => {
    await click(page, "Add an engine");
    await choose(page, { "Engine in this pane": "Maia 1500" });
    const moves = page.getByRole("region", { name: "Maia 1500" }).getByRole("button", { name: /\d+%/ });
    await moves.first().waitFor();
    const shares = (await moves.allTextContents()).map((text) => Number(/ (\d+)%/.exec(text)?.[1]));
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => b - a),
    );
    assert.equal(shares.length, 5);

    const sent = wire.sent.length;
    await click(page, "Previous move");
    await linesOf(page, /Outpost/);
    assert.equal(wire.sent.slice(sent).find(({ type }) => type === "analyze")?.["engine"], "maia-1500");
  }));

  await inspect(page, "analyse");
});
