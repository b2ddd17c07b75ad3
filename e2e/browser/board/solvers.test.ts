// The page of the other solvers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { choose, click, see, tab, visit } from "./steps.ts";

const ANSWERS = {
  Sudoku: "This is the only solution.",
  Minesweeper: /^Surely safe \(✓\): \d+\./,
  "Tic-tac-toe": "With best play it is a win for X.",
  "Connect Four": "With best play it is a win for X.",
  Maze: "The shortest path has 28 steps.",
  "Sliding puzzle": /^A shortest solution has \d+ moves\.$/,
  "Word search": "king: row 1, column 1 → row 1, column 4",
  Crossword: "crossroad, crossword",
};

test("the solvers' page", needsChromium, async (t) => {
  const page = await (await launch(t))({ serviceWorkers: "block" });
  const hub = await new Machine(t).startHub();
  await visit(page, `${hub.address}/#puzzles=solver`, { analysing: false });
  await tab(page, "Solvers for Sudoku, mazes and other puzzles");
  await see(page, "Everything is solved on this device.");
  await page.waitForLoadState("networkidle");
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await hub.program.stop();

  await t.test("solves each example", async () => {
    for (const [name, answer] of Object.entries(ANSWERS)) {
      await choose(page, { Puzzle: name });
      await click(page, "Solve");
      await see(page, answer);
      await inspect(page, `solvers-${name}`);
    }
  });

  await t.test("takes clicks and typing in the grid, and names what is wrong", async () => {
    await choose(page, { Puzzle: "Tic-tac-toe" });
    await click(page, "row 3, column 3:");
    assert.equal(await page.getByLabel("As text").inputValue(), "XO.\n...\n..X");
    await choose(page, { Puzzle: "Sudoku" });
    await page.getByLabel("row 1, column 1", { exact: true }).fill("3");
    await click(page, "Solve");
    await see(page, "Row 1 has the digit 3 twice.");
  });

  await t.test("ends a search when it is cancelled", async () => {
    await choose(page, { Puzzle: "Connect Four" });
    await click(page, "Empty the grid");
    const [worker] = await Promise.all([page.waitForEvent("worker"), click(page, "Solve")]);
    await Promise.all([worker.waitForEvent("close"), click(page, "Cancel")]);
    await see(page, "Cancelled.");
  });

  assert.deepEqual(requests.filter((address) => !address.startsWith("blob:")), []);
});
