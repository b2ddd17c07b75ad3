// What a person does in a puzzle or a drill.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import type { Puzzle } from "../../../portal/board/src/puzzles/wire.ts";
import type { Machine } from "../support/programs.ts";

export const DAY_MS = 86_400_000;

export const myTurn = (page: Page): Promise<void> => page.locator(".feedback[data-turn=true]").waitFor();
export const heading = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("heading", { name, exact: true }).waitFor();

/** Types each move when it is the user's turn. The field keeps the focus. */
export async function answer(page: Page, ...moves: string[]): Promise<void> {
  for (const move of moves) {
    await myTurn(page);
    await page.getByLabel("Type a move").fill(move);
    await page.keyboard.press("Enter");
  }
}

export const ownMoves = ({ moves }: Puzzle): string[] => moves.filter((_, ply) => ply % 2 === 0);

/** A legal first move that is not the key of a puzzle with only one. */
export async function wrongMove(machine: Machine, { fen, lead, moves, proof }: Puzzle): Promise<string> {
  assert.equal(proof, "unique");
  const engine = machine.start(`printf 'position fen ${fen} moves ${lead ?? ""}\\ngo perft 1\\n' | outpost-engine`);
  return engine.printed(new RegExp(`^(?!${moves[0]})\\w+(?=: 1$)`, "m"));
}

/** Waits until the figure called `name` shows `value`. */
export function figure(page: Page, name: string, value: string | number): Promise<void> {
  return page.locator(`.figures div:has(dt:text-is("${name}")) dd:text-is("${value}")`).waitFor();
}

export async function copied(page: Page, button: string): Promise<string> {
  await page.getByRole("button", { name: button }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}
