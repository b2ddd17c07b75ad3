import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test, type TestContext } from "node:test";

import { data } from "../../../e2e/browser/support/test-data";
import { playLine } from "../src/chess/game";
import { legalMoves, spell } from "../src/chess/notation";
import { positionOf } from "../src/chess/position";
import { judgeDefence } from "../src/puzzles/mate";
import { claimOf, taskOf } from "../src/puzzles/task";
import type { Puzzle } from "../src/puzzles/wire";
import { Attempt } from "../src/training/attempt";

/** Two rooks: either may cut off the king, and then the other mates. */
const LADDER: Puzzle = {
  id: "ladder",
  fen: "8/7k/R7/1R6/8/8/8/K7 b - - 0 1",
  lead: "h7h8",
  moves: ["b5b7", "h8g8", "a6a8"],
  mateIn: 2,
  proof: "cooked",
  rating: 800,
  deviation: 100,
  estimated: true,
  themes: [],
  openings: [],
  game: null,
};

/** Makes each move, and lets the other side finish after it. */
async function tried(t: TestContext, puzzle: Puzzle, moves: string[], lives?: number): Promise<Attempt> {
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const settle = (): void => {
    for (let step = 0; step < 10; step++) t.mock.timers.tick(1000);
  };
  const attempt = new Attempt(taskOf(puzzle), { lives });
  settle();
  for (const move of moves) {
    await attempt.play(move);
    settle();
  }
  return attempt;
}

test("any move that still forces the mate counts, and a slower one does not", async (t) => {
  const { state } = await tried(t, LADDER, ["a1a2", "a6a7", "b5b6", "b5b8"]);
  assert.deepEqual(state.value.marks, ["wrong", "right", "wrong", "right"]);
  assert.deepEqual([state.value.outcome, state.value.line], ["solved", ["h7h8", "a6a7", "h8g8", "b5b8"]]);
});

test("the last life ends it, and the solution is played out", async (t) => {
  const { state } = await tried(t, LADDER, ["a1a2", "a1b1", "b5b7"], 2);
  assert.deepEqual([state.value.outcome, state.value.marks, state.value.ply], ["failed", ["wrong", "wrong"], 4]);
});

test("a move in a long mate goes to the hub, and costs nothing if that cannot judge it", async (t) => {
  const long: Puzzle = { ...LADDER, mateIn: 4 };
  const answers = [{ verdict: "undecided", line: [] }, undefined, { verdict: "proven", line: ["h8g8", "b5b8"] }];
  const asked = t.mock.method(globalThis, "fetch", () => {
    const answer = answers.shift();
    return answer ? Promise.resolve(Response.json(answer)) : Promise.reject(new TypeError("offline"));
  });
  const { state } = await tried(t, long, ["a6a7", "a6a7", "a6a7", "b5b8"]);
  assert.deepEqual([state.value.outcome, state.value.marks], ["solved", ["right", "right"]]);
  assert.match(String(asked.mock.calls[2]?.arguments[1]?.body), /"move":"a6a7","mateIn":4/);
});

test("only a proved puzzle is said to have one answer", async (t) => {
  assert.match(claimOf({ ...LADDER, proof: "unique" }), /^Proved: only one/);
  assert.match(claimOf(LADDER), /more than one/);
  const unproved: Puzzle = { ...LADDER, proof: "unproved", mateIn: null };
  assert.match(claimOf(unproved), /^Not proved/);
  assert.match(claimOf({ ...unproved, mateIn: 2 }), /^Not proved/);
  const { ruling } = (await tried(t, unproved, ["a6a7"])).state.value;
  assert.deepEqual(ruling, { kind: "wrong", title: "Ra7 is not this puzzle's move" });
});

test("stalemate is not mate, and underpromotions are tried", () => {
  assert.deepEqual(judgeDefence("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", 2), { verdict: "refuted", line: [] });
  // A queen on f8 would stalemate.
  const rook = judgeDefence("7k/5P2/5K2/8/8/8/8/8 b - - 0 1", 2);
  assert.deepEqual(rook, { verdict: "proven", line: ["h8h7", "f7f8r", "h7h6", "f8h8"] });
});

/** The first moves that the device proves to mate in so many moves. */
function keysOf(fen: string, moves: number): string[] {
  const [position, start, left] = [positionOf(fen), { fen, chess960: false }, moves - 1];
  return legalMoves(position).flatMap((move) => {
    const uci = spell(position, move, false);
    const { verdict, line } = judgeDefence(playLine(start, [uci])[0]?.fen ?? "", left);
    if (verdict === "proven") assert.match(playLine(start, [uci, ...line])[2 * left]?.san ?? "", /#$/);
    return verdict === "proven" ? [uci] : [];
  });
}

test("the device finds every key of small endgames", () => {
  assert.deepEqual(keysOf("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", 2), ["c7c8r"]);
  assert.deepEqual(keysOf("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", 2).sort(), ["a2a7", "b1b7"]);
  assert.deepEqual(keysOf("8/8/8/4k3/8/8/8/KR6 w - - 0 1", 2), []);
});

test("the device finds exactly the keys of composed problems", (t) => {
  const file = data(t, "problems/problems.tsv");
  if (!file) return;
  const rows = readFileSync(file, "utf8")
    .split("\n")
    .map((row) => row.split("\t"));
  const twoMovers = rows.filter(([, stipulation]) => stipulation === "#2");
  const threeMovers = rows.filter(([, stipulation]) => stipulation === "#3").slice(0, 1);
  assert.ok(twoMovers.length > 5 && threeMovers.length === 1);
  for (const [fen = "", stipulation = "", key] of [...twoMovers, ...threeMovers]) {
    assert.deepEqual(keysOf(fen, Number(stipulation[1])), [key], fen);
  }
});
