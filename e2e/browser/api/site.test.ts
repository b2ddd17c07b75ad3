// Another site's page uses the hub's module, with a token that is bound to that site.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";

import type * as api from "../../../portal/assets/outpost.mjs";
import { launch, needsChromium } from "../support/browser.ts";
import { cleanUp } from "../support/cleanup.ts";
import { Machine } from "../support/programs.ts";

const EXAMPLE = readFileSync(new URL("../../../examples/page.html", import.meta.url), "utf8");

test("the hub's module on another site", needsChromium, async (t) => {
  const machine = new Machine(t);
  const hub = await machine.startHub({ PUBLIC_ANALYSIS: "off" });
  machine.admin("operator", "add", "Ann");
  const flags = ["--operator", "Ann", "--built-in-node", "--origin", "http://club.test"];
  const token = machine.admin("token", "add", "Site", ...flags)["token"] ?? "";

  const html = EXAMPLE.replace("https://chess.example.org", hub.address).replace("YOUR_TOKEN", token);
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(t, () => server.close().closeAllConnections());
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const page = await (await launch(t, { "club.test": site, "copy.test": site }))();

  await t.test("the example shows lines, and names an illegal move", async () => {
    await page.goto("http://club.test/");
    await page.getByText(/^(depth \d+: [^\n]+\n){3}best move: \w+/).waitFor();
    await page.getByLabel("Moves").fill("e4 e4");
    await page.getByLabel("Moves").press("Enter");
    await page.getByText("1... e4 is not a legal move").waitFor();
  });

  await t.test("a search can be given up, and a job goes through its states", async () => {
    const seen = await page.evaluate(
      async ([address, token]) => {
        const { Outpost } = (await import(`${address}/api/v1/outpost.mjs`)) as typeof api;
        const hub = new Outpost({ token });
        const search = new AbortController();
        const endless = hub.analyse({ depth: 99 }, { onLines: search.abort.bind(search), signal: search.signal });
        const seen: unknown[] = [await endless.catch(() => search.signal.aborted)];

        const file = new Blob(["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"]);
        const { id } = await hub.createJob(file, { kind: "positions", depth: 99 }, { idempotencyKey: "a" });
        seen.push((await hub.pauseJob(id)).state);
        await hub.resumeJob(id);
        await hub.cancelJob(id);
        seen.push((await hub.waitForJob(id)).state, (await hub.jobs()).length);
        await hub.deleteJob(id);
        seen.push(await hub.job(id).catch((error: api.OutpostError) => error.status));
        return seen;
      },
      [hub.address, token],
    );
    assert.deepEqual(seen, [true, "paused", "cancelled", 1, 404]);
  });

  await t.test("a copy of the page on another site is refused", async () => {
    await page.goto("http://copy.test/");
    await page.getByText("this token works only on pages of http://club.test").waitFor();
  });
});
