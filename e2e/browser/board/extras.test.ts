// The photo, the 3D board and the installed app.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page, Request } from "playwright-core";

import { cameraFor, centreOf } from "../../../portal/board/src/solid/camera.ts";
import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { choose, click, downloaded, expectOutage, hasMoves, OPERA, see, shows, tab, tap, type, visit } from "./steps.ts";

const QUIET = { analysing: false, sound: false };

test("a position from a photo, with a stand-in for Anthropic", needsChromium, async (t) => {
  const page = await (await launch(t))();
  await visit(page, (await new Machine(t).startHub()).address, QUIET);
  const requests: Request[] = [];
  let reply = { status: 401, json: {} };
  const ranks = (...ranks: string[]) => ({ status: 200, json: { content: [{ type: "text", text: JSON.stringify({ ranks }) }] } });
  await page.route("https://api.anthropic.com/v1/messages", (route) => {
    requests.push(route.request());
    return route.fulfill({ ...reply, headers: { "access-control-allow-origin": "*" } });
  });
  const attach = (buffer: Buffer) => page.getByLabel("Choose a photo").setInputFiles({ name: "board.png", mimeType: "image/png", buffer });
  const photo = await page.locator(".board").screenshot();
  await click(page, "Set up");
  await click(page, "From a photo");
  await page.getByLabel("Your Anthropic API key").fill(" sk-ant-secret ");
  await attach(Buffer.from("no picture"));
  await click(page, "Read the position");
  await see(page, "This browser cannot read the file as a picture.");
  await attach(photo);
  await inspect(page, "photo");
  assert.equal(requests.length, 0);

  await click(page, "Read the position");
  await see(page, "Anthropic does not accept this key.");
  const [request] = requests;
  assert.equal(request?.headers()["authorization"], "Bearer sk-ant-secret");
  assert.match(request.postData() ?? "", /"type":"image","source":\{"type":"base64","media_type":"image\/jpeg","data":"\/9j\//);

  reply = ranks();
  await click(page, "Read the position");
  await see(page, "The model found no chess board in this photo.");
  const empty = Array<string>(5).fill("........");
  reply = ranks("....k..P", ...empty, "........", "....K...");
  await click(page, "Read the position");
  await see(page, "A pawn cannot stand on h8.");
  reply = ranks("....k...", ".......P", ...empty, "....K...");
  await click(page, "Read the position");
  await click(page, "Use this position");
  await shows(page, "4k3/7P/8/8/8/8/8/4K3 w");

  await click(page, "Settings");
  assert.doesNotMatch(await downloaded(page, "Export to a file"), /sk-ant/);
});

/** Where a square is drawn on the 3D board, seen from White's side. */
async function solidCentre(page: Page, square: string): Promise<[number, number]> {
  const box = await page.locator("canvas.solid").boundingBox();
  assert.ok(box);
  const { x, y } = centreOf(square.charCodeAt(0) - 97 + 8 * (Number(square[1]) - 1)).project(cameraFor("white"));
  return [box.x + ((1 + x) * box.width) / 2, box.y + ((1 - y) * box.height) / 2];
}

test("the 3D board", needsChromium, async (t) => {
  const { address } = await new Machine(t).startHub();

  await t.test("plays by mouse, touch and typing", async (t) => {
    const page = await (await launch(t, {}, ["--enable-unsafe-swiftshader"]))({ hasTouch: true });
    await visit(page, address, QUIET);
    await click(page, "Settings");
    await page.getByLabel("3D board").check();
    await click(page, "Close");
    await page.mouse.move(...(await solidCentre(page, "e2")));
    await page.mouse.down();
    await page.mouse.move(...(await solidCentre(page, "e4")), { steps: 2 });
    await page.mouse.up();
    await hasMoves(page, "e4");
    for (const square of ["g8", "f6"]) await page.touchscreen.tap(...(await solidCentre(page, square)));
    await hasMoves(page, "e4 Nf6");
    for (const square of ["e1", "e2"]) await page.mouse.click(...(await solidCentre(page, square)));
    await type(page, "Nxe4");
    await hasMoves(page, "e4 Nf6 Ke2 Nxe4");
    await inspect(page, "solid");
  });

  await t.test("stays flat without WebGL, and says so", async (t) => {
    const page = await (await launch(t, {}, ["--disable-3d-apis"]))();
    await visit(page, address, { ...QUIET, solid: true });
    await tap(page, "e2", "e4");
    await hasMoves(page, "e4");
    await click(page, "Settings");
    await see(page, "This browser cannot show the 3D board, so it stays flat.");
  });
});

/** A headless browser installs nothing, so this tells the page what an installed one would. */
const AS_INSTALLED = `{
  const match = matchMedia;
  window.matchMedia = (query) => match(query.includes("standalone") ? "all" : query);
  Object.defineProperty(window, "launchQueue", { value: { setConsumer: (take) => (window.launch = take) } });
}`;

test("the installed app", needsChromium, async (t) => {
  const page = await (await launch(t))();
  const hub = await new Machine(t).startHub();
  await page.addInitScript(AS_INSTALLED);
  await visit(page, hub.address, QUIET);

  await t.test("has a manifest that Chromium accepts", async () => {
    const browser = await page.context().newCDPSession(page);
    assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  });

  await t.test("opens a file that the system hands it", async () => {
    await page.evaluate(`launch({ files: [{ getFile: async () => new File([${JSON.stringify(OPERA)}], "opera.pgn") }] })`);
    await see(page, "Paul Morphy");
  });

  await t.test("takes a shared file and plays, with no hub", async (t) => {
    await page.evaluate(async () => {
      const engine = new URL("engine.wasm", document.querySelector("script")?.src);
      while (!(await caches.match(engine))) await new Promise(requestAnimationFrame);
    });
    expectOutage(t, page);
    await hub.program.stop();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.evaluate(async () => {
      const body = new FormData();
      body.set("file", new File(["1. d4 f5 *"], "shared.pgn"));
      await fetch("/shared", { method: "POST", body, redirect: "manual" });
    });
    await page.goto(`${hub.address}/?shared`);
    await hasMoves(page, "d4 f5");
    await tab(page, "Play");
    await choose(page, { "Your side": "Black", "Start position": "Chess960" });
    await click(page, "Start game");
    await see(page, "Your move");
    await see(page, "Outpost plays in this browser instead.");
  });
});
