// What to call a game and its players.

import type { Color } from "chessops/types";

import { SIDE_NAMES } from "../chess/position";
import { tagOf } from "./read";

type Tags = ReadonlyMap<string, string>;

export const playerOf = (tags: Tags, side: Color): string => tagOf(tags, side) || SIDE_NAMES[side];
export const titleOf = (tags: Tags): string => `${playerOf(tags, "white")} – ${playerOf(tags, "black")}`;

export function detailsOf(tags: Tags): string {
  const details = ["Result", "Event", "Date"].map((name) => tagOf(tags, name).replaceAll(".??", ""));
  return details.filter((detail) => detail && detail !== "*").join(" · ");
}
