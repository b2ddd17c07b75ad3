import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { click, see, shows, tab, type, visit } from "./steps.ts";
import { answer, DAY_MS, heading } from "./training.ts";

const EVANS = ["e4", "Nf3", "Bc4", "b4"];

test("openings", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const hub = await machine.startHub();
  writeFileSync(
    join(machine.home, "club.tsv"),
    "eco\tname\tpgn\nC50\tItalian Game: <b>Club</b> Line\t1. e4 e5 2. Nf3 Nc6 3. Bc4 h6\n" +
      "A01\tNimzo-Larsen Attack: Gift\t1. b3 e5 2. Ba3 Bxa3 3. Nc3\n" +
      "A01\tNimzo-Larsen Attack: Gift Declined\t1. b3 e5 2. Ba3 d5\n" +
      "A01\tNimzo-Larsen Attack: Modern Variation\t1. b3 e5 2. Bb2\n" +
      "A01\tNimzo-Larsen Attack: Spike\t1. b3 d5 2. e4 dxe4 3. Ba6\n",
  );
  assert.equal(await machine.start("outpost-hub openings import club.tsv").exited, 0);
  const page = await open({ timezoneId: "UTC", reducedMotion: "reduce" });
  await page.clock.install({ time: "2025-01-10T12:00Z" });
  await visit(page, hub.address, { analysing: false, sound: false });

  await t.test("the analysis board names a transposition, from the hub's list too", async () => {
    await type(page, "Nf3", "Nc6", "e4", "e5", "Bc4", "h6");
    await see(page, "C50 Italian Game: <b>Club</b> Line");
    await page.keyboard.press("ArrowLeft");
    await tab(page, "C50 Italian Game");
    await heading(page, "C50 Italian Game");
    await click(page, /^3\.\.\.Bc5/);
    await heading(page, "C50 Italian Game: Giuoco Piano");
    await inspect(page, "opening");
  });

  await t.test("an opening is one click, a browse or a search away", async () => {
    await page.keyboard.press("Home");
    await click(page, "French Defense");
    await shows(page, "rnbqkbnr/pppp1ppp/4p3/8/4P3");
    await page.goBack();
    await page.getByText("Indian defences").click();
    await click(page, /^E00 Catalan Opening/);
    await heading(page, "E00 Catalan Opening");

    await page.keyboard.press("/");
    await page.keyboard.type("evans x");
    await see(page, "No opening has that name or code.");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await heading(page, "C51 Italian Game: Evans Gambit");
  });

  await t.test("a drill shows a line once, and then asks for it", async () => {
    await click(page, "Drill as White");
    await see(page, "A new line: follow the arrows. Play e4.");
    await answer(page, ...EVANS);
    await click(page, "Next line");
    await see(page, /^Play the line from memory\.\s*$/);
    await answer(page, "e4", "Ba6");
    await heading(page, "Ba6 is not good enough");
    await see(page, /pawns behind the best\. Play Nf3\./);
    await answer(page, ...EVANS.slice(1));
    await see(page, "This line comes back in a moment.");
  });

  await t.test("a sound move outside the book passes, and the line waits a day", async () => {
    await click(page, "Next line");
    await answer(page, "d4");
    await see(page, "It is a main line too. Play e4.");
    await answer(page, ...EVANS.slice(0, 3), "d3");
    await heading(page, "d3 passes");
    await answer(page, "b4");
    await see(page, "This line comes back tomorrow.");
    await click(page, "Finish");
    await see(page, "All done. The next is due tomorrow.");
    await page.clock.fastForward(DAY_MS);
    await page.reload();
    await see(page, "Drill 1 due line");
    await click(page, "Remove");
    await click(page, "Remove?");
    await page.locator(".panel").getByText("Evans Gambit").waitFor({ state: "detached" });
  });

  await t.test("a named move that loses material is not taught", async () => {
    await page.goto(`${hub.address}/#openings=explore&moves=b2b3`);
    await click(page, /^1\.\.\.e5/);
    await see(page, "Gift");
    await page.keyboard.press("ArrowLeft");
    await click(page, "Drill as White");
    await see(page, "A new line");
    const kept = await page.evaluate(() => localStorage.getItem("outpost.training-1.drills") ?? "");
    assert.match(kept, /b2b3/);
    assert.doesNotMatch(kept, /b1c3|f1a6/);
  });
});
