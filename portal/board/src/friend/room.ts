// This tab's place in a room of the hub.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import * as v from "valibot";

import { stored, storedInTab } from "../device/stored";
import { say } from "../device/toast";
import { denial } from "../hub/connection";
import { Socket } from "../hub/socket";
import { token } from "../hub/token";
import { t } from "../language/messages";
import { go, route } from "../route";
import type { RoomError, RoomRequest, RoomSeat, RoomState, ServerMessage } from "../wire";
import { sentence } from "../words";
import { offerNews } from "./outcome";
import { type FriendRecord, keepGame, lastGameIn, recordOf } from "./records";

const MAX_SEATS = 20;
const ROOM_ID = /^[\w-]{16,64}$/;
const EXPIRED = t("this-game-is-over");

type Create = Extract<RoomRequest, { type: "room.create" }>;
type WithoutRoom<T> = T extends { roomId: string } ? Omit<T, "roomId"> : never;

const Seat = v.object({
  roomId: v.string(),
  playerToken: v.string(),
  over: v.boolean(),
  /** Earlier releases did not keep it. */
  color: v.optional(v.picklist(["white", "black"])),
});
/** Newest first. */
export const seats = stored<v.InferOutput<typeof Seat>[]>("seats", v.array(Seat), []);
/** The room in which this tab, and not another, has the device's seat. */
const seatedIn = storedInTab("seat", () => "");

export const roomId = signal<string | undefined>(undefined);
/** With the time that it came, by this device's clock. */
export const room = signal<(RoomState & { receivedAt: number }) | undefined>(undefined);
/** What is left of a room that the hub has closed. */
export const closedGame = signal<FriendRecord | undefined>(undefined);
/** The user's move, until the hub has answered it. */
export const pendingMove = signal<string | undefined>(undefined);
/** Whether a state has come on the present connection. */
export const online = signal(false);
/** Whether the hub is late with an answer. */
export const isSilent = signal(false);
/** Why the room cannot be shown. */
export const obstacle = signal("");
/** What became of the last offer. */
export const news = signal("");
export const RESTING = t("the-engines-rest-while");

export const ownSeat = computed(() => seats.value.find((held) => held.roomId === roomId.value));
export const isSeatInOtherTab = computed(() => ownSeat.value !== undefined && room.value?.you === "spectator");
export const isSeated = computed(
  () => room.value?.status === "playing" && (room.value.you !== "spectator" || isSeatInOtherTab.value),
);

let socket: Socket | undefined;
/** A room to create once the hub has been greeted. */
let wanted: Create | undefined;
/** The rated game whose seat the hub keeps for this token. */
let paired: string | undefined;
/** Whether the offer that stands has been called off from here. */
let hasCalledOff = false;

export function create(request: Omit<Create, "type">): void {
  if (socket && !roomId.value) return;
  leave();
  wanted = { type: "room.create", ...request };
  connect();
}

export function sitAt(id: string): void {
  leave();
  paired = id;
  go(`room=${id}`);
}

export function act(action: WithoutRoom<RoomRequest>): void {
  if (roomId.value) socket?.send({ ...action, roomId: roomId.value });
}

/** Declines or withdraws the offer that stands. */
export function callOff(): void {
  hasCalledOff = true;
  act(room.value?.drawOffer ? { type: "room.draw", action: "decline" } : { type: "room.rematch", wanted: false });
}

export function takeSeat(): void {
  if (ownSeat.value) act({ type: "room.attach", playerToken: ownSeat.value.playerToken });
}

export function move(uci: string): void {
  pendingMove.value = uci;
  act({ type: "room.move", uci });
}

export function leave(): void {
  socket?.close();
  socket = wanted = undefined;
  batch(() => {
    roomId.value = room.value = closedGame.value = pendingMove.value = undefined;
    online.value = isSilent.value = false;
    obstacle.value = news.value = "";
  });
}

function connect(): void {
  socket = new Socket({
    // The token lets the hub refuse analysis to a seated player. A wrong one would count as a guess.
    token: () => (denial.peek() === "bad_token" ? "" : token.peek()),
    isWaiting: () => room.peek()?.status === "playing",
    hear,
    silent: () => (isSilent.value = true),
    lost,
  });
}

function lost(): void {
  online.value = false;
  isSilent.value = true;
  if (roomId.value) return;
  leave();
  say(t("the-hub-cannot-be-reached-so"));
}

/** A tab that did not have the seat first looks whether another has it. */
function enter(): void {
  const seat = ownSeat.value;
  if (wanted) socket?.send(wanted);
  else if (seat && (!seat.color || seatedIn.value === seat.roomId)) takeSeat();
  // A nick asks for a seat. In a rated game the hub puts the token's label in its place.
  else act({ type: "room.join", nick: !seat && paired === roomId.value ? "-" : undefined });
  wanted = undefined;
}

function hear(message: ServerMessage): void {
  isSilent.value = false;
  if (message.type === "welcome") enter();
  else if (message.type === "room.state") update(message);
  else if (message.type === "room.error") refused(message);
  else if (message.type === "room.seat") keepSeat(message);
  else if (message.type === "error") say(sentence(message.message));
}

function keepSeat({ roomId: id, playerToken, color }: RoomSeat): void {
  batch(() => {
    seats.value = [{ roomId: id, playerToken, color, over: false }, ...seats.value].slice(0, MAX_SEATS);
    roomId.value = seatedIn.value = id;
    // The last state was a spectator's.
    room.value = undefined;
  });
  go(`room=${id}`);
}

function update(state: RoomState): void {
  const [before, isFirst, seat] = [room.value, !online.value, ownSeat.value];
  if (before && !isFirst && state.serverTime < before.serverTime) return;
  if (state.you === "spectator" && seat?.color && state.players[seat.color]?.connected === false) return takeSeat();

  const hasMoved = state.moves.length !== before?.moves.length || state.earlierGames !== before.earlierGames;
  batch(() => {
    // Another change, such as a spectator's arrival, may come before the move's own answer.
    if (hasMoved || state.status !== "playing" || state.you === "spectator") pendingMove.value = undefined;
    const offer = state.drawOffer ?? state.rematchOffer;
    if (hasMoved || offer || state.status !== before.status) news.value = "";
    if (before && !hasCalledOff) news.value = offerNews(before, state) ?? news.value;
    hasCalledOff &&= offer !== undefined;
    room.value = { ...state, receivedAt: Date.now() };
    online.value = true;
    obstacle.value = "";
    noteSeat(state);
    keepGame(state);
  });
  // It went into a connection that was already dead.
  if (isFirst && pendingMove.value) move(pendingMove.value);
}

function noteSeat({ roomId: id, you, status }: RoomState): void {
  seatedIn.value = you === "spectator" ? "" : id;
  const [seat, over] = [ownSeat.value, status === "finished"];
  if (!seat || you === "spectator" || (seat.color === you && seat.over === over)) return;
  seats.value = seats.value.map((held) => (held === seat ? { ...seat, color: you, over } : held));
}

function refused({ code, message }: RoomError): void {
  pendingMove.value = undefined;
  if (code === "room_not_found" || code === "bad_token")
    seats.value = seats.value.filter((seat) => seat.roomId !== roomId.value);
  if (code === "bad_token") enter();
  else if (code === "room_not_found") showClosed();
  else if (code === "room_full" && ownSeat.value && !room.value) takeSeat();
  else if (roomId.value && !room.value) obstacle.value = sentence(message);
  else {
    if (!roomId.value) leave();
    say(sentence(message));
  }
}

function showClosed(): void {
  const watched = room.value?.status === "finished" ? recordOf(room.value) : undefined;
  batch(() => {
    closedGame.value = watched ?? closedGame.value ?? lastGameIn(roomId.value ?? "");
    room.value = undefined;
    obstacle.value = EXPIRED;
  });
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
