// A club's own network: plain http, under a name that a browser does not count as secure.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test, type TestContext } from "node:test";

import { launch, needsChromium } from "../support/browser.ts";
import { Lichess } from "../support/lichess.ts";
import { Machine, type Settings } from "../support/programs.ts";
import { confirm, continueWithLichess, fill, inspect, join, press, scan, see, setupLink, shown } from "./steps.ts";

const ORIGIN = "http://club.test";

async function club(t: TestContext, settings: Settings = {}) {
  const hub = await new Machine(t).startHub({ PUBLIC_ORIGIN: ORIGIN, LOCAL_NODE: "off", ...settings });
  return { hub, open: await launch(t, { "club.test": hub.address }) };
}

test("links and QR codes carry the public origin, and copy buttons copy", needsChromium, async (t) => {
  const { hub, open } = await club(t);
  const page = await open();
  await join(page, await setupLink(hub), "Coach");
  assert.equal(await page.evaluate(() => isSecureContext), false);

  await press(page, "Add node");
  await fill(page, { Name: "$(touch x) <script>".padEnd(64, "W") });
  await press(page, "Add node");
  const command = /^HUB_URL=ws:\/\/club\.test\/link \\\nNODE_TOKEN=\w+ \\\nALLOW_PLAINTEXT=on \\\noutpost-node configure <\/dev\/null &&\noutpost-node$/;
  assert.match(await shown(page, "In a terminal"), command);
  assert.doesNotMatch((await page.locator("code").allTextContents()).join(), /touch|script/);
  await press(page, "Nodes");
  await inspect(page, "nodes");

  await press(page, "Account");
  await press(page, "Get a pool token");
  const token = await shown(page, "Token");
  const link = `${ORIGIN}/#setup-token=${token}`;
  assert.equal(await scan(page.locator(".qr").first()), link);
  assert.equal(await scan(page.locator(".qr").last()), `daisychess://setup?token=${token}&hub=ws%3A%2F%2Fclub.test%2Fws`);

  await page.getByRole("group", { name: "This hub's board" }).getByRole("button").click();
  await see(page, "Copied");
  await press(page, "Account");
  await page.getByLabel("What the key is for").press("ControlOrMeta+V");
  assert.equal(await page.getByLabel("What the key is for").inputValue(), link);
});

test("thirty tokens in one action, with names that stay text", needsChromium, async (t) => {
  const { hub, open } = await club(t);
  const page = await open();
  const odd = ["</textarea><script>alert(1)</script>", "=1+1", "مريم 2", 'Smith, "Jo"'];
  const names = [...odd, ...Array.from({ length: 26 }, (_, index) => `Student ${index + 10}`)];
  const group = "<b>7 & 8</b>";
  await join(page, await setupLink(hub), "Coach");
  await press(page, "Tokens");
  await inspect(page, "tokens-empty");
  await press(page, "Create for a class");

  const repeated = [...names, "=1+1"].join("\n");
  await fill(page, { Group: group, Names: repeated, "Last day": "2999-06-30" });
  await press(page, "Create tokens");
  await see(page, 'Line 31 repeats "=1+1"');
  assert.equal(await page.getByLabel("Names").inputValue(), repeated);
  await inspect(page, "group-new");

  await fill(page, { Names: names.join("\n") });
  await press(page, "Create tokens");
  assert.deepEqual(await page.locator("h2 > bdi").allTextContents(), names);
  await inspect(page, "group-cards");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export CSV").click()]);
  const rows = (await text(await download.createReadStream())).trimEnd().split("\r\n").slice(1);
  const cells = rows.map((row) => row.slice(1, -1).split('","'));
  assert.deepEqual(cells.map((row) => row[0]), [odd[0], "'=1+1", odd[2], 'Smith, ""Jo""', ...names.slice(4)]);
  assert.ok(cells.every((row) => row[1] === group && row[5] === "2999-06-30"));
  assert.equal(new Set(cells.map((row) => row[2])).size, 30);

  await page.emulateMedia({ media: "print" });
  assert.equal(await page.getByRole("navigation").count(), 0);
  await page.emulateMedia({ media: "screen" });
  assert.equal(await scan(page.locator(".qr").first()), cells[0]?.[3]);

  await press(page, "Done");
  await inspect(page, "group");
  await press(page, "=1+1");
  await confirm(page, "Revoke it", "Revoke token");
  await press(page, group);
  assert.equal(await page.getByText("Active", { exact: true }).count(), 29);
  await confirm(page, "Revoke all 30", "Revoke 30 tokens");
  assert.equal(await page.getByText("Revoked", { exact: true }).count(), 30);
});

test("forms work without JavaScript", needsChromium, async (t) => {
  const { hub, open } = await club(t);
  const page = await open({ javaScriptEnabled: false });
  await join(page, await setupLink(hub), "Coach");
  await press(page, "Add node");
  await fill(page, { Name: "Old name" });
  await press(page, "Add node");
  assert.equal(await page.getByRole("button", { name: "Copy" }).count(), 0);
  await press(page, "Go to the node");

  await fill(page, { Name: "New name", "Pool share (%)": "150" });
  await press(page, "Save");
  await see(page, "Enter a number from 1 to 100.");
  await fill(page, { "Pool share (%)": "50" });
  await press(page, "Save");
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), "New name");
  await confirm(page, "Delete it", "Delete node");
  await see(page, "Add your first node");
});

for (const origin of [ORIGIN, `${ORIGIN}/`]) {
  test(`signing in with Lichess at ${origin}`, needsChromium, async (t) => {
    const lichess = await Lichess.start(t);
    const settings = { PUBLIC_ORIGIN: origin, LICHESS_URL: `${lichess.address}/`, HUB_ADMIN_LICHESS: "GRACE" };
    const { hub, open } = await club(t, settings);
    const page = await open();

    await page.goto(`${ORIGIN}/portal/sign-in`);
    await continueWithLichess(page, "Grace", "Cancel");
    await see(page, "You cancelled at Lichess, so you are not signed in.");
    await page.goto(`${ORIGIN}/portal/nodes`);
    assert.equal(page.url(), `${ORIGIN}/portal/sign-in`);

    // Begun under another name of the hub, it still ends at the public origin.
    await page.goto(`${hub.address}/portal/tokens?search=a`);
    await continueWithLichess(page, "Grace");
    assert.equal(page.url(), `${ORIGIN}/portal/tokens?search=a`);
    assert.deepEqual(lichess.callbacks, Array(3).fill(`${ORIGIN}/portal/lichess/callback`));
    await press(page, "Admin");
    await see(page, "Administration");
    await page.goto(await setupLink(hub));
    await see(page, "This link has been used");
  });
}

test("Lichess signs in only the browser that asked, and never as a namesake", needsChromium, async (t) => {
  const lichess = await Lichess.start(t);
  const { hub, open } = await club(t, { LICHESS_URL: lichess.address });
  const [admin, guest] = [await open(), await open()];
  await join(admin, await setupLink(hub), "Ada");
  await admin.goto(`${ORIGIN}/portal/admin/invitations`);
  await press(admin, "Create invitation");
  const invitation = await shown(admin, "Link");

  const authorizeWithAnother = async (parameter: string): Promise<void> => {
    await guest.goto(invitation);
    await press(guest, "Continue with Lichess");
    const url = new URL(guest.url());
    url.searchParams.set(parameter, "x".repeat(43));
    await guest.goto(url.href);
    await fill(guest, { Username: "Ada" });
    await press(guest, "Authorize");
  };
  await authorizeWithAnother("state");
  await see(guest, "This sign-in was not started in this browser");
  assert.deepEqual(lichess.calls, []);
  await authorizeWithAnother("code_challenge");
  await see(guest, "Lichess did not confirm the sign-in");
  assert.deepEqual(lichess.calls, ["POST /api/token 400"]);

  await guest.goto(invitation);
  await continueWithLichess(guest, "Ada");
  await see(guest, /^Ada \(\w{8}\)$/);
  assert.equal(await guest.getByRole("link", { name: "Admin" }).count(), 0);
});
