// A room's ending in words.

import { draw, type Ending, endingOf, win } from "../chess/ending";
import type { Node } from "../chess/game";
import type { RoomReason, RoomState } from "../wire";

const HOW: Record<RoomReason, string> = {
  checkmate: "by checkmate",
  stalemate: "by stalemate",
  draw: "by the rules",
  resign: "by resignation",
  timeout: "on time",
  abort: "aborted",
  abandoned: "as the opponent left",
  agreement: "by agreement",
};

export function outcomeOf({ result, reason }: RoomState, line: readonly Node[]): Ending | undefined {
  if (!reason) return undefined;
  if (!result) return { result: "*", text: reason === "abort" ? "Game aborted" : "Game abandoned" };
  if (result !== "1/2-1/2") return win(result === "1-0" ? "white" : "black", HOW[reason]);
  return (reason === "draw" ? endingOf(line) : undefined) ?? draw(HOW[reason]);
}
