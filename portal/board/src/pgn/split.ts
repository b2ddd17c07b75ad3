// Finds where games begin and end. Their moves are not played until one is chosen.

import { isNullMove, looksLikeMove } from "../chess/notation";
import { Lexer, type Token } from "./lexer";
import { checkSize } from "./text";

const MAX_LINE_LENGTH = 2 ** 20;

/** A game as it is written. */
export interface Draft {
  tags: Map<string, string>;
  tokens: Token[];
  result?: string;
  /** Words in the main line. */
  words: number;
  /** Side lines that are open. */
  depth: number;
}

const newDraft = (): Draft => ({ tags: new Map(), tokens: [], words: 0, depth: 0 });
const hasMovetext = (draft: Draft): boolean => draft.words > 0 || draft.result !== undefined;
const hasBegun = (draft: Draft): boolean => hasMovetext(draft) || draft.tags.size > 0;
const isMove = (token?: Token): boolean =>
  token?.kind === "word" && (looksLikeMove(token.text) || isNullMove(token.text));

/** Prose may stand between games, and a game may lack its tags or its result. */
export function splitGames(text: string): Draft[] {
  checkSize(text.length);
  if (/\0[^\0]/.test(text)) throw new Error("This is not text: unpack an archive or export PGN first.");
  const splitter = new Splitter();
  // DOS programs end a file with Ctrl-Z.
  const lines = text
    .replaceAll("\ufeff", "")
    .replaceAll("\x1a", "")
    .replaceAll("\0", "")
    .split(/\r\n|[\n\r\u2028\u2029]/);
  lines.forEach((line, index) => splitter.read(line, index + 1));
  splitter.endGame();
  return splitter.drafts;
}

class Splitter {
  readonly drafts: Draft[] = [];
  private readonly lexer = new Lexer();
  private draft = newDraft();
  private afterBlank = true;

  read(text: string, line: number): void {
    if (text.length > MAX_LINE_LENGTH) throw new Error(`Line ${line} is longer than 1 MB.`);
    if (this.lexer.inComment && text.startsWith('[Event "')) this.endGame();
    if (!this.lexer.inComment && !text.trim()) this.afterBlank = true;

    const tokens = this.lexer.tokens(text, line);
    for (const token of tokens) {
      const between = !hasBegun(this.draft) || this.draft.result !== undefined;
      const paragraph = this.afterBlank && this.draft.depth === 0;
      // Between games a number counts only if a move follows it.
      const first = between && token.kind === "number" ? tokens.next().value : token;
      if (!first || (first !== token && !isMove(first))) return;
      if ((between || paragraph) && isProse(first, between) && (between || !holdsMoves(text))) return;
      if (this.startsGame(first, paragraph)) this.endGame();
      if (token.kind === "number" && token.text !== "1" && !hasBegun(this.draft)) {
        this.add({ kind: "fault", text: "This game has no tags and does not begin at move 1.", line });
      }
      this.add(first);
      this.afterBlank = false;
    }
  }

  endGame(): void {
    this.draft.tokens.push(...this.lexer.unclosed());
    if (hasBegun(this.draft)) this.drafts.push(this.draft);
    this.draft = newDraft();
  }

  private startsGame(token: Token, paragraph: boolean): boolean {
    const { draft } = this;
    if (token.kind === "tag") return hasMovetext(draft) || (this.afterBlank && draft.tags.has(token.name));
    if (token.kind === "number") return token.text === "1" && paragraph && draft.words >= 2;
    return token.kind === "word" && draft.result !== undefined;
  }

  private add(token: Token): void {
    const { draft } = this;
    if (token.kind === "tag") draft.tags.set(token.name, token.text);
    else draft.tokens.push(token);
    if (token.kind === "open") draft.depth += 1;
    else if (token.kind === "close") draft.depth = Math.max(draft.depth - 1, 0);
    else if (token.kind === "word" && draft.depth === 0) draft.words += 1;
    else if (token.kind === "result" && draft.depth === 0) draft.result = token.text;
  }
}

function isProse(first: Token, betweenGames: boolean): boolean {
  if (first.kind === "tag" || first.kind === "comment") return false;
  return first.kind === "word" ? !isMove(first) : betweenGames;
}

/** A line of a game that begins with a mistyped move must not be passed over as prose. */
function holdsMoves(text: string): boolean {
  return [...new Lexer().tokens(text, 0)].some((token) => isMove(token) || token.kind === "result");
}
