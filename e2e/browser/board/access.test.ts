import assert from "node:assert/strict";
import { test } from "node:test";

import type { WebSocketRoute } from "playwright-core";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { choose, click, Club, expectOutage, frames, linesOf, see, type, visit } from "./steps.ts";

test("tokens, nodes and the browser's engine", needsChromium, async (t) => {
  const open = await launch(t);
  const club = await Club.start(t);
  const { address } = club.hub;
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  const wire = frames(page);
  const token = club.issue();

  await t.test("a visitor is offered sign-in, and Stockfish meanwhile", async () => {
    await page.clock.install();
    await visit(page, address);
    await see(page, "This hub's engines need a token.");
    assert.equal(await page.getByRole("link", { name: "Sign in" }).last().getAttribute("href"), "/portal/sign-in");
    assert.equal((await linesOf(page, /browser/)).length, 3);
    await inspect(page, "visitor");
  });

  await t.test("Stockfish is one worker, replaced if it fails and freed when idle", async () => {
    const [first, ...others] = page.workers();
    assert.ok(first);
    assert.deepEqual(others, []);
    await first.evaluate("self.onmessage = () => { throw new Error('a fault'); }; self.onerror = () => false; 0");
    const replaced = Promise.all([page.waitForEvent("worker"), first.waitForEvent("close")]);
    await type(page, "e4");
    const [second] = await replaced;
    assert.match((await linesOf(page, /browser/))[0] ?? "", /1\.\.\./);

    await Promise.all([second.waitForEvent("close"), page.clock.fastForward(61_000)]);
    assert.equal(page.workers().length, 0);
  });

  await t.test("a wrong token is named, and another can be entered", async () => {
    await page.goto(`${address}/#setup-token=dc1_mistyped`);
    await see(page, "This hub does not know your token.");
    assert.equal(page.url(), `${address}/`);
    await click(page, "enter a token");
    await click(page, "Forget token");
    await page.getByLabel("Token or setup link").fill(token.link);
    await click(page, "Save");
    await see(page, "Your node is offline.");
  });

  let node = club.startNode({ NODE_CPUS: "2", MAX_SESSIONS: "1" });
  await t.test("the node takes over when it connects, and the token is kept", async () => {
    await linesOf(page, /Outpost/);
    await page.reload();
    await see(page, "Study, run by Ada");
    assert.equal(await page.getByText("stranger").count(), 0);
    await click(page, "Settings");
    await click(page, "Copy link for another device");
    await see(page, "Link copied.");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), token.link);
    await click(page, "Close");
  });

  await t.test("its own node takes threads and hash", async () => {
    await click(page, "Search settings");
    await choose(page, { Threads: "2", Hash: "64 MB" });
    await linesOf(page, /Outpost/);
    const { threads, hash } = wire.sent.findLast(({ type }) => type === "analyze") ?? { type: "" };
    assert.deepEqual([threads, hash], [2, 64]);
  });

  await t.test("a search that waits shows its place in the queue", async () => {
    const other = await open();
    await visit(other, club.issue().link, { depth: 99, seconds: 600 });
    await see(other, /Depth \d+/);
    await type(page, "e5");
    await see(page, "number 1 in the queue");
    await other.close();
    await linesOf(page, /Outpost/);
  });

  await t.test("the browser takes over when the node goes", async () => {
    await node.stop();
    await type(page, "Nf3");
    await see(page, "Your node is offline.");
    await linesOf(page, /browser/);
    node = club.startNode();
    await linesOf(page, /Outpost/);
  });

  await t.test("a revoked token and a spent budget say so", async () => {
    club.machine.admin("token", "revoke", token.id);
    await see(page, "Your token or its node has been revoked.");

    const spender = await open();
    await visit(spender, club.issue("--daily-seconds", "1").link, { depth: 99, seconds: 2 });
    await linesOf(spender, /Outpost/);
    await type(spender, "d4");
    await see(spender, /Today's search time is used up\. It returns at \d/);
    await spender.close();
  });

  await t.test("a socket that died during sleep is replaced on waking", async () => {
    const tablet = await open();
    const sockets: WebSocketRoute[] = [];
    await tablet.routeWebSocket(/\/ws$/, (socket) => {
      sockets.push(socket);
      socket.connectToServer();
    });
    await tablet.clock.install();
    await visit(tablet, club.issue().link);
    await linesOf(tablet, /Outpost/);

    const pinged = new Promise((resolve) => sockets[0]?.onMessage(resolve));
    await tablet.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    assert.equal(await pinged, '{"type":"ping"}');
    await tablet.clock.fastForward(10_000);
    await type(tablet, "c4");
    assert.match((await linesOf(tablet, /Outpost/))[0] ?? "", /1\.\.\./);
    assert.equal(sockets.length, 2);
  });

  await t.test("a hub that hangs is named within 3 s, and the banner is true if no engine can be had", async (t) => {
    const visitor = await open();
    let isHung = false;
    await visitor.routeWebSocket(/\/ws$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) => (isHung ? undefined : server.send(frame)));
    });
    await visitor.route(/stockfish/, (route) => route.abort());
    expectOutage(t, visitor);
    await visitor.clock.install();
    await visit(visitor, club.issue().link);
    await linesOf(visitor, /Outpost/);

    await visitor.clock.pauseAt(await visitor.evaluate(() => Date.now() + 60_000));
    isHung = true;
    await type(visitor, "b3");
    await visitor.clock.runFor(2900);
    await see(visitor, "The hub is not answering.");
    await visitor.clock.runFor(3500);
    await visitor.clock.resume();
    await see(visitor, "The hub cannot be reached. There is no engine meanwhile");
    await see(visitor, "The engine could not be loaded");
    assert.equal(await visitor.getByText(/runs in this browser|has taken over/).count(), 0);
  });
});
