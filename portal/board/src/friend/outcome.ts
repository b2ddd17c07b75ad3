// A room's ending, and what became of an offer, in words.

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

/** Why an offer that stood in `before` is gone, for a player who did not call it off themselves. */
export function offerNews(before: RoomState, after: RoomState): string | undefined {
  const { you } = after;
  if (you === "spectator" || before.status !== after.status) return undefined;
  if (before.drawOffer && !after.drawOffer) {
    const isOwn = before.drawOffer === you;
    if (after.moves.length === before.moves.length)
      return `Your friend ${isOwn ? "declined" : "withdrew"} the draw offer.`;
    const mover = (before.moves.length % 2 === 0) === (you === "white") ? "Your" : "Your friend's";
    return `${mover} move ended the draw offer.`;
  }
  if (!before.rematchOffer || after.rematchOffer) return undefined;
  if (!after.players.white?.connected || !after.players.black?.connected) return "Your friend has left.";
  return `Your friend ${before.rematchOffer === you ? "declined" : "withdrew"} the rematch offer.`;
}
