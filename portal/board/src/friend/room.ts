// This tab's place in a room of the hub.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import * as v from "valibot";

import { stored } from "../device/stored";
import { say } from "../device/toast";
import { sentence } from "../words";
import { denial } from "../hub/connection";
import { Socket } from "../hub/socket";
import { token } from "../hub/token";
import { go, route } from "../route";
import type { RoomError, RoomRequest, RoomState, ServerMessage } from "../wire";

const MAX_SEATS = 20;
const ROOM_ID = /^[\w-]{16,64}$/;
const EXPIRED = "This game is over or its link is wrong.";

type Create = Extract<RoomRequest, { type: "room.create" }>;
type WithoutRoom<T> = T extends { roomId: string } ? Omit<T, "roomId"> : never;

const Seat = v.object({ roomId: v.string(), playerToken: v.string(), over: v.boolean() });
/** Newest first. */
export const seats = stored<v.InferOutput<typeof Seat>[]>("seats", v.array(Seat), []);

export const roomId = signal<string | undefined>(undefined);
/** With the time that it came, by this device's clock. */
export const room = signal<(RoomState & { receivedAt: number }) | undefined>(undefined);
/** The user's move, until the hub has answered it. */
export const pendingMove = signal<string | undefined>(undefined);
export const online = signal(false);
/** Why the room cannot be shown. */
export const obstacle = signal("");
export const RESTING = "The engines rest while you play your friend.";

export const isSeated = computed(() => room.value?.status === "playing" && room.value.you !== "spectator");

let socket: Socket | undefined;
/** A room to create once the hub has been greeted. */
let wanted: Create | undefined;

export function create(request: Omit<Create, "type">): void {
  leave();
  wanted = { type: "room.create", ...request };
  connect();
}

export function act(action: WithoutRoom<RoomRequest>): void {
  if (roomId.value) socket?.send({ ...action, roomId: roomId.value });
}

export function sit(nick: string): void {
  act({ type: "room.leave" });
  act({ type: "room.join", nick });
}

export function move(uci: string): void {
  pendingMove.value = uci;
  act({ type: "room.move", uci });
}

export function leave(): void {
  socket?.close();
  socket = wanted = undefined;
  batch(() => {
    roomId.value = room.value = pendingMove.value = undefined;
    online.value = false;
    obstacle.value = "";
  });
}

function connect(): void {
  // The token lets the hub refuse analysis to a seated player. A wrong one would count as a guess.
  socket = new Socket({ token: () => (denial.peek() === "bad_token" ? "" : token.peek()), hear, lost });
}

function lost(): void {
  online.value = false;
  if (roomId.value) return;
  leave();
  say("The hub cannot be reached, so no game was made.");
}

function enter(): void {
  const seat = seats.value.find((held) => held.roomId === roomId.value);
  if (wanted) socket?.send(wanted);
  else act(seat ? { type: "room.attach", playerToken: seat.playerToken } : { type: "room.join" });
  wanted = undefined;
}

function hear(message: ServerMessage): void {
  if (message.type === "welcome") enter();
  else if (message.type === "room.state") update(message);
  else if (message.type === "room.error") refused(message);
  else if (message.type === "error") say(sentence(message.message));
  else if (message.type === "room.seat") {
    seats.value = [{ roomId: message.roomId, playerToken: message.playerToken, over: false }, ...seats.value].slice(
      0,
      MAX_SEATS,
    );
    roomId.value = message.roomId;
    go(`room=${message.roomId}`);
  }
}

function update(state: RoomState): void {
  const before = online.value ? room.value : undefined;
  if (before && state.serverTime < before.serverTime) return;
  batch(() => {
    // Another change, such as a spectator's arrival, may come before the move's own answer.
    if (state.moves.length !== before?.moves.length || state.status !== "playing") pendingMove.value = undefined;
    room.value = { ...state, receivedAt: Date.now() };
    online.value = true;
    obstacle.value = "";
    if (state.status === "finished")
      seats.value = seats.value.map((seat) => (seat.roomId === state.roomId ? { ...seat, over: true } : seat));
  });
}

function refused({ code, message }: RoomError): void {
  pendingMove.value = undefined;
  if (code === "room_not_found" || code === "bad_token")
    seats.value = seats.value.filter((seat) => seat.roomId !== roomId.value);
  if (code === "bad_token") enter();
  else if (code === "room_not_found") obstacle.value = EXPIRED;
  else if (roomId.value && !room.value) obstacle.value = sentence(message);
  else say(sentence(message));
}

effect(() => {
  const id = route.value.room;
  if (!id || id === roomId.peek()) return;
  untracked(() => {
    leave();
    roomId.value = id;
    if (ROOM_ID.test(id)) connect();
    else obstacle.value = EXPIRED;
  });
});
