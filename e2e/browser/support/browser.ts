// Headless Chromium, and the checks that every page must pass.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "node:test";

import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

import { cleanUp } from "./cleanup.ts";

const PATIENCE_MS = 60_000;
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

const executablePath =
  process.env["CHROMIUM"] ??
  (process.env["PATH"] ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Options for a test that needs Chromium: it is skipped without it, unless tools are required. */
export const needsChromium = {
  timeout: 10 * PATIENCE_MS,
  skip: !executablePath && !process.env["OUTPOST_REQUIRE_TOOLS"] && "chromium is not on PATH; CHROMIUM can name it",
};

export type OpenPage = (options?: BrowserContextOptions) => Promise<Page>;

/**
 * Starts a browser that can reach loopback only, and gives a function that opens a page with
 * cookies of its own. A script error or a breach of the content security policy fails the test.
 *
 * `aliases` maps host names to addresses on loopback, for pages that must not count as local.
 */
export async function launch(test: TestContext, aliases: Record<string, string> = {}, flags: string[] = []): Promise<OpenPage> {
  assert.ok(executablePath, "chromium is not on PATH");
  const rules = Object.entries(aliases).map(([name, address]) => `MAP ${name} ${new URL(address).host}`);
  const resolver = [...rules, "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"].join(", ");
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server", `--host-resolver-rules=${resolver}`, ...flags];
  const browser = await chromium.launch({ executablePath, args });
  const errors: string[] = [];
  cleanUp(test, async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return async (options = {}) => {
    const page = await browser.newPage({ viewport: DESKTOP, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // Tests ask for pages that are refused.
      const expected = /the server responded with a status of (4..|502)/.test(message.text());
      if (message.type() === "error" && !expected) errors.push(message.text());
    });
    return page;
  };
}

/**
 * Checks the page with axe and for sideways scrolling, on a dark phone and a light desktop.
 * With SCREENSHOTS set to a folder it also saves both there.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  for (const [viewport, colorScheme] of [[PHONE, "dark"], [DESKTOP, "light"]] as const) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const folder = process.env["SCREENSHOTS"];
    if (folder) await page.screenshot({ path: join(folder, `${name}-${viewport.width}.png`), fullPage: true });

    const where = `${name} at ${viewport.width} px`;
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`), [], where);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= viewport.width, `${where} is ${width} px wide`);
  }
}
