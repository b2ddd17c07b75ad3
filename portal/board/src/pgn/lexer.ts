// The tokens of PGN, as loosely as people write it.

import type { Language } from "../chess/language";
import { isNullMove, looksLikeMove, plain, readings } from "../chess/notation";
import { t } from "../language/messages";

/** A remark is words such as "Black resigns", which books print among the moves. */
export type Token = { line: number } & (
  | { kind: "tag"; name: string; text: string }
  | { kind: "nag"; nag: number }
  | { kind: "comment" | "remark" | "number" | "result" | "word" | "fault"; text: string }
  | { kind: "open" | "close" }
);

/** Printed signs, and their numeric annotation glyphs. The first of each is the one shown. */
export const SIGNS = new Map(
  Object.entries({
    ...{ "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "⩲": 14, "⩱": 15 },
    ...{ "±": 16, "∓": 17, "+-": 18, "-+": 19, "⨀": 22, "↑": 36, "→": 40, "=/∞": 44, "⇆": 132, N: 146 },
    ...{ "~": 13, "+=": 14, "+/=": 14, "=+": 15, "=/+": 15, "+/-": 16, "-/+": 17 },
  }),
);
export const signOf = (nag?: number): string => [...SIGNS].find(([, number]) => number === nag)?.[0] ?? "";

/** The result when neither player came. Among moves, only its place tells it from castling. */
export const DOUBLE_FORFEIT = "0-0";
/** How far to look for the end of a comment that has braces inside it. */
export const MAX_NESTED_LENGTH = 2000;

const SUFFIXES = [...SIGNS.keys(), "ep", "ep+"].sort((a, b) => b.length - a.length);
const SKIPPED = /(?:[\s\u200b.…,]|e\.p)*/y;
const QUOTED_TAG = /\[\s*([\w+#=:-]{1,64})\??\s*["“”„](?:((?:\\.|[^\\])*?)["“”]\s*\]|(.*)["“”]\s*\]|(.*))/y;
const BARE_TAG = /\[\s*([A-Z][\w+#=:-]{0,64})([^\]]{0,512})\]/y;
const IN_WORD = /[^\s\u200b{;()[\]*!?$.…,]/.source;
const WORD = new RegExp(`<br ?/?>|\\$\\d*|[!?]+|(?:(?!e\\.p|<br)${IN_WORD})+|.`, "y");
const BRACKETED_WORD = new RegExp(`\\[\\s*(${IN_WORD}+)`, "y");
const LETTERS = new RegExp(`\\s*(\\p{L}+)(?!${IN_WORD})`, "uy");
const SPACED_RESULT = new RegExp(`(?:1/2|½|0[.,]5|1|0)\\s*[-:‐-―−]\\s*(?:1/2|½|0[.,]5|1|0)(?!${IN_WORD})`, "y");
const REMARK = /^(white|black|resigns|resigned|drawn?|check|checkmate|mate|stalemate|forfeit|and)$/i;
const RESULTS = new Map([
  ...Object.entries({ "1-0": "1-0", "0-1": "0-1", "*": "*", "+--": "1-0", "--+": "0-1" }),
  ...["1/2-1/2", "½-½", "1/2", "½", "0.5-0.5", "0,5-0,5"].map((draw) => [draw, "1/2-1/2"] as const),
]);

const readResult = (word: string): string | undefined =>
  word === "-:-" ? DOUBLE_FORFEIT : RESULTS.get(plain(word).replace(/\s/g, "").replace(":", "-"));

/** The result in a tag, where forfeits have more spellings. */
export function tagResult(value: string): string | undefined {
  const word = plain(value).replace(/[ f]/gi, "");
  if (/^(0[-:]0|-\/-)$/.test(word)) return DOUBLE_FORFEIT;
  return /^\+\/?-$/.test(word) ? "1-0" : /^-\/?\+$/.test(word) ? "0-1" : readResult(word);
}

interface OpenComment {
  text: string;
  line: number;
  /** Whether the braces inside it come in pairs; unknown until there is one. */
  nests?: boolean;
  depth: number;
}

/** A line, and how far it has been read. */
class Scanner {
  at = 0;

  constructor(readonly text: string) {}

  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.at += match?.[0].length ?? 0;
    return match;
  }
}

/** Reads a text a line at a time, keeping track of a comment that spans lines. */
export class Lexer {
  private comment?: OpenComment;
  private scanner = new Scanner("");

  /** `later` gives the start of what follows a line in its game. */
  constructor(
    private readonly language: Language,
    private readonly later: (line: number) => string = () => "",
  ) {}

  /** What follows the last token in its line. */
  get rest(): string {
    return this.scanner.text.slice(this.scanner.at);
  }

  /** Whether the last line ended inside a comment. */
  get inComment(): boolean {
    return this.comment !== undefined;
  }

  /** The fault that a comment is, if it is still open where its game ends. */
  unclosed(): Token[] {
    const open = this.comment;
    this.comment = undefined;
    return open ? [{ kind: "fault", text: t("a-comment-that-opens"), line: open.line }] : [];
  }

  /** A caller that stops early leaves the rest of the line unread. */
  *tokens(text: string, line: number): Generator<Token, undefined> {
    const scanner = (this.scanner = new Scanner(text));
    if (!this.comment && text.startsWith("%")) return;
    for (;;) {
      if (this.comment) {
        if (!this.readComment(this.comment, line)) return;
        const closed = this.comment;
        this.comment = undefined;
        yield { kind: "comment", text: closed.text, line: closed.line };
      }
      scanner.take(SKIPPED);
      if (scanner.at >= text.length) return;
      if (scanner.take(/\{/y)) this.comment = { text: "", line, depth: 0 };
      else yield* this.token(line);
    }
  }

  /** Whether the comment ends in this line. */
  private readComment(comment: OpenComment, line: number): boolean {
    comment.text += " ";
    for (;;) {
      const [, text = "", brace] = this.scanner.take(/([^{}]*)([{}]?)/y) ?? [];
      comment.text += text;
      if (!brace || (brace === "}" && comment.depth === 0)) return brace === "}";
      comment.text += brace;
      comment.nests ??= closesTwice(this.rest.slice(0, MAX_NESTED_LENGTH) + this.later(line));
      if (comment.nests) comment.depth += brace === "{" ? 1 : -1;
    }
  }

  private token(line: number): Token[] {
    const { scanner, language } = this;
    const quoted = scanner.take(QUOTED_TAG);
    // Books put side lines in square brackets.
    const first = quoted ? undefined : scanner.peek(BRACKETED_WORD)?.[1];
    if (first && (/^\d+$/.test(first) || looksLikeMove(first, language))) {
      scanner.at += 1;
      return [{ kind: "open", line }];
    }
    const tag = quoted ?? scanner.take(BARE_TAG);
    if (tag) return [{ kind: "tag", name: tag[1] ?? "", text: tagValue(tag), line }];
    if (scanner.take(/;/y)) return [{ kind: "comment", text: scanner.take(/[^]*/y)?.[0] ?? "", line }];

    const spaced = scanner.peek(SPACED_RESULT)?.[0];
    let text = spaced && readResult(spaced) ? spaced : this.nextWord();
    scanner.at += text.length;
    if (!REMARK.test(text)) return word(text, line);
    for (let next; (next = scanner.peek(LETTERS)) && !looksLikeMove(next[1] ?? "", language);) {
      text += next[0];
      scanner.at += next[0].length;
    }
    return [{ kind: "remark", text, line }];
  }

  /** A move ends before a sign that is printed against it, and after a promotion in brackets. */
  private nextWord(): string {
    const { scanner, language } = this;
    const whole = scanner.peek(WORD)?.[0] ?? "";
    const mayPromote = (text: string): boolean => /^[a-hP].*[18]$/.test(readings(text, language)[0] ?? "");
    const after = scanner.text.slice(scanner.at + whole.length, scanner.at + whole.length + 3);
    if (/^\([A-Z]\)$/.test(after) && mayPromote(whole)) return whole + after;
    const heads = SUFFIXES.filter((sign) => whole.endsWith(sign)).map((sign) => whole.slice(0, -sign.length));
    return heads.find((head) => looksLikeMove(head, language) && !(whole.endsWith("N") && mayPromote(head))) ?? whole;
  }
}

/** PGN lets a comment hold a lone brace, so braces nest only where they pair up. */
function closesTwice(text: string): boolean {
  let depth = 2;
  const braces = text.slice(0, MAX_NESTED_LENGTH).match(/[{}]/g) ?? [];
  return braces.some((brace) => (depth += brace === "{" ? 1 : -1) === 0);
}

/** Quotes may be unescaped, curly or missing, and so may the closing bracket. */
function tagValue([, , closed, loose, open]: RegExpExecArray): string {
  const value = closed ?? loose ?? open?.replace(/[\]"”\s]{1,4}$/, "") ?? "";
  return value
    .trim()
    .replace(/^'(.*)'$/, "$1")
    .replace(/\\(["\\])/g, "$1");
}

function word(text: string, line: number): Token[] {
  const result = readResult(text);
  const nag = text.startsWith("$")
    ? Number(text.slice(1))
    : SIGNS.get(/^[!?]/.test(text) ? text.slice(0, 2) : plain(text));
  if (result) return [{ kind: "result", text: result, line }];
  if (nag !== undefined) return nag > 0 && nag < 256 ? [{ kind: "nag", nag, line }] : [];
  if (/^[()\]]$/.test(text)) return [{ kind: text === "(" ? "open" : "close", line }];
  if (text.startsWith("<br")) return [{ kind: "fault", text: t("this-is-html-replace"), line }];
  if (/^([+#]+|ep\+?|ch)$/.test(text)) return [];
  return [{ kind: /^\d+$/.test(text) && !isNullMove(text) ? "number" : "word", text, line }];
}
