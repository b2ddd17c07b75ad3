// The engines in WebAssembly, and a tab as a node of the pool.
// It runs after the other files, since an exam refuses an engine that a busy machine slows.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { choose, click, linesOf, secondTab, visit } from "../board/steps.ts";
import { inspect, join, press, see, setupLink } from "../portal/steps.ts";
import { launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";

const STOCKFISH = resolve(import.meta.dirname, "../../../portal/board/node_modules/stockfish/bin");
const SEARCHES = 200;

/** A battery that the test can unplug. */
const BATTERY = `{
  window.battery = Object.assign(new EventTarget(), { charging: true });
  navigator.getBattery = async () => battery;
}`;

interface Ending {
  type: string;
  verification?: string;
}

/** Runs a search of its own for each number, through the page's socket, and gives how each ended. */
function search(client: Page, numbers: number[], limits: object): Promise<Ending[]> {
  const script = `new Promise((done) => {
    const socket = new WebSocket(location.origin.replace("http", "ws") + "/ws");
    const [numbers, endings] = [${JSON.stringify(numbers)}, []];
    const send = (message) => socket.send(JSON.stringify(message));
    socket.onopen = () => send({ type: "hello", protocolVersion: 1, extensions: 1, client: { name: "test" } });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "welcome") numbers.forEach((number) => {
        const fen = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 0 9";
        const limits = ${JSON.stringify(limits)};
        send({ type: "analyze", sessionId: "s" + number, searchId: number, engine: "outpost", fen, moves: [], ...limits, nodes: limits.nodes + number });
      });
      if (["bestmove", "error"].includes(message.type) && endings.push(message) === numbers.length) done(endings, socket.close());
    };
  })`;
  return client.evaluate(script);
}

const servedBy = async (tab: Page): Promise<number> => Number(await tab.locator(".stats dd").first().textContent());

test("a tab donates", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const hub = await machine.startHub({ DOWNLOAD_DIR: STOCKFISH });
  const metric = async (series: string): Promise<number> => {
    const lines = (await (await fetch(`${hub.address}/metrics`)).text()).split("\n");
    return Number(lines.find((line) => line.startsWith(`outpost_${series} `))?.split(" ")[1]);
  };
  const [tab, client] = [await open(), await open()];
  await tab.addInitScript(BATTERY);
  await join(tab, await setupLink(hub), "Visitor");
  await visit(client, hub.address, { analysing: false });
  const donate = async (page: Page): Promise<void> => {
    await page.goto(`${hub.address}/portal/`);
    await press(page, "Donate from this tab");
    await see(page, /^Serving the pool/);
  };

  await t.test("WebAssembly counts the same bench nodes as native code", async (t) => {
    const native = await machine.start("outpost-engine bench").printed(/\d+ nodes \d+ nps/);
    const web = await client.evaluate<string>(`new Promise((done) => {
      const worker = new Worker(new URL("engine.js", document.querySelector("script").src), { type: "module" });
      worker.onmessage = ({ data }) => done(data, worker.terminate());
      worker.postMessage("bench");
    })`);
    t.diagnostic(`native: ${native}; WebAssembly: ${web}`);
    assert.equal(parseInt(web), parseInt(native));
  });

  await t.test("it passes its exam, and the trusted node finds no difference in 200 searches", async () => {
    await donate(tab);
    for (let first = 1; (await servedBy(tab)) < SEARCHES + 3; first += 4) {
      const endings = await search(client, [first, first + 1, first + 2, first + 3], { nodes: 50_000, verify: true });
      assert.deepEqual(endings.map(({ type, verification }) => `${type} ${verification}`), Array(4).fill("bestmove trusted"));
    }
    assert.ok((await metric('audits_total{verdict="passed"}')) >= SEARCHES);
    assert.equal(await metric('audits_total{verdict="convicted"}'), 0);
    await inspect(tab, "donate");
  });

  await t.test("it pauses on battery and asleep, and stops at once", async () => {
    const charge = (charging: boolean) => tab.evaluate(`battery.charging = ${charging}; battery.dispatchEvent(new Event("chargingchange"))`);
    await charge(false);
    await see(tab, "Paused on the node: it is on battery");
    await charge(true);
    await tab.evaluate('document.dispatchEvent(new Event("freeze"))');
    await see(tab, "Paused on the node: its tab is asleep");
    await tab.evaluate('document.dispatchEvent(new Event("resume"))');
    await see(tab, "Serving the pool.");
    await Promise.all([...tab.workers().map((worker) => worker.waitForEvent("close")), click(tab, "Stop")]);
    await see(tab, "Stopped.");
  });

  await t.test("a new page keeps the standing, and closing it mid-search costs the client nothing", async () => {
    const sent = new EventTarget();
    tab.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => payload.includes('"nodes":300000') && sent.dispatchEvent(new Event("start"))),
    );
    await donate(tab);
    await see(tab, "Serving the pool.");
    const [endings] = await Promise.all([
      search(client, [1, 2], { nodes: 3_000_000 }),
      once(sent, "start").then(() => tab.close()),
    ]);
    assert.deepEqual(endings.map(({ type }) => type), ["bestmove", "bestmove"]);
    assert.equal(await metric("failovers_total"), 1);
  });

  await t.test("the full Stockfish comes after a confirmed download, and is kept", async () => {
    await click(client, "Settings");
    await click(client, "Get the full Stockfish 19…");
    await see(client, "It is a download of 99 MB");
    await click(client, "Download");
    await see(client, "Remove the full Stockfish");
    await client.reload();
    await client.getByLabel("Engine", { exact: true }).check();
    await choose(client, { "Engine in this pane": "Stockfish 19 (browser)" });
    assert.equal((await linesOf(client, /Stockfish 19/)).length, 3);
  });
});

test("a tab with the full Stockfish is a twin of a node's Stockfish 19", needsChromium, async (t) => {
  const tab = await (await launch(t))();
  const machine = new Machine(t);
  const ENGINES_CONFIG = resolve(machine.home, "engines.json");
  const engine = { id: "stockfish", name: "Stockfish", enabled: true, binary: process.execPath, args: [resolve(STOCKFISH, "stockfish-19-single.js")] };
  writeFileSync(ENGINES_CONFIG, JSON.stringify({ engines: [engine] }));
  const hub = await machine.startHub({ DOWNLOAD_DIR: STOCKFISH, ENGINES_CONFIG });
  await join(tab, await setupLink(hub), "Visitor");
  await tab.goto(`${hub.address}/portal/`);
  await press(tab, "Donate from this tab");
  for (const button of ["Get the full Stockfish 19…", "Download"]) await click(tab, button);
  await see(tab, "This tab runs Stockfish 19.");
  const record = await secondTab(t, tab, (await tab.getByText("What all your tabs have given").getAttribute("href")) ?? "");
  await record.getByRole("row", { name: /^Stockfish 19.* Accepted/ }).waitFor({ timeout: 120_000 });
});
