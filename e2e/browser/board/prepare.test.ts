import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { dropFile, gameOf, jobIs, MARKUP } from "./season.ts";
import { bring, choose, click, doubleClick, downloaded, hasMoves, see, tab, type, visit } from "./steps.ts";

const REPERTOIRE = "1. e4 e5 (1... d5 2. Qg4) (1... c5 2. Nf3 d6 3. d4) 2. Nf3 Nc6 (2... d6 3. Ng5) 3. Bb5 *";
const GAMES = [
  ...[1, 2, 3].map((day) => gameOf(MARKUP, "Bo", `2025.01.0${day}`, "1. e4 e5 2. Nf3 Qg5 3. Nxg5 1-0")),
  ...[4, 5].map((day) => gameOf("Ann", "Bo", `2025.02.0${day}`, "1. e4 c5 2. Nf3 d6 3. c3 0-1")),
  gameOf("Ann", "Cy", "2024.02.06", "1. d4 d5 1/2-1/2"),
].join("\n\n");

test("preparing for a game", needsChromium, async (t) => {
  const hub = await new Machine(t).startHub();
  const page = await (await launch(t))();
  await visit(page, `${hub.address}/#library`, { sound: false });
  await see(page, "Drop a PGN file");
  await dropFile(page, "season.pgn", GAMES);
  await click(page, "Start");
  await jobIs(page, "Done");

  await t.test("a repertoire's errors and gaps are listed, and its sound lines are drilled", async () => {
    await tab(page, "Jobs");
    await page.route("https://lichess.org/api/study/abcd1234.pgn", (route) =>
      route.fulfill({ body: REPERTOIRE, headers: { "access-control-allow-origin": "*" } }),
    );
    await page.getByLabel("Address of a public Lichess study").fill("https://lichess.org/study/abcd1234/chapter1");
    await click(page, "Get study");
    await choose(page, { Task: "Check a repertoire for White" });
    await see(page, /^14 positions cost/);
    await doubleClick(page, "Start");
    await jobIs(page, "Done");
    for (const line of ["1. e4 d5 2. Qg4", "1. e4 e5 2. Nf3 d6 3. Ng5", "1. e4 e5 2. Nf3 Qg5"]) await see(page, line);
    await see(page, "Common in the library");
    await inspect(page, "repertoire");
    assert.match(await downloaded(page, "PGN"), /Qg4\s\$4/);
    await doubleClick(page, "Drill this repertoire");
    await see(page, "As White · 2 lines");
  });

  await t.test("an opponent's weak lines lead to the explorer", async () => {
    await page.goto(`${hub.address}/#library=report&player=Bo`);
    await click(page, "I have White");
    const first = (list: string) => page.getByRole("list", { name: list }).getByRole("button").first();
    assert.equal(await first("Goes wrong with").textContent(), "1. e4 e5 2. Nf3 Qg5");
    assert.equal(await first("Your repertoire has no answer to").textContent(), "1. e4 e5 2. Nf3 Qg5");
    await inspect(page, "opponent");
    await first("Scores worst after").click();
    await hasMoves(page, "e4 e5");

    await page.route("https://explorer.lichess.org/**", async (route) => {
      assert.equal(await route.request().headerValue("authorization"), "Bearer mine");
      const results = { white: 7, draws: 1, black: 2 };
      const json = { ...results, moves: [{ ...results, uci: "g1f3", san: "Nf3", averageRating: 1777 }] };
      await route.fulfill({ json, headers: { "access-control-allow-origin": "*" } });
    });
    await page.getByLabel("Explorer").check();
    await see(page, MARKUP);
    await page.keyboard.press("Home");
    await see(page, "6 games");
    await page.getByText("Which games").click();
    await page.getByLabel("Player", { exact: true }).fill("ann");
    await page.getByLabel("Since").fill("2025");
    await page.getByLabel("Your Lichess token").fill("mine");
    await click(page, "Show");
    await see(page, "2 games");
    await see(page, "1777");
    await inspect(page, "explorer");
    await page.getByLabel("Explorer").first().uncheck();
  });

  await t.test("a tree grows where it is steered", async () => {
    await page.keyboard.press("End");
    await click(page, "Deepen this position");
    await choose(page, { Size: "100 positions" });
    await doubleClick(page, "Start");
    await jobIs(page, "Done");
    await page.reload();
    const rows = page.getByRole("list", { name: "Moves of the tree" }).getByRole("listitem");
    const sizeOf = async (san: string) =>
      parseInt(await rows.filter({ has: page.getByLabel(`More of ${san}`) }).locator("p").innerText());
    await rows.first().waitFor();
    const sans = await rows.getByLabel(/^More of/).evaluateAll((all) => all.map((it) => it.ariaLabel?.slice(8) ?? ""));
    const [best = "", worst = ""] = [sans[0], sans.at(-1)];
    const before = [await sizeOf(best), await sizeOf(worst)];
    for (const name of [`None of ${best}`, `More of ${worst}`]) {
      await doubleClick(page, name);
      await page.getByRole("button", { name, pressed: true }).waitFor();
    }
    await doubleClick(page, "Add 100 positions");
    await see(page, "Add 200 positions");
    await page.reload();
    assert.ok((await sizeOf(worst)) - (before[1] ?? 0) > Math.max((await sizeOf(best)) - (before[0] ?? 0), 50));
    await inspect(page, "tree");
    await rows.first().getByRole("button").first().click();
    await page.getByRole("heading", { name: /^2\./ }).waitFor();
    assert.equal(((await (await fetch(`${hub.address}/api/v1/jobs`)).json()) as unknown[]).length, 3);
  });

  await t.test("an endgame has its verdict, and is played out against perfect defence", async () => {
    await tab(page, "Analyse");
    await bring(page, "8/8/4k3/8/4K3/8/4P3/8 w - - 0 1");
    await see(page, /White wins: mate in \d+/);
    await inspect(page, "tablebase");
    await doubleClick(page, "Play it out");
    await type(page, "Ke3");
    await see(page, "You gave up the win.");
    await page.locator(".moves .move").nth(1).waitFor();
  });
});
