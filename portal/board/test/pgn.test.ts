import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { data, pythonChess } from "../../../e2e/browser/support/test-data";
import { continuation, mainPath } from "../src/chess/game";
import { clocksOf } from "../src/pgn/clocks";
import { readFirstGame, readGame } from "../src/pgn/read";
import { splitGames } from "../src/pgn/split";
import { readText } from "../src/pgn/text";
import { writePgn } from "../src/pgn/write";

/** Each game's main line, or its fault. */
function lines(text) {
  return splitGames(text).map((draft) => {
    try {
      return continuation(readGame(draft).root)
        .map((node) => node.san)
        .join(" ");
    } catch (error) {
      return error.message;
    }
  });
}

const movetext = (text) => writePgn(readFirstGame(text)).split("\n\n")[1].trim();

test("every way of saving a file reads alike", async () => {
  const text = "1. Nf3 {Réti} *\r\n";
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [Buffer.from(`\ufeff${text}`), Buffer.from(text, "latin1"), utf16, Buffer.from(utf16).swap16()]) {
    assert.equal(movetext(await readText(new Blob([bytes]))), "1. Nf3 { Réti } *");
  }
});

test("games are found among prose, with or without tags and results", () => {
  const text =
    'My games (2024)\n1. Introduction\n[see below]\n\n[Event "a"]\n\n[White "w"]\n\n1.e4 e5\n\n2.Nf3\n\nGame two\n\n' +
    '1. d4 d5 1/2-1/2 1 c4 1… e5 ½–½\nThe end.\n[Event "empty"]\n\n[Event "b"] [Site "c"] g1f3 g8f6';
  assert.deepEqual(lines(text), ["e4 e5 Nf3", "d4 d5", "c4 e5", "", "Nf3 Nf6"]);
});

test("moves may be written in many ways, among many marks", () => {
  assert.deepEqual(lines("1. e2-e4 e7e5 2. ♘f3 nf6 3. B:c4 bc5 4. 0-0 o–o 1-0"), ["e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O"]);
  const marked = "1. e4!? N a6 $2 2. e5 +/- d5 3. exd6 e.p. c5 4. a4 c4 5. b4 cxb3e.p. ; rest\n% x\n*";
  assert.deepEqual(lines(marked), ["e4 a6 e5 d5 exd6 c5 a4 c4 b4 cxb3"]);
});

test("loose tags are read, and written so that they read again", () => {
  const game = readFirstGame('[A "x \\"]\n[B "the "King""]\n[ C  “curly” ]\n[D bare]\n[E "open\n[F "a\\\\ \\"]\\""]');
  const values = ["x \\", 'the "King"', "curly", "bare", "open", 'a\\ "]"'];
  assert.deepEqual([...game.tags.values()], values);
  assert.deepEqual([...readFirstGame(writePgn(game)).tags.values()].slice(7), values);
});

test("side lines are kept, as text from where they cannot be played", () => {
  assert.equal(
    movetext("1. e4 (1. d4 d5 (1... f5) 2. c4) (1. c4 -- 2. g3) e5"),
    "1. e4 ( 1. d4 d5 ( 1... f5 ) 2. c4 ) ( 1. c4 { -- 2 g3 } ) 1... e5 *",
  );
  assert.equal(movetext("1. e4 (1. e4 c5) e5"), "1. e4 e5 ( 1... c5 ) *");
  assert.equal(movetext("1. e4 (1. e4 c5 {sharp} 2. Nf3)"), "1. e4 ( 1. e4 c5 { sharp } 2. Nf3 ) *");
});

test("a bad game is explained and the next is read", () => {
  for (const [bad, fault] of [
    ["1. e4 e5\n2. Ke3 *", "Line 3: 2. Ke3 is not a legal move."],
    ["1. e4 e5 2. Sf3 *", "Line 2: 2. Sf3 is not a move in English notation."],
    ["1. e4 e5 2.\n\nSf3 d6 *", "Line 4: 2. Sf3 is not a move in English notation."],
    ["1. d4 a6 2. Nf3 a5 3. Nd2 *", "Line 2: 3. Nd2 is ambiguous."],
    ["1. e4 -- *", "Line 2: 1... -- is a null move, which only a side line may have."],
    ["1. e4 {oh\ne5 *", "Line 2: A comment that opens here is never closed."],
    ["1. e4 (1. d4\nd5 *", "Line 2: A side line that opens here is never closed."],
    ['[FEN "4k3/8/8/8/8/8/8/8 w"]', "In the FEN tag: White has no king."],
    ['[Variant "Bughouse"] 1. e4 *', "This game is Bughouse; the board plays chess and Chess960."],
    [`1. e4 ${"(".repeat(200)}`, "Line 2: Side lines may nest at most 128 deep."],
    ["Nf3 Nf6 Ng1 Ng8 ".repeat(251), "Line 2: A game may have at most 1,000 plies."],
  ]) {
    assert.deepEqual(lines(`[Event "bad"]\n${bad}\n\n[Event "good"]\n1. d4 {fine} *`), [fault, "d4"]);
  }
  assert.deepEqual(lines("The rest:\n2. d4 d5 *"), ["Line 2: This game has no tags and does not begin at move 1."]);
  assert.throws(() => splitGames("PK\x03\x04\0\0zip"), /not text/);
  assert.throws(() => splitGames("\n".repeat(11 * 2 ** 20)), /at most 10 MB/);
});

test("time spent follows from the clocks and the time control", () => {
  const game = readFirstGame(
    '[TimeControl "2/60:30+1"] 1. e4 {[%clk 0:01:00]} e5 {[%clk\n0:00:58.5]} 2. d4 {[%clk 0:01:20]} d5 {[%emt 0:0:4]}',
  );
  assert.deepEqual(clocksOf(game), [
    { spentMs: 0, leftMs: 60_000 },
    { spentMs: 1500, leftMs: 58_500 },
    { spentMs: 10_000, leftMs: 80_000 },
    { spentMs: 4000, leftMs: 84_500 },
  ]);
});

test("real files read as python-chess reads them, and again after writing", async (t) => {
  const corpus = data(t, "pgn/real");
  const python = corpus && pythonChess(t);
  if (!python) return;
  const files = readdirSync(corpus)
    .filter((name) => name.endsWith(".pgn"))
    .map((name) => join(corpus, name));
  const reader = resolve(import.meta.dirname, "../../../formats/tests/read_pgn.py");
  const expected = JSON.parse(execFileSync(python, [reader, ...files], { encoding: "utf8", maxBuffer: 2 ** 28 }));
  for (const [index, file] of files.entries()) {
    const drafts = splitGames(await readText(new Blob([readFileSync(file)])));
    assert.equal(drafts.length, expected[index].length, file);
    for (const [number, { moves, errors }] of expected[index].entries()) {
      const place = `${file}, game ${number + 1}`;
      if (errors.length > 0) {
        assert.throws(() => readGame(drafts[number]), /^Error: Line \d+/, place);
        continue;
      }
      const game = readGame(drafts[number]);
      assert.deepEqual(mainPath(game), moves, place);
      assert.deepEqual(readFirstGame(writePgn(game)).root, game.root, place);
    }
  }
});
