import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { centre, choose, click, downloaded, hasMoves, see, tab, type, visit } from "./steps.ts";

const style = (page: Page, selector: string, property: string): Promise<string> =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);

async function importFile(page: Page, text: string): Promise<void> {
  await page
    .getByLabel("Import from a file")
    .setInputFiles({ name: "x.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("the device", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub({ ACCESS_TOKEN: "a-long-shared-secret" });
  const page = await open();
  const phone = await open({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });
  await visit(page, `${hub.address}/#setup-token=a-long-shared-secret`, { analysing: false });

  await t.test("a move makes a sound unless that is switched off", async () => {
    const tones = await page.evaluateHandle(() => {
      const started: number[] = [];
      OscillatorNode.prototype.stop = (when = 0) => void started.push(when);
      return started;
    });
    await type(page, "e4");
    await click(page, "Settings");
    await page.getByLabel("Sound").uncheck();
    await click(page, "Close");
    await type(page, "g5");
    await hasMoves(page, "e4 g5");
    assert.equal(await tones.evaluate((started) => started.length), 1);
  });

  await t.test("looks are chosen and kept", async () => {
    const classic = await style(page, "piece.king.white", "background-image");
    await click(page, "Settings");
    await inspect(page, "settings");
    await choose(page, { Theme: "Dark", Board: "Blue", Pieces: "Geometric" });
    await page.getByLabel("Coordinates").uncheck();
    await page.reload();
    assert.equal(await style(page, "body", "background-color"), "rgb(20, 22, 21)");
    assert.match(await style(page, "cg-board", "background-image"), /rgb\(131, 160, 179\)/);
    assert.notEqual(await style(page, "piece.king.white", "background-image"), classic);
    assert.equal(await page.locator("coords").count(), 0);
  });

  await t.test("there is help, and a manifest that Chromium accepts", async () => {
    await page.keyboard.press("?");
    await see(page, "Switch between variations");
    await inspect(page, "help");
    await page.keyboard.press("Escape");
    const { errors, data = "" } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    assert.match(data, /"display": "standalone"/);
  });

  await t.test("Back closes a dialog and no more, and is not spent on one that is closed", async () => {
    await tab(page, "Play");
    await click(page, "Settings");
    await page.evaluate(() => history.back());
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(page.url(), `${hub.address}/#play`);
    await click(page, "Help");
    await click(page, "Close");
    await page.evaluate(() => history.back());
    await hasMoves(page, "e4 g5");
  });

  await t.test("an export brings everything but the token to a phone", async () => {
    await tab(page, "Review");
    await click(page, "Review this game");
    await see(page, "Reviewed by Outpost");
    await click(page, "Settings");
    const exported = await downloaded(page, "Export to a file");
    assert.doesNotMatch(exported, /secret/);

    await visit(phone, `${hub.address}/#review`);
    await click(phone, "Settings");
    await importFile(phone, "1. e4");
    await see(phone, "This is not a file that the board exported.");
    await importFile(phone, exported.replace('"madeAt":', '"madeAt":"x","was":'));
    await see(phone, "This export is damaged at reviews.0.madeAt.");
    const game = { start: { fen: "8/8 w", chess960: false }, side: "white", moves: [], turnBeganAt: 0 };
    await importFile(phone, exported.replace('"game":null', `"game":${JSON.stringify(game)}`));
    await see(phone, "This export is damaged at game.");
    await importFile(phone, exported);
    await see(phone, "Reviewed by Outpost");
    await phone.locator("[data-pieces=geometric]").waitFor();
  });

  await t.test("moves are tapped on a phone", async () => {
    await click(phone, "New");
    await phone.evaluate(() => scrollTo(0, 0));
    for (const square of ["g1", "f3"]) await phone.touchscreen.tap(...(await centre(phone, square)));
    await hasMoves(phone, "Nf3");
  });

  await t.test("what the last release kept, and what it exported, opens whole", async () => {
    const release = (name: string): string => readFileSync(new URL(`released/${name}.json`, import.meta.url), "utf8");
    const [upgraded, importing] = [await open(), await open()];
    await upgraded.goto(`${hub.address}/portal/sign-in`);
    await upgraded.evaluate((text) => void Object.assign(localStorage, JSON.parse(text)), release("storage"));
    await upgraded.goto(hub.address);
    await upgraded.reload();
    await visit(importing, hub.address, { analysing: false });
    await click(importing, "Settings");
    await importFile(importing, release("export"));

    for (const each of [upgraded, importing]) {
      await hasMoves(each, "e4 e5 Qh5?!");
      await see(each, "1.d4");
      await tab(each, "Review");
      await see(each, "Reviewed by Outpost");
      await tab(each, "Play");
      await type(each, "Nc3");
      await hasMoves(each, "c4 c5 Nc3");
      await tab(each, "Openings");
      await tab(each, /^Drills/);
      await see(each, "Scotch Game");
    }

    await click(importing, "Settings");
    await click(phone, "Settings");
    await importFile(phone, await downloaded(importing, "Export to a file"));
    await tab(phone, "Play");
    await hasMoves(phone, "c4 c5 Nc3");
  });
});
