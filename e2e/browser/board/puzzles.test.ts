import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Daily, Puzzle, Puzzles } from "../../../portal/board/src/puzzles/wire.ts";
import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { bring, click, downloaded, expectOutage, hasMoves, see, shows, tab, visit } from "./steps.ts";
import { answer, copied, DAY_MS, figure, heading, myTurn, ownMoves, wrongMove } from "./training.ts";

/** Friday morning in Auckland, while it is Thursday in London. */
const FRIDAY = Date.parse("2025-01-10T09:00+13:00");

/** A mate that either rook forces, and a line that wins a queen. */
const IMPORTED = `PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
rooks,8/7k/R7/1R6/8/8/8/K7 b - - 0 1,h7h8 b5b7 h8g8 a6a8,1500,80,90,100,mate mateIn2,,
queen,rnb1kbnr/pppp1ppp/8/4p3/4P2q/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3,d1g4 h4g4,1500,80,90,100,hangingPiece,,Vienna_Game
`;

test("puzzles", needsChromium, async (t) => {
  const open = await launch(t);
  const machine = new Machine(t);
  const hub = await machine.startHub();
  const get = async <T>(path: string): Promise<T> => (await fetch(`${hub.address}/api/puzzles/${path}`)).json() as T;
  const page = await open({
    timezoneId: "Pacific/Auckland",
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.clock.install({ time: FRIDAY });
  await visit(page, `${hub.address}/#puzzles`, { analysing: false, sound: false });
  const nextDay = (): Promise<void> => page.clock.fastForward(DAY_MS);

  await t.test("the daily puzzle is solved, shared, and remembered", async () => {
    const { puzzle } = await get<Daily>("daily/2025-01-10");
    await heading(page, /Friday,? 10 January 2025/);
    await see(page, "Proved: only one first move mates in 2.");
    await answer(page, await wrongMove(machine, puzzle));
    await figure(page, "Tries left", 2);
    await page.reload();
    await figure(page, "Tries left", 2);
    await myTurn(page);
    await page.keyboard.press("h");
    await see(page, `Move the piece on ${puzzle.moves[0]?.slice(0, 2)}.`);
    await answer(page, ...ownMoves(puzzle));
    await heading(page, "Solved");
    await figure(page, "Streak", 1);
    const link = `${hub.address}/#puzzles=daily&date=2025-01-10`;
    assert.equal(await copied(page, "Copy result"), `Outpost daily 2025-01-10 🟥🟨🟩\n${link}`);
    await inspect(page, "daily");
  });

  await t.test("the weekend's is failed, which ends the streak, and both are in the archive", async () => {
    await nextDay();
    await click(page, "Today's puzzle");
    await see(page, "Mate in 3.");
    await figure(page, "Streak", 1);
    const wrong = await wrongMove(machine, (await get<Daily>("daily/2025-01-11")).puzzle);
    await answer(page, wrong, wrong, wrong);
    await heading(page, "Not solved");
    await figure(page, "Streak", 0);
    assert.match(await copied(page, "Copy result"), /^Outpost daily 2025-01-11 🟥🟥🟥⬜⬜⬜\n/);
    await page.locator(".moves").getByText(/#$/).waitFor();

    await click(page, "Archive");
    const archive = page.getByRole("dialog");
    await archive.getByRole("link", { name: /11 January, not solved/ }).waitFor();
    await archive.getByRole("link", { name: /10 January, solved/ }).click();
    await heading(page, "Solved");
  });

  await t.test("any move that forces the mate counts, and only what is proved is claimed", async () => {
    writeFileSync(join(machine.home, "puzzles.csv"), IMPORTED);
    assert.equal(await machine.start("outpost-hub puzzles import puzzles.csv").exited, 0);
    await page.goto(`${hub.address}/#puzzles=rated&id=rooks`);
    await see(page, "there is more than one way to it");
    await answer(page, "Ra7", "Rb8");
    await heading(page, "Solved");
    await figure(page, "Your rating", "1675?");

    await page.goto(`${hub.address}/#puzzles=rated&opening=Vienna_Game`);
    await see(page, "Not proved: this line is an engine's choice");
    await answer(page, "Qd8");
    await heading(page, "Qd8 is not this puzzle's move");
    await answer(page, "Qxg4");
    await see(page, "But not at the first try.");
    await figure(page, "Played", 2);
    assert.match((await page.getByRole("group", { name: "Latest results" }).textContent()) ?? "", /^\+175−\d+$/);
    await click(page, "Analyse");
    await hasMoves(page, "Qg4 Qxg4");

    await page.goto(`${hub.address}/#puzzles=rated&theme=noSuchTheme`);
    await see(page, "No puzzle here fits this choice.");
  });

  const startRush = async (length: string): Promise<Puzzle[]> => {
    const [response] = await Promise.all([page.waitForResponse(/\/rush\?/), click(page, length)]);
    return ((await response.json()) as Puzzles).puzzles;
  };

  await t.test("a rush ends when its time is up", async () => {
    await tab(page, "Rush");
    for (const puzzle of (await startRush("3 minutes")).slice(0, 2)) await answer(page, ...ownMoves(puzzle));
    await figure(page, "Solved", 2);
    await page.clock.fastForward("02:00");
    await page
      .getByRole("timer")
      .getByText(/^0:\d\d/)
      .waitFor();
    await page.clock.fastForward("01:00");
    await heading(page, "Time is up");
    await see(page, "2 solved, a new record");
    await figure(page, "Best in 3 minutes", 2);
  });

  await t.test("or at the third strike", async () => {
    for (const puzzle of (await startRush("5 minutes")).slice(0, 3)) {
      await answer(page, await wrongMove(machine, puzzle));
    }
    await heading(page, "Three strikes");
    await figure(page, "Best in 5 minutes", 0);
  });

  await t.test("a reviewed mistake is trained, and comes back when it is due", async () => {
    await tab(page, "Review");
    await bring(page, '[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxe5+ Nxe5');
    await click(page, "Review this game");
    await click(page, "Train");
    await click(page, "White");
    await see(page, "Ann – Bo: 1 puzzle from 1 mistake.");
    await click(page, "Train 1 mistake");
    await see(page, "You played 4.Qxe5+.");
    await answer(page, "Qxe5+");
    await heading(page, "Qxe5+ is the move from your game");
    await answer(page, "Qxf7#");
    await see(page, "This comes back today.");
    // The button has the focus, and then gives it back to the field.
    await page.keyboard.press("Enter");
    await myTurn(page);
    await page.keyboard.type("Qf7\n");
    await see(page, "This comes back tomorrow.");
    await click(page, "Finish");
    await see(page, "All done. The next is due tomorrow.");
    await nextDay();
    await see(page, "Train 1 mistake");
  });

  await t.test("a composed problem is solved, cooked, refuted or refused", async () => {
    await tab(page, "Solver");
    await tab(page, "Mate in 2");
    await heading(page, "Proved: one solution");
    await click(page, "1.Ra6");
    await shows(page, "kbK5/pp6/RP6/8/8/8/8/8 b");

    const solve = async (stipulation: string): Promise<void> => {
      await page.getByLabel("Position (FEN)").fill("7k/8/R7/1R6/8/8/8/K7 w - - 0 1");
      await page.getByLabel("Stipulation").fill(stipulation);
      await click(page, "Solve");
    };
    await solve("#2");
    await heading(page, "Proved: 2 solutions");
    await solve("#1");
    await heading(page, "Proved: there is no solution");
    await page.getByLabel("Position (FEN)").fill("k7/8/1K6/8/8/8/PPPPPPPP/QQ6 w");
    await shows(page, "k7/8/1K6/8/8/8/PPPPPPPP/QQ6 w");
    await page.getByLabel("Position (FEN)").fill("k7/8/8/8/8/8/8/8 w");
    await see(page, "The board cannot show this position. White has no king.");
    await shows(page, "8/8/8/8/8/8/8/8");
    await solve("mate");
    await page
      .locator(".notice.warn")
      .getByText(/stipulation/i)
      .waitFor();
  });

  await t.test("damaged progress is set aside, and an export brings it back", async () => {
    await click(page, "Settings");
    const buffer = Buffer.from(await downloaded(page, "Export to a file"));
    await page.evaluate(() => localStorage.setItem("outpost.training-1.rated", '{"rating":'));
    await page.goto(`${hub.address}/?afresh#puzzles=rated`);
    await figure(page, "Played", 0);
    assert.equal(await page.evaluate(() => localStorage.getItem("outpost.training-1.rated.damaged")), '{"rating":');
    await click(page, "Settings");
    await page.getByLabel("Import from a file").setInputFiles({ name: "x.json", mimeType: "text/plain", buffer });
    await figure(page, "Played", 2);
  });

  await t.test("with no hub, the page still loads and the starter set is played", async (t) => {
    const starter = (await get<Puzzles>("starter")).puzzles;
    await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    expectOutage(t, page);
    await hub.program.stop();
    await page.reload();
    await see(page, "puzzles come from the starter set on this device");
    await page.locator("option", { hasText: "Mate in 1" }).waitFor({ state: "attached" });
    await page.goto(`${hub.address}/?afresh#puzzles=rated&theme=mateIn1`);
    await see(page, "Mate in 1.");
    const link = await copied(page, "Copy link");
    const puzzle = starter.find(({ id }) => link.endsWith(`&id=${id}`));
    assert.ok(puzzle, link);
    await answer(page, ...ownMoves(puzzle));
    await figure(page, "Played", 3);

    await tab(page, "Daily");
    await see(page, "and the rush work without the hub");
    await tab(page, "Rush");
    await click(page, "3 minutes");
    await myTurn(page);
  });
});
