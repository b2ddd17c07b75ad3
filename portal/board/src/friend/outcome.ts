// A room's ending, and what became of an offer, in words.

import { draw, type Ending, endingOf, win } from "../chess/ending";
import type { Node } from "../chess/game";
import { t } from "../language/messages";
import type { RoomReason, RoomState } from "../wire";

const HOW: Record<RoomReason, string> = {
  checkmate: t("by-checkmate"),
  stalemate: t("by-stalemate"),
  draw: t("by-the-rules"),
  resign: t("by-resignation"),
  timeout: t("on-time"),
  abort: t("aborted"),
  abandoned: t("as-the-opponent-left"),
  agreement: t("by-agreement"),
};

export function outcomeOf({ result, reason }: RoomState, line: readonly Node[]): Ending | undefined {
  if (!reason) return undefined;
  if (!result) return { result: "*", text: reason === "abort" ? t("game-aborted") : t("game-abandoned") };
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
      return isOwn ? t("your-friend-declined-the") : t("your-friend-withdrew-the");
    const isOwnMove = (before.moves.length % 2 === 0) === (you === "white");
    return isOwnMove ? t("your-move-ended-the") : t("your-friends-move-ended");
  }
  if (!before.rematchOffer || after.rematchOffer) return undefined;
  if (!after.players.white?.connected || !after.players.black?.connected) return t("your-friend-has-left");
  return before.rematchOffer === you ? t("your-friend-declined-the-rematch") : t("your-friend-withdrew-the-rematch");
}
