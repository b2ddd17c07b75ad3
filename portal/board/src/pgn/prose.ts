// Tells ordinary text from a game, even one that begins with a mistyped move.

import type { Language } from "../chess/language";
import { isNullMove, looksLikeMove, resemblesMove } from "../chess/notation";
import { Lexer, type Token } from "./lexer";

const MAX_WEIGHED_TOKENS = 40;
/** A heading may name an opening by fewer moves than this. */
const MIN_UNNUMBERED_MOVES = 4;

const isWord = ({ kind }: Token): boolean => kind === "word" || kind === "remark";

/** Whether a line that goes on with `rest` after `first` is ordinary text. */
export function isProse(first: Token, rest: string, betweenGames: boolean, language: Language): boolean {
  const isMove = (token: Token): boolean =>
    token.kind === "word" && (looksLikeMove(token.text, language) || isNullMove(token.text));
  const isLikeMove = (token?: Token): boolean => token?.kind === "word" && (isMove(token) || resemblesMove(token.text));
  if (first.kind === "tag" || first.kind === "comment" || isMove(first)) return false;
  if (!betweenGames && !isWord(first)) return false;

  const tokens: Token[] = [];
  for (const token of new Lexer(language).tokens(rest, 0)) {
    if (token.kind === "comment" || tokens.push(token) === MAX_WEIGHED_TOKENS) break;
  }
  const moves = tokens.filter(isLikeMove).length;
  const isMostlyMoves = moves > 0 && 2 * moves >= tokens.filter(isWord).length;
  const hasResult = tokens.some(({ kind }) => kind === "result");
  if (!betweenGames) return !(isLikeMove(first) || hasResult || tokens.some(isMove));
  if (first.kind === "number") return !(isLikeMove(tokens[0]) || isMostlyMoves);
  return !(isWord(first) && isMostlyMoves && (hasResult || moves >= MIN_UNNUMBERED_MOVES));
}
