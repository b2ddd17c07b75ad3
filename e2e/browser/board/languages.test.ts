// The board and the portal in other languages.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { fill, inspect as inspectPortal, PASSWORD, press, setupLink } from "../portal/steps.ts";
import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { gameOf } from "./season.ts";
import { click, hasMoves, see, tab, visit } from "./steps.ts";
import { VIEWS } from "./views.ts";

const BLUNDER = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5 0-1";

const languageOf = (page: Page): Promise<string | null> => page.locator("html").getAttribute("lang");

async function switchTo(page: Page, code: string): Promise<void> {
  await Promise.all([page.waitForEvent("load"), page.locator("select.language").selectOption(code)]);
}

test("languages", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub();
  const page = await open({ locale: "de-CH", reducedMotion: "reduce" });
  let boardLink = "";

  await t.test("the portal follows the browser, its errors too, and every page fits a phone in German", async () => {
    await page.goto(await setupLink(hub));
    await fill(page, { Name: "Trainerin", "Neues Passwort": "kurz" });
    await press(page, "Konto erstellen");
    await see(page, /^Ein Passwort hat 10 bis \d+ Zeichen\.$/);
    await inspectPortal(page, "de-portal-welcome");
    await fill(page, { "Neues Passwort": PASSWORD });
    await press(page, "Konto erstellen");
    await press(page, "Knoten hinzufügen");
    await fill(page, { Name: "Vereinsheim" });
    await press(page, "Knoten hinzufügen");
    await inspectPortal(page, "de-portal-install");
    await press(page, "Zum Knoten");
    await inspectPortal(page, "de-portal-node");
    await press(page, "Konto");
    await press(page, "Pool-Token holen");
    boardLink = (await page.getByRole("link", { name: "In diesem Browser nutzen" }).getAttribute("href")) ?? "";
    await inspectPortal(page, "de-portal-issued");
    await press(page, "Fertig");
    await see(page, /^\d+\. \S+ 20\d\d$/);
    await inspectPortal(page, "de-portal-token");
    const own = ["", "nodes", "nodes/new", "tokens", "tokens/new", "groups/new", "jobs", "account", "privacy", "terms", "nothing"];
    const admin = ["", "/searches", "/jobs", "/usage", "/guests", "/operators", "/nodes", "/invitations", "/log"];
    for (const path of [...own, ...admin.map((path) => `admin${path}`)]) {
      await page.goto(`${hub.address}/portal/${path}`);
      await inspectPortal(page, `de-portal-${path.replace("/", "-")}`);
    }
    await see(page, "Die Übersetzungen stammen von einem Sprachmodell.");
  });

  await t.test("the first load is under 100 KB in German too", async () => {
    const fresh = await open({ locale: "de" });
    await visit(fresh, hub.address);
    await see(fresh, "Tiefe 8");
    const sizes = await fresh.evaluate(() => performance.getEntries().map((entry) => (entry as PerformanceResourceTiming).transferSize || 0));
    const total = sizes.reduce((sum, size) => sum + size);
    assert.ok(total > 30_000 && total < 100_000, String(total));
  });

  await t.test("the board reads and shows German pieces and numbers, and exports English", async () => {
    await visit(page, boardLink);
    for (const move of ["Sf3", "Sf6", "Dd3"]) {
      await page.getByLabel("Zug tippen").fill(move);
      await page.keyboard.press("Enter");
    }
    await see(page, "Dd3 ist kein erlaubter Zug.");
    await hasMoves(page, "Sf3 Sf6");
    await page.locator(".pv .score").getByText(/^[-+]?\d,\d\d$/).first().waitFor();
    await click(page, "Export");
    assert.match(await page.locator("dialog textarea").last().inputValue(), /1\. Nf3 Nf6/);
    await inspect(page, "de-export");
    await click(page, "Schließen");
  });

  await t.test("every view of the board fits a phone in German, and the hub's sentences are German", async () => {
    for (const [button, name] of [["Import", "import"], ["Aufbau", "editor"], ["Einstellungen", "settings"], ["Hilfe", "help"]] as const) {
      await click(page, button);
      await inspect(page, `de-${name}`);
      await click(page, "Schließen");
    }
    await tab(page, "Bibliothek");
    const buffer = Buffer.from(gameOf("Ann", "Bo", "2025.01.01", BLUNDER));
    await page.getByLabel("Datei wählen").setInputFiles({ name: "Runde 1.pgn", mimeType: "text/plain", buffer });
    await click(page, "Starten");
    await see(page, "Fertig");
    await inspect(page, "de-job");
    await page.goto(`${hub.address}/#library=games`);
    await tab(page, /^Ann – Bo/);
    await click(page, "4.Dxe5+??");
    await see(page, "Das verpasst Matt durch Dxf7#.");
    for (const { fragment } of VIEWS) {
      await page.goto(`${hub.address}/#${fragment}`);
      await page.getByText("Wird geladen…").waitFor({ state: "detached" });
      await inspect(page, `de-${fragment.replace(/&.*/, "").replace("=", "-")}`);
    }
  });

  await t.test("the switch in either header overrules the browser, for both", async () => {
    await switchTo(page, "fr");
    await see(page, "Ouvertures");
    await page.goto(`${hub.address}/portal/nodes`);
    await see(page, "Ajouter le nœud");
    await switchTo(page, "nl");
    assert.equal(await languageOf(page), "nl");
    await page.goto(hub.address);
    await see(page, "Puzzels");
    assert.equal(await languageOf(page), "nl");
  });
});
