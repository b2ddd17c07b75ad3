import assert from "node:assert/strict";
import { test } from "node:test";

import type { WebSocketRoute } from "playwright-core";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import {
  choose,
  click,
  Club,
  drag,
  expectOutage,
  frames,
  hasMoves,
  linesOf,
  play,
  see,
  shows,
  sitDown,
  tab,
  visit,
} from "./steps.ts";

test("playing a friend, with no token and no node", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const settings = { LOCAL_NODE: "off", PUBLIC_ANALYSIS: "off" };
  const first = await machine.startHub(settings);
  const [ada, grace, watcher] = [await open(), await open(), await open()];
  await visit(ada, `${first.address}/#friend`);

  await t.test("a game to mate outlives a reload and a restart of the hub", async () => {
    const link = await sitDown(ada, grace, "10 min");
    await visit(watcher, link);
    await see(ada, "1 watching");
    await drag(ada, "e2", "e4");
    await play(grace, "e5");
    await drag(grace, "b8", "c6");
    await play(ada, "Bc4");
    await hasMoves(ada, "e4 e5 Bc4 Nc6");

    await grace.reload();
    await hasMoves(grace, "e4 e5 Bc4 Nc6");
    await inspect(grace, "friend");
    await play(ada, "Qh5");
    await hasMoves(watcher, "e4 e5 Bc4 Nc6 Qh5");

    for (const page of [ada, grace, watcher]) expectOutage(t, page);
    await first.program.stop();
    await see(grace, "Reconnecting");
    await machine.startHub({ ...settings, PORT: new URL(first.address).port });
    await play(grace, "Nf6");
    await play(ada, "Qxf7");
    for (const page of [ada, grace, watcher]) await see(page, "White wins by checkmate");
    assert.equal(await watcher.getByLabel("Type a move").count(), 0);
    await watcher.close();
  });

  await t.test("a game is aborted, drawn or resigned", async () => {
    await click(ada, "New game");
    await sitDown(ada, grace);
    await click(grace, "Abort");
    await see(ada, "Game aborted");

    for (const ending of ["Draw by agreement", "White wins by resignation"]) {
      await click(ada, "New game");
      await sitDown(ada, grace);
      await play(ada, "d4");
      await play(grace, "d5");
      await click(ada, "Offer a draw");
      const presses = ending.startsWith("Draw") ? ["Accept the draw"] : ["Decline", "Resign", "Resign?"];
      for (const button of presses) await click(grace, button);
      await see(ada, ending);
    }
  });

  await t.test("a rematch changes the colours, and an offer that ends says why", async () => {
    await click(ada, "Rematch");
    await click(grace, "Decline");
    await see(ada, "Your friend declined the rematch offer.");
    await click(grace, "Rematch");
    await see(ada, "Your friend offers a rematch.");
    await inspect(ada, "friend-rematch");
    await click(ada, "Accept the rematch");
    await play(grace, "c4");
    await play(ada, "c5");
    await click(ada, "Offer a draw");
    await see(grace, "Your friend offers a draw.");
    await play(grace, "g3");
    await see(ada, "Your friend's move ended the draw offer.");
    await ada.reload();
    await play(ada, "g6");
    for (const button of ["Resign", "Resign?"]) await click(ada, button);
    await see(grace, "White wins by resignation");
  });

  await t.test("a flag falls on the hub's clock", async () => {
    await click(ada, "New game");
    await sitDown(ada, grace, "15 s");
    await play(ada, "e4");
    await play(grace, "c5");
    for (const page of [ada, grace]) await see(page, "Black wins on time");
    assert.equal(await grace.getByRole("timer", { name: "White's clock" }).textContent(), "0:00.0");
  });

  await t.test("each game is in the list", async () => {
    await click(ada, "New game");
    assert.equal(await ada.locator(".games li").count(), 5);
    await inspect(ada, "friend-games");
    await click(ada, /^<i>Grace<\/i> – Ada/);
    await hasMoves(ada, "c4 c5 g3 g6");
  });

  await t.test("a dead link says so", async () => {
    await grace.goto(`${first.address}/#room=${"x".repeat(22)}`);
    await see(grace, "This game is over or its link is wrong.");
  });
});

test("a seated player gets no analysis, and may claim from one who left", needsChromium, async (t) => {
  const open = await launch(t);
  const club = await Club.start(t, { ROOM_AWAY_MS: "1000" });
  club.startNode();
  const { link } = club.issue();
  const [ada, grace, tablet] = [await open(), await open(), await open()];
  await visit(ada, link, { analysing: false });
  await tab(ada, "Friend");
  await sitDown(ada, grace);
  await play(ada, "e4");
  await play(grace, "e5");
  await shows(ada, "rnbqkbnr/pppp1ppp/8/4p3");

  const wire = frames(ada);
  await ada.reload();
  await see(ada, "Your move");
  await tab(ada, "Play");
  await choose(ada, { "Your side": "Black", "Start position": "Chess960" });
  await click(ada, "Start game");
  await see(ada, "The engines rest while you play your friend.");
  await tab(ada, "Analyse");
  await see(ada, "The engines rest while you play your friend.");
  await visit(tablet, link);
  const refusal = tablet.getByRole("region", { name: /Outpost/ }).getByRole("status");
  assert.doesNotMatch((await refusal.textContent()) ?? "", /Stockfish/);

  assert.deepEqual([wire.sent.filter(({ type }) => type === "analyze"), ada.workers()], [[], []]);

  await grace.close();
  await tab(ada, "Friend");
  await click(ada, "Claim the win");
  await see(ada, "White wins as the opponent left");
  await click(tablet, "Try again");
  await linesOf(tablet, /Outpost/);
});

test("a game outlasts a dead connection, both players' absence, and its room", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub({ LOCAL_NODE: "off", ROOM_AWAY_MS: "100", ROOM_FINISHED_MS: "100" });
  const [ada, grace] = [await open(), await open()];
  let roomSocket: WebSocketRoute | undefined;
  await ada.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((frame) => {
      if (frame.includes('"room.state"')) roomSocket = socket;
      socket.send(frame);
    });
  });
  await ada.clock.install();
  await visit(ada, `${hub.address}/#friend`);
  const link = await sitDown(ada, grace);
  await see(ada, "Your move");

  await t.test("a move that the hub did not get is warned of within 3 s, and sent again", async () => {
    await ada.clock.pauseAt(await ada.evaluate(() => Date.now() + 60_000));
    roomSocket?.onMessage(() => undefined);
    await drag(ada, "e2", "e4");
    await ada.clock.runFor(2900);
    await see(ada, "The hub is not answering. Your move is not confirmed, and will be sent again.");
    await ada.clock.runFor(4000);
    await ada.clock.resume();
    await hasMoves(grace, "e4");
  });

  await t.test("without a clock it waits for both", async () => {
    await play(grace, "e5");
    await hasMoves(ada, "e4 e5");
    const watcher = await open();
    await visit(watcher, link);
    for (const page of [ada, grace]) await page.goto(`${hub.address}/?away#play`);
    await watcher.getByText("is away").nth(1).waitFor();
    for (const page of [ada, grace]) await page.goto(link);
    await play(ada, "Nf3");
    await hasMoves(grace, "e4 e5 Nf3");
  });

  await t.test("it stays on the board once its room has closed", async () => {
    for (const button of ["Resign", "Resign?"]) await click(grace, button);
    await see(ada, "White wins by resignation");
    const stranger = await open();
    const closed = stranger.getByText("This game is over or its link is wrong.");
    do {
      await stranger.goto(link.replace("#", `?${Date.now()}#`));
      await closed.or(stranger.getByText("resignation")).waitFor();
    } while (!(await closed.isVisible()));

    await roomSocket?.close();
    await see(ada, "Its link has expired");
    await grace.reload();
    for (const page of [ada, grace]) {
      await see(page, "White wins by resignation");
      await hasMoves(page, "e4 e5 Nf3");
    }
    await inspect(grace, "friend-closed");
  });
});
