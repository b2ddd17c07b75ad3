// A junior club's season, made of well-known traps, and what a person does with it in the library.

import type { Page } from "playwright-core";

/** Names that would do harm if they were taken for markup or a formula. */
export const MARKUP = "<img src=x onerror=alert(1)>";
export const FORMULA = "=1+1";
export const STUDENT = "Novák, Ada";

const SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const MISSED_MATE = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5 0-1";
const LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
const ELEPHANT = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 Nxd5 7. Bxd8 Bb4+ 8. Qd2 Bxd2+ 0-1";
const TIMED_DRAW =
  "1. e4 {[%clk 0:02:58]} e6 {[%clk 0:02:59]} 2. d4 {[%clk 0:00:09]} d5 {[%clk 0:02:50]} " +
  "3. exd5 {[%clk 0:00:05]} exd5 {[%clk 0:02:45]} 1/2-1/2";

export const gameOf = (white: string, black: string, date: string, moves: string): string =>
  `[Event "Junior league"]\n[White "${white}"]\n[Black "${black}"]\n[Date "${date}"]\n` +
  `[Result "${moves.split(" ").at(-1)}"]\n[TimeControl "180"]\n\n${moves}\n\n`;

/** Nine games and a bad one. The student wins three, draws one and loses four. */
export const SEASON = [
  gameOf("Okafor, Ben", STUDENT, "2025.09.06", SCHOLAR),
  gameOf(STUDENT, MARKUP, "2025.09.20", MISSED_MATE),
  gameOf("Bad", "Game", "2025.09.27", "1. e4 e5 2. Ke3 *"),
  gameOf(FORMULA, STUDENT, "2025.10.04", SCHOLAR),
  gameOf(STUDENT, "Okafor, Ben", "2025.10.18", TIMED_DRAW),
  gameOf(MARKUP, STUDENT, "2025.11.01", ELEPHANT),
  gameOf("Okafor, Ben", STUDENT, "2025.11.15", LEGAL),
  gameOf(STUDENT, FORMULA, "2025.12.06", LEGAL),
  gameOf("Okafor, Ben", STUDENT, "2025.12.13", ELEPHANT),
  gameOf("Okafor, Ben", "W".repeat(90), "2025.12.20", SCHOLAR),
].join("");

/** Drops a file on the library, once that can take one. */
export async function dropFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  await page.getByText("Drop a PGN file here").waitFor();
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes: [...Buffer.from(content)] },
  );
}

export const jobIs = (page: Page, state: string): Promise<void> => page.locator(`.state:text-is("${state}")`).waitFor();
