// From a line in a list to the analysis board.

import type { Color } from "chessops/types";

import * as study from "../analyse/study";
import { newGame } from "../chess/game";
import type { Start } from "../chess/position";
import { go } from "../route";

export function showLine({ fen, chess960 }: Start, line: readonly string[], side?: Color): void {
  study.load(newGame({ fen, chess960 }, line), side);
  study.goToPly(line.length);
  go("analyse");
}
