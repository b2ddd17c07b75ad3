// The puzzles that the page offers.

import { t } from "../language/messages";
import * as answers from "./answers";

export interface Kind {
  name: string;
  help: string;
  example: string;
  /** What a click steps through, the empty one first. Without it, cells are typed into. */
  signs?: string;
  /** Whether a cell may have several characters, so that spaces part them. */
  isSpaced?: boolean;
  show: (answer: never) => answers.Shown;
}

const rows = (text: string): string => text.replaceAll("/", "\n");

export const KINDS = {
  sudoku: {
    name: t("sudoku"),
    help: t("give-the-digits-with"),
    example: rows("..3.2.6../9..3.5..1/..18.64../..81.29../7.......8/..67.82../..26.95../8..2.3..9/..5.1.3.."),
    show: answers.sudoku,
  },
  minesweeper: {
    name: t("minesweeper"),
    help: t("give-the-numbers-with"),
    example: rows("001???/001???/112???/??????/mines 5"),
    signs: "?F012345678",
    show: answers.minesweeper,
  },
  "tic-tac-toe": {
    name: t("tic-tac-toe"),
    help: t("give-x-o-and"),
    example: rows("XO./.../..."),
    signs: ".XO",
    show: answers.ticTacToe,
  },
  connect4: {
    name: t("connect-four"),
    help: t("give-x-o-and"),
    example: rows("......./......./......./......./..OO.../..XX..."),
    signs: ".XO",
    show: answers.connectFour,
  },
  maze: {
    name: t("maze"),
    help: t("give-for-walls-dots"),
    example: rows("S..#...../##.#.###./...#...#./.#####.#./.......#E"),
    signs: ".#SE",
    show: answers.maze,
  },
  sliding: {
    name: t("sliding-puzzle"),
    help: t("give-9-or-16"),
    example: rows("5 1 7 3/9 2 11 4/13 6 15 8/. 10 14 12"),
    isSpaced: true,
    show: answers.sliding,
  },
  "word-search": {
    name: t("word-search"),
    help: t("give-the-grid-an"),
    example: rows("KINGT/OPLEH/OAAXG/RQUWI/CHESN//king rook pawn queen"),
    show: answers.wordSearch,
  },
  crossword: {
    name: t("crossword"),
    help: t("give-the-letters-that"),
    example: "c_o___o_d",
    show: answers.crossword,
  },
} satisfies Record<string, Kind>;
