// The games against friends that this device keeps, since a room closes soon after its game.

import * as v from "valibot";

import { type Game, mainLine, MAX_PLIES, newGame } from "../chess/game";
import { STANDARD } from "../chess/position";
import { Records } from "../device/records";
import { t } from "../language/messages";
import { tagsOf, UncheckedMatch } from "../play/match";
import type { RoomState } from "../wire";
import { outcomeOf } from "./outcome";

const { side, control, ending, turnBeganAt } = UncheckedMatch.entries;

export const FriendRecord = v.object({
  roomId: v.string(),
  white: v.string(),
  black: v.string(),
  side,
  control,
  moves: v.pipe(v.array(v.string()), v.maxLength(MAX_PLIES)),
  ending,
  playedAt: turnBeganAt,
});
export type FriendRecord = v.InferOutput<typeof FriendRecord>;

export const friendGames = new Records("friend-1", FriendRecord, { count: 100, characters: 200_000 });

export function recordOf(state: RoomState): FriendRecord {
  const { roomId, players, you, clock, moves } = state;
  return {
    roomId,
    white: players.white?.nick ?? "",
    black: players.black?.nick ?? "",
    side: you === "spectator" ? "white" : you,
    control: clock ? { initialMs: clock.initialMs, incrementMs: clock.incrementMs } : undefined,
    moves,
    ending: state.reason && outcomeOf(state, mainLine(newGame(STANDARD, moves))),
    playedAt: state.serverTime,
  };
}

export function gameOfRecord({ white, black, moves, playedAt, ending, control }: FriendRecord): Game {
  return newGame(STANDARD, moves, tagsOf(white, black, playedAt, ending, control));
}

/** The hub is in charge of the game, so any tab may write what it says. */
export function keepGame(state: RoomState): void {
  const id = `${state.roomId}.${state.earlierGames ?? 0}`;
  const kept = friendGames.latest(id)?.value;
  const isNews = !kept?.ending && (state.reason !== undefined || state.moves.length !== kept?.moves.length);
  if (state.you === "spectator" || state.moves.length === 0 || !isNews) return;
  friendGames.put(id, recordOf(state));
  friendGames.release(id);
}

/** The last game of a room that has closed, if this device played it. */
export function lastGameIn(roomId: string): FriendRecord | undefined {
  const entry = friendGames.all.peek().find(({ value }) => value.roomId === roomId);
  if (!entry || entry.value.ending) return entry?.value;
  const value = { ...entry.value, ending: { result: "*", text: t("ended-while-you-were") } };
  friendGames.merge([{ ...entry, value, savedAt: entry.savedAt + 1 }]);
  return value;
}
