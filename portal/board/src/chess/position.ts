// Positions: reading a FEN as people write it, and saying what is wrong with one.

import { Chess, isImpossibleCheck, isStandardMaterialSide } from "chessops/chess";
import { INITIAL_FEN, InvalidFen, makeFen, parseFen } from "chessops/fen";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import { type Color, COLORS } from "chessops/types";
import { makeSquare, opposite, squareFile } from "chessops/util";

import { t } from "../language/messages";
import { toFen } from "./epd";

/** A legal position that a game begins in. */
export interface Start {
  fen: string;
  chess960: boolean;
}

export const STANDARD: Start = { fen: INITIAL_FEN, chess960: false };
export const SIDE_NAMES: Record<Color, string> = { white: t("white"), black: t("black") };

const MAX_FEN_LENGTH = 256;
const SYNTAX: Record<string, string> = {
  [InvalidFen.Board]: t("the-board-must-be"),
  [InvalidFen.Turn]: t("the-side-to-move"),
  [InvalidFen.Castling]: t("castling-rights-must-be"),
  [InvalidFen.EpSquare]: t("the-en-passant-field"),
  [InvalidFen.Halfmoves]: t("the-halfmove-clock-must"),
  [InvalidFen.Fullmoves]: t("the-move-number-must"),
};

/** The position of a FEN that is known to be legal. */
export const positionOf = (fen: string): Chess => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
export const fenOf = (position: Chess): string => makeFen(position.toSetup());
export const turnOf = (fen: string): Color => (fen.includes(" w ") ? "white" : "black");
/** A FEN without its counters: the same however the position was reached. */
export const placementOf = (fen: string): string => fen.split(" ", 4).join(" ");

/** The number of the move to be played, as in `12.` or `12...`. */
export const moveNumber = (fen: string): string => `${fen.split(" ")[5] ?? 1}${turnOf(fen) === "white" ? "." : "..."}`;

/** The fields of a FEN or an EPD, legal or not. */
export function readSetup(text: string): Setup {
  const fen = toFen(text);
  if (fen.length > MAX_FEN_LENGTH) throw new Error(t("a-fen-has-at", { limit: MAX_FEN_LENGTH }));
  const parsed = parseFen(fen);
  if (parsed.isErr) throw new Error(SYNTAX[parsed.error.message] ?? t("a-fen-has-at-most"));
  return parsed.value;
}

/**
 * Throws an error that explains an illegal position. Castling rights that cannot hold are dropped.
 * A `composed` position need not be one that a game can reach.
 */
export function readFen(text: string, chess960 = false, { composed = false } = {}): Start {
  const setup = readSetup(text);
  const fault = illegality(setup, composed);
  if (fault) throw new Error(fault);

  const orthodox = setup.castlingRights.intersect(orthodoxRooks(setup));
  const namesFiles = /[a-h]/i.test(text.trim().split(/\s+/)[2] ?? "");
  chess960 ||= !orthodox.equals(setup.castlingRights) && (namesFiles || isShuffledStart(setup));
  const position = Chess.fromSetup({
    ...setup,
    castlingRights: chess960 ? setup.castlingRights : orthodox,
    halfmoves: Math.min(setup.halfmoves, 100),
  }).unwrap();
  if (isImpossibleCheck(position)) position.epSquare = undefined;
  if (!composed && isImpossibleCheck(position)) throw new Error(t("no-move-could-have"));
  return { fen: fenOf(position), chess960 };
}

function illegality(setup: Setup, composed: boolean): string | undefined {
  const { board } = setup;
  if (setup.pockets ?? setup.remainingChecks) return t("this-fen-describes-a");
  for (const color of COLORS) {
    const kings = board.pieces(color, "king").size();
    if (kings !== 1)
      return kings
        ? t("color-has-more-than", { color: SIDE_NAMES[color] })
        : t("color-has-no-king", { color: SIDE_NAMES[color] });
    if (!composed && !isStandardMaterialSide(board, color))
      return t("color-has-more-men", { color: SIDE_NAMES[color] });
  }
  const pawn = board.pawn.intersect(SquareSet.backranks()).first();
  if (pawn !== undefined) return t("a-pawn-cannot-stand", { pawn: makeSquare(pawn) });
  if (Chess.fromSetup(setup).isOk) return undefined;
  return t("side-is-in-check", { side: SIDE_NAMES[opposite(setup.turn)], other: SIDE_NAMES[setup.turn] });
}

/** The corners whose king is where standard chess starts it. */
function orthodoxRooks({ board }: Setup): SquareSet {
  const homes = COLORS.filter((color) => board.kingOf(color) === (color === "white" ? 4 : 60));
  const ranks = homes.reduce((squares, color) => squares.union(SquareSet.backrank(color)), SquareSet.empty());
  return ranks.intersect(SquareSet.corners());
}

/** Once men have left the back ranks, an odd right is more likely a stale one of standard chess. */
function isShuffledStart({ board }: Setup): boolean {
  return COLORS.every((color) => {
    const rank = SquareSet.backrank(color);
    const rooks = board.pieces(color, "rook").intersect(rank);
    const king = board.kingOf(color) ?? -1;
    return board[color].supersetOf(rank) && (rooks.first() ?? 64) < king && king < (rooks.last() ?? -1);
  });
}

/** A FEN for other programs. In Chess960 it names the rooks' files, which marks it as Chess960. */
export function portableFen({ fen, chess960 }: Start): string {
  if (!chess960) return fen;
  const rooks = [...positionOf(fen).castles.castlingRights];
  const letters = rooks.map((rook) => (rook < 8 ? "ABCDEFGH" : "abcdefgh").charAt(squareFile(rook)));
  return fen
    .split(" ")
    .with(2, letters.join("") || "-")
    .join(" ");
}

/** The Chess960 start with this number, from 0 to 959. The standard one is 518. */
export function chess960Start(number = Math.floor(Math.random() * 960)): Start {
  const rank = Array<string>(8).fill("");
  const place = (piece: string, vacancy: number): void => {
    const vacant = rank.flatMap((man, file) => (man ? [] : [file]));
    rank[vacant[vacancy] ?? 0] = piece;
  };
  rank[(number % 4) * 2 + 1] = "b";
  rank[((number >> 2) % 4) * 2] = "b";
  place("q", (number >> 4) % 6);
  const knightPairs = [0, 1, 2, 3].flatMap((first) => [1, 2, 3, 4].slice(first).map((second) => [second, first]));
  for (const vacancy of knightPairs[Math.floor(number / 96)] ?? []) place("n", vacancy);
  for (const piece of "rkr") place(piece, 0);
  const black = rank.join("");
  return readFen(`${black}/pppppppp/8/8/8/8/PPPPPPPP/${black.toUpperCase()} w KQkq - 0 1`, true);
}
