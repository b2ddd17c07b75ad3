import assert from "node:assert/strict";
import { test } from "node:test";

import { launch, needsChromium } from "../support/browser.ts";
import { Lichess } from "../support/lichess.ts";
import { Machine } from "../support/programs.ts";
import { confirm, continueWithLichess, fill, inspect, PASSWORD, press, see, setupLink, shown } from "./steps.ts";

test("from an empty hub to a token revoked in the middle of a search", needsChromium, async (t) => {
  const open = await launch(t);
  const lichess = await Lichess.start(t);
  const hub = await new Machine(t).startHub({ LICHESS_URL: lichess.address });
  const [admin, coach] = [await open(), await open()];
  const desktop = new Machine(t);

  await t.test("the printed link makes the first administrator, once", async () => {
    await admin.goto(await setupLink(hub));
    await fill(admin, { Name: "Ada", "New password": "short" });
    await press(admin, "Create account");
    await see(admin, "A password has 10 to 256 characters.");
    assert.equal(await admin.getByLabel("Name").inputValue(), "Ada");
    await inspect(admin, "welcome");

    await admin.getByLabel("New password").fill(PASSWORD);
    await admin.keyboard.press("Enter");
    await see(admin, "Add your first node");
    await inspect(admin, "nodes-empty");

    await coach.goto(await setupLink(hub));
    await see(coach, "This link has been used");
    await inspect(coach, "refusal");
  });

  await t.test("a second operator signs in with Lichess once sign-up is open", async () => {
    await coach.goto(`${hub.address}/portal`);
    await inspect(coach, "home");
    await press(coach, "Get started");
    await inspect(coach, "sign-in");
    await continueWithLichess(coach, "Grace");
    await see(coach, "This hub is by invitation");

    await press(admin, "Admin");
    await press(admin, "Invitations");
    await admin.getByLabel("Anyone with a Lichess account may join").check();
    await press(admin, "Save");

    await press(coach, "Go to sign-in");
    await continueWithLichess(coach, "Grace");
    await see(coach, "Add your first node");
    assert.equal(await coach.getByRole("link", { name: "Admin" }).count(), 0);
    assert.deepEqual(lichess.calls.slice(3), ["POST /api/token 200", "GET /api/account 200", "DELETE /api/token 204"]);
    assert.equal(lichess.tokens.size, 0);
  });

  await t.test("the pasted command connects a node, and the page says so by itself", async () => {
    await press(coach, "Add node");
    await fill(coach, { Name: "Study desktop" });
    await inspect(coach, "node-new");
    await press(coach, "Add node");
    await see(coach, "Waiting for the node to connect");
    desktop.start(await shown(coach, "For a shell"));
    await see(coach, "Connected.");
    await inspect(coach, "node-commands");

    await coach.reload();
    await see(coach, "0 of 1 slot busy");
    assert.doesNotMatch(await coach.content(), /dcn_/);
    const check = desktop.start("outpost-node check");
    assert.equal(await check.exited, 0, check.output);
  });

  await t.test("a token analyses on that node until it is revoked", async () => {
    const nodePage = coach.url();
    await press(coach, "Create a token for it");
    await fill(coach, { Label: "My laptop" });
    await inspect(coach, "token-new");
    await press(coach, "Create token");
    await inspect(coach, "token-links");
    const login = { OUTPOST_HUB: hub.address, OUTPOST_TOKEN: await shown(coach, "Token") };

    const short = desktop.start("outpost analyse --depth 6 --json", login);
    assert.equal(await short.exited, 0, short.output);
    assert.match(short.output, /"bestMove":"[a-h][1-8][a-h][1-8]"/);

    const long = desktop.start("outpost analyse --movetime 500000", login);
    await coach.goto(nodePage);
    await see(coach, "1 of 1 slot busy");
    await see(coach, "Searches a day");
    await inspect(coach, "node");
    await press(coach, "Tokens");
    await inspect(coach, "tokens");
    await press(coach, "My laptop");
    await inspect(coach, "token");
    await admin.goto(`${hub.address}/portal/admin/searches`);
    await see(admin, "1 running and 0 waiting");
    await confirm(coach, "Revoke it", "Revoke token");

    assert.notEqual(await long.exited, 0);
    assert.match(long.output, /revoked/);
    await coach.goto(nodePage);
    await see(coach, "0 of 1 slot busy");
  });

  await t.test("the administrator sees it all, and disabling the operator locks them out", async () => {
    await press(admin, "Overview");
    await see(admin, "2 of 2");
    await inspect(admin, "admin-overview");
    await admin.goto(`${hub.address}/portal/admin/nodes`);
    await inspect(admin, "admin-nodes");
    await press(admin, "Study desktop");
    await confirm(admin, "Suspend it", "Suspend node");
    await inspect(admin, "admin-node");
    await see(coach, "It may rejoin the pool at");

    await press(admin, "Grace");
    await confirm(admin, "Disable them", "Disable operator");
    await inspect(admin, "admin-operator");
    await see(coach, "This page has stopped updating");
    await coach.reload();
    await see(coach, "An administrator has disabled this account");

    await press(admin, "Show in the log");
    await see(admin, "token.revoke");
    await inspect(admin, "admin-log");
    await press(admin, "Operators");
    await inspect(admin, "admin-operators");
  });

  await t.test("the remaining pages pass inspection", async () => {
    await press(admin, "Invitations");
    await press(admin, "Create invitation");
    await inspect(admin, "invitation-link");
    await press(admin, "Back");
    await inspect(admin, "admin-invitations");
    await press(admin, "Account");
    await fill(admin, { "What the key is for": "Backups" });
    await press(admin, "Create key");
    await inspect(admin, "api-key");
    await press(admin, "Account");
    await inspect(admin, "account");
    await press(admin, "Get a pool token");
    assert.match(await shown(admin, "Token"), /^dc1_/);
    for (const document of ["Privacy", "Terms"]) {
      await press(admin, document);
      await inspect(admin, document.toLowerCase());
    }
  });
});
