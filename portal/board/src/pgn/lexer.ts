// The tokens of PGN, as loosely as people write it.

import { isNullMove, plain } from "../chess/notation";

export type Token = { line: number } & (
  | { kind: "tag"; name: string; text: string }
  | { kind: "nag"; nag: number }
  | { kind: "comment" | "number" | "result" | "word" | "fault"; text: string }
  | { kind: "open" | "close" }
);

/** Printed signs, and their numeric annotation glyphs. The first of each is the one shown. */
export const SIGNS = new Map(
  Object.entries({
    ...{ "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "⩲": 14, "⩱": 15 },
    ...{ "±": 16, "∓": 17, "+-": 18, "-+": 19, N: 146 },
    ...{ "~": 13, "+=": 14, "+/=": 14, "=+": 15, "=/+": 15, "+/-": 16, "-/+": 17 },
  }),
);

const SKIPPED = /(?:[\s\u200b.…,]|e\.p)*/y;
const QUOTED_TAG = /\[\s*([\w+#=:-]{1,64})\??\s*["“”](?:((?:\\.|[^\\])*?)["“”]\s*\]|(.*)["“”]\s*\]|(.*))/y;
const BARE_TAG = /\[\s*([A-Z][\w+#=:-]{0,64})([^\]]{0,512})\]/y;
const WORD = /<br ?\/?>|\$\d*|[!?]+|[()*[]|(?:(?!e\.p|<br)[^\s\u200b{;()[*!?$.…,])+|./y;
const RESULTS = new Map([
  ...["1-0", "0-1", "*"].map((result) => [result, result] as const),
  ...["1/2-1/2", "½-½", "1/2", "½"].map((draw) => [draw, "1/2-1/2"] as const),
]);

/** Reads a text a line at a time, keeping track of a comment that spans lines. */
export class Lexer {
  private comment?: { text: string; line: number };

  /** Whether the last line ended inside a comment. */
  get inComment(): boolean {
    return this.comment !== undefined;
  }

  /** The fault that a comment is, if it is still open where its game ends. */
  unclosed(): Token[] {
    const open = this.comment;
    this.comment = undefined;
    return open ? [{ kind: "fault", text: "A comment that opens here is never closed.", line: open.line }] : [];
  }

  /** A caller that stops early leaves the rest of the line unread. */
  *tokens(text: string, line: number): Generator<Token, undefined> {
    let at = 0;
    const take = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) at = pattern.lastIndex;
      return match;
    };
    if (!this.comment && text.startsWith("%")) return;
    for (;;) {
      if (this.comment) {
        this.comment.text += ` ${take(/[^}]*/y)?.[0] ?? ""}`;
        if (!take(/\}/y)) return;
        const closed = this.comment;
        this.comment = undefined;
        yield { kind: "comment", ...closed };
      }
      take(SKIPPED);
      if (at >= text.length) return;
      const tag = take(QUOTED_TAG) ?? take(BARE_TAG);
      if (tag) yield { kind: "tag", name: tag[1] ?? "", text: tagValue(tag), line };
      else if (take(/\{/y)) this.comment = { text: "", line };
      else if (take(/;/y)) yield { kind: "comment", text: take(/[^]*/y)?.[0] ?? "", line };
      else yield* word(take(WORD)?.[0] ?? "", line);
    }
  }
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
  const result = RESULTS.get(plain(text).replace(":", "-"));
  const nag = text.startsWith("$")
    ? Number(text.slice(1))
    : SIGNS.get(/^[!?]/.test(text) ? text.slice(0, 2) : plain(text));
  if (result) return [{ kind: "result", text: result, line }];
  if (nag !== undefined) return nag > 0 && nag < 256 ? [{ kind: "nag", nag, line }] : [];
  if (text === "(" || text === ")") return [{ kind: text === "(" ? "open" : "close", line }];
  if (text.startsWith("<br"))
    return [{ kind: "fault", text: "This is HTML: replace each <br> with a line break.", line }];
  if (/^[+#]+$/.test(text)) return [];
  return [{ kind: /^\d+$/.test(text) && !isNullMove(text) ? "number" : "word", text, line }];
}
