import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import type { Daily } from "../../../portal/board/src/puzzles/wire.ts";
import { launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { frames, secondTab, serveToAll, setupLinkOf, tab, visit } from "./steps.ts";
import { wrongMove } from "./training.ts";
import { type Scene, VIEWS } from "./views.ts";

test("every view", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const { address } = await machine.startHub();
  machine.admin("operator", "add", "Club");
  const settings = { analysing: false, sound: false };

  await t.test("is in the table, and its tabs are whole at 320 px", async () => {
    const page = await open({ viewport: { width: 320, height: 568 } });
    await visit(page, address, settings);
    const found = [];
    for (const view of await page.locator("header nav a").allTextContents()) {
      await tab(page, view);
      await page.locator(`header [aria-current]:text-is("${view}")`).waitFor();
      await page.locator("main > .stage, main > div").first().waitFor();
      const pages = await page.locator("nav.tabs a").allTextContents();
      found.push(...(pages.length > 0 ? pages.map((name) => [view, name]) : [[view]]));
      const cutOff = await page.locator("nav a").evaluateAll((links) =>
        links.filter((link) => {
          const [own, row] = [link.getBoundingClientRect(), link.parentElement?.getBoundingClientRect()];
          return own.right > Math.min(row?.right ?? 0, innerWidth) + 1 || link.scrollWidth > link.clientWidth;
        }).length,
      );
      assert.deepEqual([cutOff, await page.evaluate(() => document.documentElement.scrollWidth)], [0, 320], view);
    }
    assert.deepEqual(found.sort(), VIEWS.map(({ tabs }) => tabs).sort());
    await page.close();
  });

  for (const view of VIEWS) {
    await t.test(`${view.tabs.join(", ")}: a double click does one thing, and a second tab loses nothing`, async (t) => {
      const browsers: Page[] = [];
      const openBrowser = async (): Promise<Page> => {
        const opened = await open({ reducedMotion: "reduce", serviceWorkers: "block" });
        browsers.push(opened);
        return opened;
      };
      const page = await openBrowser();
      const [wire, paths] = [frames(page), Array<string>()];
      page.on("request", (request) => paths.push(new URL(request.url()).pathname));
      const own = `${address}/#${view.fragment}`;
      const scene: Scene = {
        page,
        openBrowser,
        openTab: (other = own) => secondTab(t, page, other),
        sent: (kind) => [...wire.sent.map(({ type }) => type), ...paths].filter((each) => each === kind).length,
        puzzle: async (path) => ((await (await fetch(`${address}/api/puzzles/${path}`)).json()) as Daily).puzzle,
        serve: (text) => serveToAll(t, () => text),
        member: (name) => setupLinkOf(machine, address, name),
        wrongMove: (puzzle) => wrongMove(machine, puzzle),
      };
      await page.clock.install();
      await visit(page, own, settings);
      await view.doubleClicks(scene);
      await view.twoTabs(scene);
      for (const browser of browsers) await browser.close();
    });
  }
});
