// Shows a review that was made elsewhere.

import type { Color } from "chessops/types";

import * as study from "../analyse/study";
import type { Game } from "../chess/game";
import { go } from "../route";
import type { Review } from "../wire";
import { findingsOf, keep, keptReview } from "./library";

/** Keeps it on this device, and opens its game with the side lines that the user has added. */
export function openReview(game: Game, review: Review, engine: string, side?: Color): void {
  keep({ ...keptReview(game, engine, []), ...findingsOf(review) });
  study.reopen(game, side);
  go("review");
}
