// The engine's opinion, for judging moves in training.

import type { Start } from "../chess/position";
import { settings } from "../device/settings";
import { BROWSER, engineOrBest, searchAnywhere } from "../engines/engines";
import type { Query } from "../engines/search";
import { isSeated } from "../friend/room";
import type { Line } from "../wire";

export const RESTING = "The engines rest while you play your friend.";

/** The lines of the engine that makes reviews, or of the browser's if the hub cannot serve. */
export async function linesIn(
  { fen, chess960 }: Start,
  limits: Pick<Query, "nodes" | "multipv">,
  signal: AbortSignal,
): Promise<Line[]> {
  if (isSeated.peek()) throw new Error(RESTING);
  const engine = engineOrBest(settings.peek().reviewEngine) ?? BROWSER;
  return (await searchAnywhere(engine, { fen, chess960, moves: [], ...limits }, { signal }, () => undefined)).lines;
}
