import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { data } from "../../../e2e/browser/support/test-data";
import { lineText, playLine } from "../src/chess/game";
import { placementOf, STANDARD } from "../src/chess/position";
import { Book, builtInOpenings, movesOf as fromSan, type Opening } from "../src/openings/book";
import { FEATURED } from "../src/openings/main-lines";
import { lossOf, passes } from "../src/openings/margin";
import { vettedRepertoire } from "../src/openings/vet";

const BUILT_IN = builtInOpenings();
const book = new Book(BUILT_IN);

const movesOf = (pgn: string): string[] => fromSan(pgn.split(" ").filter((word) => !word.endsWith(".")));
const lineOf = (pgn: string) => playLine(STANDARD, movesOf(pgn));
const fenAfter = (moves: readonly string[]): string => (playLine(STANDARD, moves).at(-1) ?? STANDARD).fen;

test("each built-in line has a position of its own, and the featured ones exist", () => {
  assert.equal(book.openings.length, BUILT_IN.length);
  for (const name of FEATURED) assert.equal(book.search(name)[0]?.name, name);
});

test("a name follows the position, not the order of moves, and lasts beyond the book", () => {
  assert.equal(book.nameOf(lineOf("1. c4 e6 2. Nc3 Nf6 3. d4 Bb4"))?.name, "Nimzo-Indian Defense");
  assert.equal(book.nameOf(lineOf("1. e4 e5 2. Nf3 Nc6 3. Bb5 h5 4. h4"))?.eco, "C60");
  assert.equal(book.nameOf(lineOf("1. a3")), undefined);
  const ways = book.continuations(fenAfter(movesOf("1. c4 e6 2. Nc3 Nf6")));
  assert.deepEqual(
    ways.map(({ node, lines }) => [node.san, lines]),
    [["d4", 0]],
  );
});

test("a search takes codes, any order of words, and British or unaccented spelling", () => {
  for (const [text, name] of [
    ["grunfeld defence", "Grünfeld Defense"],
    ["najd SICILIAN", "Sicilian Defense: Najdorf Variation"],
    ["kings gambit", "King's Gambit"],
    ["Spanish", "Ruy Lopez"],
    ["petroff defence", "Petrov's Defense"],
    ["c65", "Ruy Lopez: Berlin Defense"],
    ["(.*", undefined],
  ]) {
    assert.equal(book.search(text ?? "")[0]?.name, name);
  }
});

test("an imported name replaces a built-in one, and an illegal line is left out", () => {
  const imported = [
    { eco: "C60", name: "Spanish Game", moves: movesOf("1. Nf3 Nc6 2. e4 e5 3. Bb5") },
    { eco: "A00", name: "Leap", moves: ["e2e5"] },
  ];
  const merged = new Book(BUILT_IN, imported);
  assert.equal(merged.nameOf(lineOf("1. e4 e5 2. Nf3 Nc6 3. Bb5"))?.name, "Spanish Game");
  assert.equal(merged.openings.length, BUILT_IN.length);
});

/** Each line ends with the learner's move, and no position asks them for two different ones. */
function assertLearnable(from: Book, stem: string[]): void {
  for (const side of ["white", "black"] as const) {
    const lines = from.repertoire(stem, fenAfter(stem), side);
    assert.ok(lines.length > 0 && lines.length <= 12);
    const asked = new Map<string, string>();
    for (const line of lines) {
      assert.equal(line.length % 2, side === "white" ? 1 : 0);
      const positions = [STANDARD, ...playLine(STANDARD, line)];
      assert.equal(positions.length, line.length + 1);
      for (let ply = line.length - 1; ply >= 0; ply -= 2) {
        const place = placementOf(positions[ply]?.fen ?? "");
        assert.equal(asked.get(place) ?? line[ply], line[ply], lineText(STANDARD, line));
        asked.set(place, line[ply] ?? "");
      }
    }
  }
}

test("a repertoire has one move for the learner, and the other side's choices", () => {
  const french = movesOf("1. e4 e6");
  assertLearnable(book, french);
  const lines = book.repertoire(french, fenAfter(french), "black");
  assert.deepEqual(new Set(lines.map((line) => line[4])), new Set(["e4d5", "e4e5", "b1d2", "b1c3"]));
});

test("a move outside the book passes up to 0.3 pawns behind the best", () => {
  assert.ok(passes(lossOf({ cp: 40 }, { cp: -10 })));
  assert.ok(!passes(lossOf({ cp: 40 }, { cp: -9 })));
  assert.ok(passes(lossOf({ cp: -50 }, { cp: 20 })));
  assert.ok(passes(lossOf({ mate: 2 }, { mate: -4 })));
  assert.ok(!passes(lossOf({ mate: 2 }, { cp: -900 })));
  assert.ok(!passes(lossOf({ cp: -900 }, { mate: 3 })));
});

test("a drill takes the next named move in place of one that the engine fails, or ends there", async () => {
  const lines = ["1. b3 e5 2. Ba3 d5", "1. b3 e5 2. Ba3 d6", "1. b3 e5 2. Bb2", "1. b3 d5 2. e4"];
  const listed = new Book(
    BUILT_IN,
    lines.map((pgn) => ({ eco: "A01", name: pgn, moves: movesOf(pgn) })),
  );
  const lost = ["1. b3 e5 2. Ba3", "1. b3 d5 2. e4"].map((pgn) => placementOf(fenAfter(movesOf(pgn))));
  const engine = async (fen: string) => ({ score: { cp: lost.includes(placementOf(fen)) ? 100 : 0 }, pv: [] });

  assert.deepEqual((await vettedRepertoire(listed, ["b2b3"], "white", engine)).lines, [movesOf("1. b3 e5 2. Bb2")]);
  const chosen = await vettedRepertoire(listed, movesOf("1. b3 e5 2. Ba3"), "white", engine);
  assert.deepEqual([chosen.lines.length, chosen.dubious?.san], [1, "Ba3"]);
});

test("with Lichess's list", async (t) => {
  const folder = data(t, "openings");
  if (!folder) return;
  const listed = [..."abcde"].flatMap((volume) =>
    readFileSync(`${folder}/${volume}.tsv`, "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((row): Opening => {
        const [eco = "", name = "", pgn = ""] = row.split("\t");
        return { eco, name, moves: movesOf(pgn) };
      }),
  );
  const whole = new Book(BUILT_IN, listed);

  await t.test("lines get their own names", () => {
    for (const opening of listed.filter((_, index) => index % 7 === 0)) {
      assert.equal(whole.nameOf([{ fen: fenAfter(opening.moves) }]), opening);
    }
  });
  await t.test("the built-in codes agree wherever both name a position", () => {
    const differing = BUILT_IN.filter(({ eco, moves }) => whole.nameOf([{ fen: fenAfter(moves) }])?.eco !== eco);
    assert.deepEqual(
      differing.map(({ eco, name, moves }) => `${eco} ${name} ${whole.nameOf([{ fen: fenAfter(moves) }])?.eco}`),
      [],
    );
  });
  await t.test("the main openings can be learnt", () => {
    for (const name of FEATURED) assertLearnable(whole, book.search(name)[0]?.moves ?? []);
  });
});
