import assert from "node:assert/strict";
import { test } from "node:test";

import { endingOf, flagFall } from "../src/chess/ending";
import { mainLine, mainPath, newGame, playLine, promoted, withEnd, withLine } from "../src/chess/game";
import { unfinishedPromotion } from "../src/chess/notation";
import { chess960Start, portableFen, positionOf, readFen, STANDARD } from "../src/chess/position";
import { readFirstGame } from "../src/pgn/read";
import { writePgn } from "../src/pgn/write";
import { clocksOf, moved, takenBack, ticked } from "../src/play/match";
import { bookMove, OPENINGS } from "../src/play/openings";
import { judge } from "../src/review/judge";

const SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"];

test("an illegal position is explained", () => {
  for (const [fen, fault] of [
    ["4k3/8/8/8/8/8/8/8 w", /White has no king/],
    ["3kk3/8/8/8/8/8/8/4K3 w", /Black has more than one king/],
    ["4k3/8/8/8/8/QQ6/PPPPPPPP/4K3 w", /more men than promotion/],
    ["4k3/8/3N1N2/8/8/8/8/4RK2 b", /No move could have given this check/],
    ["4k3/8/8/8/8/8/4K3 w", /8 ranks of 8 squares/],
    ["4k3/8/8/8/8/8/8/4K3[Q] w", /variant/],
  ]) {
    assert.throws(() => readFen(fen), fault);
  }
  assert.deepEqual(readFen(" r3k3/8/8/8/8/8/8/R4K1R  w KQkq"), {
    fen: "r3k3/8/8/8/8/8/8/R4K1R w q - 0 1",
    chess960: false,
  });
});

test("the 960 starts differ, keep their numbers, and are known again from a FEN", () => {
  const starts = Array.from({ length: 960 }, (_, number) => chess960Start(number));
  assert.equal(new Set(starts.map(({ fen }) => fen)).size, 960);
  assert.deepEqual(
    [0, 518, 959].map((number) => starts[number].fen.slice(0, 8)),
    ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"],
  );
  assert.deepEqual(readFen(starts[0].fen), starts[0]);
  const later = { fen: playLine(starts[0], ["d1e3"])[0].fen, chess960: true };
  assert.deepEqual(readFen(portableFen(later)), later);
});

test("castling is spelled by the kind of game", () => {
  const fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
  assert.equal(playLine({ fen, chess960: false }, ["e1h1"])[0].uci, "e1g1");
  assert.equal(playLine({ fen, chess960: true }, ["e1g1"])[0].uci, "e1h1");
  assert.deepEqual(playLine({ fen, chess960: false }, ["e1g1q"]), []);
});

test("draws come by rule, and a flag is a draw against a bare king", () => {
  const ending = (start, moves) => endingOf(mainLine(newGame(start, moves)))?.text;
  assert.equal(ending(STANDARD, [...SHUFFLE, ...SHUFFLE].slice(0, 7)), undefined);
  assert.equal(ending(STANDARD, [...SHUFFLE, ...SHUFFLE]), "Draw by repetition");
  assert.equal(ending(readFen("4k3/8/8/8/8/8/8/R3K3 w - - 99 80"), ["a1a2"]), "Draw by the fifty-move rule");
  assert.equal(flagFall("4k3/8/8/8/8/8/8/R3K3 w - - 0 1").result, "1/2-1/2");
  assert.equal(flagFall("4k3/8/8/8/8/8/8/R3K3 b - - 0 1").result, "1-0");
});

test("the clock starts after two plies, adds its increment, and is restored by a takeback", () => {
  let match = {
    start: STANDARD,
    side: "white",
    control: { initialMs: 10_000, incrementMs: 2000 },
    moves: [],
    turnBeganAt: 0,
  };
  for (const [ply, now] of [50_000, 90_000, 93_000].entries()) match = moved(match, SHUFFLE[ply], now);
  assert.deepEqual(clocksOf(match), { white: 9000, black: 10_000, running: "black", since: 93_000 });
  assert.equal(ticked(match, 102_999).ending, undefined);
  const late = moved(match, SHUFFLE[3], 103_000);
  assert.deepEqual([late.ending.text, late.moves.length], ["White wins on time", 3]);
  assert.deepEqual(clocksOf(takenBack(late, 200_000)), {
    white: 10_000,
    black: 10_000,
    running: "white",
    since: 200_000,
  });
});

test("the book is legal and varied", () => {
  for (const line of OPENINGS) assert.equal(playLine(STANDARD, line).length, line.length, line.join(" "));
  assert.ok(new Set(Array.from({ length: 200 }, () => bookMove(["e2e4"]))).size > 2);
});

test("labels and accuracy have the reference values of Lichess's formulas", () => {
  const label = (before, after) =>
    judge(newGame(STANDARD, ["e2e4"]), [{ score: before }, { score: after }]).verdicts[0].label;
  const falls = [-5, -6, -22, -55, -111, -169].map((cp) => label({ cp: 0 }, { cp }));
  assert.deepEqual(falls, ["best", "excellent", "good", "inaccuracy", "mistake", "blunder"]);
  assert.deepEqual(
    [1000, 999, 700].map((cp) => label({ mate: 2 }, { cp })),
    ["inaccuracy", "mistake", "blunder"],
  );
  assert.deepEqual(
    [label({ cp: -701 }, { mate: -3 }), label({ mate: 2 }, { mate: -1 }), label({ mate: 2 }, { mate: 9 })],
    ["mistake", "blunder", "best"],
  );

  const scores = [15, ...Array(5).fill([20, 30, -150, -140, -160, 200]).flat()];
  const { accuracy } = judge(
    newGame(STANDARD, Array(8).fill(SHUFFLE).flat().slice(0, 30)),
    scores.map((cp) => ({ score: { cp } })),
  );
  assert.deepEqual([accuracy.white.toFixed(3), accuracy.black.toFixed(3)], ["56.104", "54.896"]);
});

test("an engine pays only for the time that it was given", () => {
  const opponent = { name: "Toy", engine: "toy", book: false };
  const control = { initialMs: 15_000, incrementMs: 0 };
  let match = { start: STANDARD, opponent, side: "white", control, moves: [], turnBeganAt: 0 };
  for (const uci of SHUFFLE.slice(0, 3)) match = moved(match, uci, 0);
  assert.equal(ticked(match, 3_600_000).ending, undefined);
  match = moved(match, SHUFFLE[3], 3_600_000);
  assert.deepEqual(clocksOf(match), { white: 15_000, black: 14_500, running: "white", since: 3_600_000 });
  assert.equal(ticked(match, 3_615_000).ending.text, "Black wins on time");
});

test("moves after a game's end are side lines, in PGN too, until they are made the main line", () => {
  const game = newGame(STANDARD, ["e2e4", "e7e5"]);
  const path = mainPath(game);
  const lines = [["g1f3", "b8c6"], ["f1c4"]].map((moves) => playLine({ ...STANDARD, ...mainLine(game).at(-1) }, moves));
  const root = lines.reduce((tree, line) => withLine(tree, path, line), withEnd(game.root, true));
  const pgn = writePgn({ ...game, root });
  assert.match(pgn, /\n1\. e4 e5 \( 1\.\.\. e5 2\. Nf3 Nc6 \) \( 1\.\.\. e5 2\. Bc4 \) \*\n$/);
  const again = readFirstGame(pgn);
  assert.deepEqual([mainPath(again), writePgn(again)], [path, pgn]);
  assert.deepEqual(mainPath({ ...game, root: promoted(again.root, [...path, "f1c4"]) }), [...path, "f1c4"]);
});

test("a promotion without its piece is told from other moves", () => {
  const position = positionOf("1n5k/P7/8/8/8/8/4P3/K7 w - - 0 1");
  const found = ["a8", "axb8+", "a7a8", "a8=Q", "e4", "c8"].map((word) => unfinishedPromotion(position, word));
  assert.deepEqual(found, ["a7a8", "a7b8", "a7a8", undefined, undefined, undefined]);
});
