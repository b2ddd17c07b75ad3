// Lichess's own explorer, asked with the user's token. That stays on the device, and out of exports.

import * as v from "valibot";

import { stored } from "../device/stored";
import { t } from "../language/messages";
import type { Explored } from "../wire";

const ANSWER_WITHIN_MS = 15_000;

export const lichessToken = stored("lichessToken", v.string(), "");

const results = { white: v.number(), draws: v.number(), black: v.number() };
const Move = v.object({ ...results, uci: v.string(), san: v.string(), averageRating: v.nullish(v.number(), null) });
const Answer = v.object({ ...results, moves: v.array(Move) });

/** Undefined, with no request, if there is no token. */
export async function askLichess(position: Record<string, string>): Promise<Explored | undefined> {
  if (!lichessToken.value) return undefined;
  const query = new URLSearchParams({ ...position, topGames: "0", recentGames: "0" }).toString();
  const response = await fetch(`https://explorer.lichess.org/lichess?${query}`, {
    headers: { authorization: `Bearer ${lichessToken.value}` },
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  }).catch(() => undefined);
  if (response?.status === 401) throw new Error(t("lichess-does-not-take"));
  if (response?.status === 429) throw new Error(t("lichess-asks-for-a"));
  const answer = v.safeParse(Answer, await response?.json().catch(() => undefined));
  if (!answer.success) throw new Error(t("lichesss-explorer-cannot-be"));
  const moves = answer.output.moves.map((move) => ({ ...move, score: null }));
  return { ...answer.output, moves, opening: null, recentGames: [] };
}
