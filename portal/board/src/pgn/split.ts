// Finds where games begin and end. Their moves are not played until one is chosen.

import type { Language } from "../chess/language";
import { t } from "../language/messages";
import { Lexer, MAX_NESTED_LENGTH, type Token } from "./lexer";
import { isProse } from "./prose";
import { checkSize } from "./text";

const MAX_LINE_LENGTH = 2 ** 20;

/** A game as it is written. */
export interface Draft {
  language: Language;
  tags: Map<string, string>;
  tokens: Token[];
  hasMovetext: boolean;
  result?: string;
  /** Words in the main line. */
  words: number;
  /** Side lines that are open. */
  depth: number;
}

const newDraft = (language: Language): Draft => ({
  language,
  tags: new Map(),
  tokens: [],
  hasMovetext: false,
  words: 0,
  depth: 0,
});
const hasBegun = (draft: Draft): boolean => draft.tags.size > 0 || draft.hasMovetext;
const startsWithTags = (line: string): boolean => line.startsWith('[Event "');

/** Prose may stand between games, and a game may lack its tags or its result. */
export function splitGames(text: string, language: Language = "en"): Draft[] {
  checkSize(text.length);
  if (/\0[^\0]/.test(text)) throw new Error(t("this-is-not-text"));
  // DOS programs end a file with Ctrl-Z.
  const lines = text
    .replaceAll("\ufeff", "")
    .replaceAll("\x1a", "")
    .replaceAll("\0", "")
    .split(/\r\n|[\n\r\u2028\u2029]/);
  const splitter = new Splitter(lines, language);
  lines.forEach((line, index) => splitter.read(line, index + 1));
  splitter.endGame();
  return splitter.drafts;
}

class Splitter {
  readonly drafts: Draft[] = [];
  private readonly lexer: Lexer;
  private draft: Draft;
  private afterBlank = true;

  constructor(
    private readonly lines: readonly string[],
    private readonly language: Language,
  ) {
    this.lexer = new Lexer(language, (line) => this.textAfter(line));
    this.draft = newDraft(language);
  }

  read(text: string, line: number): void {
    const { lexer } = this;
    if (text.length > MAX_LINE_LENGTH) throw new Error(t("line-line-is-longer", { line: String(line) }));
    if (lexer.inComment && startsWithTags(text)) this.endGame();
    let startsLine = !lexer.inComment;
    if (startsLine && !text.trim()) this.afterBlank = true;

    for (const token of lexer.tokens(text, line)) {
      const between = !hasBegun(this.draft) || this.draft.result !== undefined;
      const paragraph = startsLine && this.afterBlank && this.draft.depth === 0;
      if ((between || paragraph) && isProse(token, lexer.rest, between, this.language)) return;
      if (this.startsGame(token, startsLine)) this.endGame();
      if (token.kind === "number" && token.text !== "1" && !hasBegun(this.draft)) {
        this.add({ kind: "fault", text: t("this-game-has-no"), line });
      }
      this.add(token);
      startsLine = this.afterBlank = false;
    }
  }

  endGame(): void {
    for (const fault of this.lexer.unclosed()) this.add(fault);
    if (hasBegun(this.draft)) this.drafts.push(this.draft);
    this.draft = newDraft(this.language);
  }

  private textAfter(line: number): string {
    let text = "";
    for (let next; text.length < MAX_NESTED_LENGTH && (next = this.lines[line++]) !== undefined;) {
      if (startsWithTags(next)) break;
      text += ` ${next.slice(0, MAX_NESTED_LENGTH)}`;
    }
    return text;
  }

  private startsGame(token: Token, startsLine: boolean): boolean {
    const { draft } = this;
    if (token.kind === "tag") return draft.hasMovetext || (this.afterBlank && draft.tags.has(token.name));
    const restarts = token.kind === "number" && token.text === "1" && startsLine;
    if (restarts && draft.depth === 0 && draft.words >= 2) return true;
    return ["number", "word", "remark"].includes(token.kind) && draft.result !== undefined;
  }

  private add(token: Token): void {
    const { draft } = this;
    if (token.kind === "tag") draft.tags.set(token.name, token.text);
    else draft.tokens.push(token);
    draft.hasMovetext ||= token.kind !== "tag" && token.kind !== "comment";
    if (token.kind === "open") draft.depth += 1;
    else if (token.kind === "close") draft.depth = Math.max(draft.depth - 1, 0);
    else if (token.kind === "word" && draft.depth === 0) draft.words += 1;
    else if (token.kind === "result" && draft.depth === 0) draft.result = token.text;
  }
}
