// Moves as people write them: SAN, long algebraic, UCI and figurines.

import { castlingSide, type Chess, normalizeMove } from "chessops/chess";
import { isNormal, type NormalMove, type Role } from "chessops/types";
import { charToRole, kingCastlesTo, makeSquare, makeUci, parseSquare, parseUci } from "chessops/util";

import { t } from "../language/messages";
import { type Language, LANGUAGE_CODES, languageName, toEnglish } from "./language";

const CASTLING = /^[Oo0]{2,3}$/;
const MOVE = /^([KQRBNPkqrn])?([a-h])?([1-8])?([a-h][1-8])([QRBNqrbn])?$/;
export const PROMOTIONS = ["queen", "knight", "rook", "bishop"] as const;
const FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟";
export const ROLE_NAMES: Record<Role, string> = {
  king: t("king"),
  queen: t("queen"),
  rook: t("rook"),
  bishop: t("bishop"),
  knight: t("knight"),
  pawn: t("pawn"),
};
const SPOKEN: Record<string, string> = {
  K: ROLE_NAMES.king,
  Q: ROLE_NAMES.queen,
  R: ROLE_NAMES.rook,
  B: ROLE_NAMES.bishop,
  N: ROLE_NAMES.knight,
  x: t("takes"),
  "=": t("promotes-to"),
  "+": t("check"),
  "#": t("checkmate"),
  "O-O": t("castles-kingside"),
  "O-O-O": t("castles-queenside"),
};

/** Letters in place of figurines, and a plain hyphen in place of dashes. */
export function plain(word: string): string {
  return word
    .replace(/[♔-♟]/g, (figurine) => "KQRBN".charAt(FIGURINES.indexOf(figurine) % 6))
    .replace(/\ufe0e|\ufe0f/g, "")
    .replace(/[‐-―−]/g, "-")
    .replaceAll("×", "x");
}

/** Without the marks that do not choose between moves. */
const bare = (word: string): string => plain(word).replace(/[x:\-=+#!?()/†‡\s]/g, "");

/** What a word may mean, in English. In capitals, BXC4 may be a pawn's move or a bishop's. */
export function readings(word: string, language: Language): string[] {
  const [, head, tail = ""] = /^(.*[A-H])(\d\D*)$/.exec(word) ?? [];
  const spellings = [head ? head.toLowerCase() + tail : word];
  if (head && head.length > 1 && !/^[A-H]\d/.test(head))
    spellings.push(head.charAt(0) + head.slice(1).toLowerCase() + tail);
  const english = spellings.flatMap((spelling) => toEnglish(spelling, language) ?? []).map(bare);
  return english.filter((text) => CASTLING.test(text) || MOVE.test(text));
}

export const looksLikeMove = (word: string, language: Language = "en"): boolean => readings(word, language).length > 0;
/** Whether a word is more like a mistyped or foreign move than like prose. */
export const resemblesMove = (word: string): boolean => bare(word).length <= 5 && /[a-z]\d/i.test(bare(word));
export const isNullMove = (word: string): boolean => ["--", "Z0", "0000", "@@@@"].includes(word);

/** The move that `uci` names, under either spelling of castling, if it is legal. */
export function legalMove(position: Chess, uci: string): NormalMove | undefined {
  const parsed = parseUci(uci);
  const move = parsed && position.isLegal(parsed) && normalizeMove(position, parsed);
  return move && isNormal(move) ? move : undefined;
}

export function legalMoves(position: Chess): NormalMove[] {
  const moves: NormalMove[] = [];
  for (const [from, targets] of position.allDests()) {
    for (const to of targets) {
      if (position.board.pawn.has(from) && (to < 8 || to >= 56)) {
        moves.push(...PROMOTIONS.map((promotion) => ({ from, to, promotion })));
      } else {
        moves.push({ from, to });
      }
    }
  }
  return moves;
}

/** Castling is king takes rook in Chess960, and a king's step of two squares otherwise. */
export function spell(position: Chess, move: NormalMove, chess960: boolean): string {
  const side = chess960 ? undefined : castlingSide(position, move);
  return makeUci(side ? { ...move, to: kingCastlesTo(position.turn, side) } : move);
}

export class MoveError extends Error {
  constructor(
    message: string,
    /** The other languages in which the word is a legal move. */
    readonly legalIn: Language[],
  ) {
    super(message);
  }
}

/** The one legal move that a word names. Throws a MoveError if there is none. */
export function readMove(position: Chess, word: string, language: Language = "en"): NormalMove {
  const moves = namedMoves(position, word, language);
  if (moves[0] && language === "en" && word.startsWith("P") && namedMoves(position, word, "nl").length > 0) {
    throw new MoveError(t("slice-may-be-a", { slice: word.slice(0, 24) }), ["nl"]);
  }
  if (moves[0] && moves.length === 1) return moves[0];

  const move = word.slice(0, 24);
  let fault = moves.length > 0 ? t("move-is-ambiguous", { move }) : t("move-is-not-a", { move });
  if (isNullMove(word)) fault = t("move-is-a-null", { move });
  else if (!looksLikeMove(word, language)) fault = t("move-is-not-a-move", { move, name: languageName(language) });
  const legalIn = LANGUAGE_CODES.filter((other) => moves.length === 0 && namedMoves(position, word, other).length > 0);
  throw new MoveError(fault, legalIn);
}

/** The pawn's squares, if a word names a promotion but not its piece. */
export function unfinishedPromotion(position: Chess, word: string): string | undefined {
  const [move, ...others] = namedMoves(position, `${word.trim()}Q`, "en");
  return move?.promotion && others.length === 0 ? makeUci({ from: move.from, to: move.to }) : undefined;
}

function namedMoves(position: Chess, word: string, language: Language): NormalMove[] {
  const found = readings(word.trim(), language).flatMap((text) => matches(position, text));
  const moves = [...new Map(found.map((move) => [makeUci(move), move])).values()];
  // A small b is a file, unless only a bishop fits.
  return moves.length === 0 && /^b\D/.test(word) ? namedMoves(position, `B${word.slice(1)}`, language) : moves;
}

function matches(position: Chess, text: string): NormalMove[] {
  const exact = legalMove(position, text);
  if (exact) return [exact];
  if (CASTLING.test(text)) return castles(position, text.length === 2 ? "h" : "a");

  const [, letter, file, rank, target = "", promoted] = MOVE.exec(text) ?? [];
  const to = parseSquare(target);
  if (to === undefined) return [];
  const role: Role | undefined = letter ? charToRole(letter) : file && rank ? undefined : "pawn";
  // A pawn that names no file goes straight ahead.
  const origin = new RegExp(`${file ?? (letter ? "." : target.charAt(0))}${rank ?? "."}`);
  const men = role ? position.board.pieces(position.turn, role) : position.board[position.turn];
  return [...men]
    .filter((from) => origin.test(makeSquare(from)))
    .map((from) => ({ from, to, promotion: promoted ? charToRole(promoted) : undefined }))
    .filter((move) => position.isLegal(move) && !castlingSide(position, move));
}

function castles(position: Chess, side: "a" | "h"): NormalMove[] {
  const from = position.board.kingOf(position.turn);
  const to = position.castles.rook[position.turn][side];
  return from !== undefined && to !== undefined && position.isLegal({ from, to }) ? [{ from, to }] : [];
}

/** SAN in words, for a screen reader. */
export function spoken(san: string): string {
  const parts = san.match(/O-O-O|O-O|[a-h][1-8]|./g) ?? [];
  return parts.map((part) => SPOKEN[part] ?? part).join(" ");
}
