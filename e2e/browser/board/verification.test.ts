import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { bring, click, frames, linesOf, see, visit } from "./steps.ts";

test("results say who vouches for them, and go when they are withdrawn", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const hub = await machine.startHub({ LOCAL_NODE: "off" });
  machine.admin("operator", "add", "Ada");
  const { id = "", token = "" } = machine.admin("node", "add", "Study", "--operator", "Ada", "--pool", "--trusted");
  const HUB_URL = `${hub.address.replace("http", "ws")}/link`;
  await machine.start("outpost-node", { HUB_URL, NODE_TOKEN: token, NODE_POOL: "on" }).printed(/Serving the pool/);
  const vouched = /^Outpost .* · trusted$/;

  const reviewer = await open();
  await visit(reviewer, `${hub.address}/#review`, { reviewNodes: 1000 });
  await bring(reviewer, "1. e4 e5 2. Qh5 *");
  await click(reviewer, "Review this game");
  await see(reviewer, vouched);

  const analyst = await open();
  const wire = frames(analyst);
  await visit(analyst, hub.address, { depth: 8 });
  await linesOf(analyst, /Outpost/);
  await click(analyst, "Search settings");
  await analyst.getByLabel("Verify on a second machine").check();
  await see(analyst, vouched);
  assert.equal(wire.sent.findLast(({ type }) => type === "analyze")?.["verify"], true);
  await inspect(analyst, "analyse-verified");

  machine.admin("node", "distrust", id);
  await Promise.all([
    see(reviewer, "The hub has withdrawn its review"),
    see(analyst, "The hub has withdrawn these lines"),
  ]);
  await see(reviewer, "Review this game");
  assert.equal(await analyst.locator(".pv .score").count(), 0);
});
