// A puzzle's text as a grid to click or type into. The text stays what is solved.

import type { JSX } from "preact";

import { t } from "../language/messages";
import { type Mark, placeOf } from "./answers";
import type { Kind } from "./kinds";

/** A larger puzzle is solved all the same. */
const MAX_CELLS = 2500;
const EMPTY = /^[._?]$/;

interface Props {
  kind: Kind;
  text: string;
  marks?: Mark[];
  onChange: (text: string) => void;
}

/** The first rows of equal length, and what follows them. Spaces and rules between cells are dropped. */
function split(text: string, kind: Kind): { rows: string[][]; rest: string[] } {
  const lines = text
    .trim()
    .split(/\r?\n/)
    .filter((line) => !/^[\s|+=-]*[+=-][\s|+=-]*$/.test(line));
  const cells = lines.map((line) => Array.from(line.match(kind.isSpaced ? /[^\s,|]+/g : /[^\s,|]/gu) ?? []));
  const end = cells.findIndex((row, index) => row.length !== cells[0]?.length || /^mines/i.test(lines[index] ?? ""));
  const rows = end < 0 ? cells : cells.slice(0, end);
  const [only = []] = rows;
  // A Sudoku is often given in one line.
  const folded =
    only.length === 81 && rows.length === 1 ? only.slice(0, 9).map((_, row) => only.slice(row * 9, row * 9 + 9)) : rows;
  return { rows: folded, rest: lines.slice(rows.length) };
}

export function PuzzleGrid({ kind, text, marks = [], onChange }: Props): JSX.Element | null {
  const { rows, rest } = split(text, kind);
  const size = rows.flat().length;
  if (size === 0 || size > MAX_CELLS) return null;
  const marked = new Map(marks.map((mark) => [placeOf(mark), mark]));
  const write = (cells: string[][]): void =>
    onChange([...cells.map((row) => row.join(kind.isSpaced ? " " : "")), ...rest].join("\n"));
  const { signs } = kind;
  const cell = (sign: string, row: number, column: number): JSX.Element => {
    const place = placeOf({ row: row + 1, column: column + 1 });
    const set = (value: string): void => write(rows.with(row, rows[row]?.with(column, value || ".") ?? []));
    const [mark, own] = [marked.get(place), EMPTY.test(sign) || (sign === "0" && !signs) ? "" : sign];
    const look = [mark?.tone, own ? "given" : "found", signs?.includes("#") && sign === "#" && "wall"]
      .filter(Boolean)
      .join(" ");
    if (!signs) {
      const type = (typed: string): void => set(typed.trim().slice(kind.isSpaced ? -2 : -1));
      return (
        <input
          class={look}
          aria-label={place}
          value={own}
          placeholder={mark?.text}
          autocomplete="off"
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => type(event.currentTarget.value)}
        />
      );
    }
    const shown = own || (mark?.text ?? "");
    const next = signs.charAt((signs.indexOf(sign.toUpperCase()) + 1) % signs.length);
    return (
      <button type="button" class={look} aria-label={`${place}: ${shown}`} onClick={() => set(next)}>
        {shown}
      </button>
    );
  };
  const paste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.trim().length <= 2) return;
    event.preventDefault();
    onChange(pasted);
  };
  return (
    <>
      <div class="cells" role="group" aria-label={kind.name} onPaste={paste}>
        {rows.map((signs, row) => (
          <div>{signs.map((sign, column) => cell(sign, row, column))}</div>
        ))}
      </div>
      <button
        type="button"
        class="link"
        onClick={() => write(rows.map((row) => row.map(() => signs?.charAt(0) ?? ".")))}
      >
        {t("empty-the-grid")}
      </button>
    </>
  );
}
