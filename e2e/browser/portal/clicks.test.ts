import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { fill, inspect, PASSWORD, press, see, setupLink } from "./steps.ts";

/** Sends a form, and again before its answer is shown, as a second click on a slow network does. */
async function sendTwice(page: Page, button: string): Promise<void> {
  await page.route("**/portal/**", async (route) => {
    await route.fetch({ maxRedirects: 0 });
    await route.continue();
  }, { times: 1 });
  await press(page, button);
}

/** A double click that is so slow that the page has changed before its second half. */
async function slowDoubleClick(page: Page, button: string): Promise<void> {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: button }).first().click()]);
  await page.getByRole("button", { name: button }).first().hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("a second click does no harm, and an administrator stops a guest", needsChromium, async (t) => {
  const machine = new Machine(t);
  const hub = await machine.startHub();
  const page = await (await launch(t))();
  const visit = (path: string) => page.goto(`${hub.address}/portal${path}`);

  await t.test("forms that are sent twice act once", async () => {
    await page.goto(await setupLink(hub));
    await fill(page, { Name: "Ada", "New password": PASSWORD });
    await sendTwice(page, "Create account");
    await see(page, "Add your first node");

    await visit("/groups/new");
    await fill(page, { Group: "7b", Names: "Ada King\nAda Li\nBen" });
    await sendTwice(page, "Create tokens");
    await see(page, "works only on the hub's own computer");
    await inspect(page, "group-cards-loopback");
    await press(page, "Done");
    assert.equal(await page.locator("tbody tr").count(), 3);
    await visit("/tokens?group=7b&search=ada");
    await page.getByText("Revoke the 2 found").dblclick();
    await see(page, "They stop at once and for good");
    await inspect(page, "group-found");
  });

  await t.test("the second half of a double click does not press the next row's button", async () => {
    for (const label of ["One", "Two"]) {
      await visit("/account");
      await fill(page, { "What the key is for": label });
      await press(page, "Create key");
    }
    await visit("/account");
    await slowDoubleClick(page, "Delete");
    await press(page, "Account");
    await see(page, "Also delete the account's 1 API key");
  });

  await t.test("live status goes on while a link in it has the focus", async () => {
    await visit("/admin/nodes");
    await page.getByRole("link", { name: "Built-in node" }).focus();
    await see(page, "0 of 1 busy");
    const guest = machine.start("outpost analyse --movetime 500000", { OUTPOST_HUB: hub.address });
    await see(page, "1 of 1 busy");
    assert.equal(await page.locator(":focus").textContent(), "Built-in node");

    await press(page, "Searches");
    await inspect(page, "admin-searches");
    await press(page, "End");
    await see(page, "Nothing is being searched");
    assert.notEqual(await guest.exited, 0);
    assert.match(guest.output, /administrator of the hub ended/);
  });

  await t.test("a job is ended only after its consequence is shown", async () => {
    await fetch(`${hub.address}/api/v1/jobs?kind=review&depth=60`, { method: "POST", body: "1. e4 e5 *" });
    await visit("/admin/jobs");
    await page.getByText("End", { exact: true }).dblclick();
    await see(page, "It cannot be resumed");
    await inspect(page, "admin-jobs");
    await press(page, "End job");
    await see(page, "No job is unfinished");
  });

  await t.test("the heaviest guest is blocked and let back", async () => {
    do await press(page, "Usage");
    while ((await page.locator("tbody tr").count()) === 0);
    await inspect(page, "admin-usage");
    await press(page, "Block");
    await press(page, "Guests");
    await inspect(page, "admin-guests");
    await press(page, "Unblock");
    await see(page, "No guest is blocked");
  });
});
