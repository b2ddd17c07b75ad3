// The table that formats/tests/cases.rs runs on the Rust readers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { continuation, mainPath } from "../src/chess/game";
import { readFen } from "../src/chess/position";
import { clocksOf } from "../src/pgn/clocks";
import { tagResult } from "../src/pgn/lexer";
import { readFirstGame, readGame, tagOf } from "../src/pgn/read";
import { splitGames } from "../src/pgn/split";
import { readFile } from "../src/pgn/text";
import { writePgn } from "../src/pgn/write";
import { annotated } from "../src/review/annotate";
import { judge } from "../src/review/judge";

const table = JSON.parse(readFileSync(new URL("../../../formats/tests/cases.json", import.meta.url), "utf8"));

const flat = (pgn) => pgn.trim().split(/\s+/).join(" ");
const naming = (part) => (error) => error.message.toLowerCase().includes(part.toLowerCase());
const resultOf = (game) => tagResult(tagOf(game.tags, "Result")) ?? "*";

function assertGame(draft, wanted) {
  if (wanted.error !== undefined) {
    assert.throws(() => readGame(draft), naming(wanted.error));
    if (wanted.legalIn)
      assert.throws(
        () => readGame(draft),
        (error) => `${error.cause.cause.legalIn}` === `${wanted.legalIn}`,
      );
    return;
  }
  const game = readGame(draft);
  const written = flat(writePgn(game));
  const found = {
    moves: continuation(game.root)
      .map(({ san }) => san)
      .join(" "),
    result: resultOf(game),
    chess960: game.chess960,
    spentSeconds: clocksOf(game).map(({ spentMs }) => (spentMs === undefined ? null : spentMs / 1000)),
    tags: Object.fromEntries(Object.keys(wanted.tags ?? {}).map((name) => [name, tagOf(game.tags, name)])),
    written: written.includes(wanted.written) ? wanted.written : written,
  };
  for (const [field, value] of Object.entries(wanted)) assert.deepEqual(found[field], value);
  const again = readFirstGame(written);
  assert.deepEqual([mainPath(again), resultOf(again)], [mainPath(game), resultOf(game)]);
}

for (const { name, pgn, hex, encoding, notation, games, error, boardError = error } of table.files) {
  test(`a file: ${name}`, async () => {
    const file = new Blob([pgn ?? Buffer.from(hex, "hex")]);
    const read = readFile(file, encoding).then(({ text }) => splitGames(text, notation));
    if (boardError !== undefined) return assert.rejects(read, naming(boardError));
    const drafts = await read;
    assert.equal(drafts.length, games.length);
    drafts.forEach((draft, index) => assertGame(draft, games[index]));
  });
}

test("a file that unpacks to more than the limit is refused", async () => {
  await assert.rejects(readFile(new Blob([gzipSync(Buffer.alloc(11 * 2 ** 20, " "))])), /at most 10 MB/);
});

test("positions are read from FEN and EPD", () => {
  for (const { text, fen, chess960 = false, error } of table.positions) {
    if (error === undefined) assert.deepEqual(readFen(text), { fen, chess960 }, text);
    else assert.throws(() => readFen(text), naming(error), text);
  }
});

for (const { name, pgn, whiteScores, movetext, annotator, rounds = 2 } of table.reviews) {
  test(`a review: ${name}`, () => {
    const evaluations = whiteScores.map(([cp, best]) => ({ score: { cp }, pv: [best] }));
    let text = pgn;
    for (let round = 0; round < rounds; round++) {
      const game = readFirstGame(text);
      text = writePgn(annotated(game, judge(game, evaluations), "Toy"));
      const found = [flat(text.split("\n\n")[1]), tagOf(readFirstGame(text).tags, "Annotator")];
      assert.deepEqual(found, [movetext, annotator], `round ${round}`);
    }
  });
}
