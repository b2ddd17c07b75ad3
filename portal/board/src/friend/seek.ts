// A player's wish for a rated game, repeated until the hub has paired them.

import { signal } from "@preact/signals";

import { say } from "../device/toast";
import { call, isPassing } from "../library/api";
import type { RatedLobby, Seek } from "../wire";
import { causeOf } from "../words";
import { sitAt } from "./room";

const REPEAT_MS = 1500;

/** It stands on every page of the board, until the tab closes. */
export const seeking = signal<Seek | undefined>(undefined);

/** The request under way, which a withdrawal must not overtake. */
let asking: Promise<unknown> = Promise.resolve();

/** Rejects if the hub refuses it at once. */
export async function seek(wish: Seek): Promise<void> {
  await ask((seeking.value = wish)).catch((error: unknown) => {
    seeking.value = undefined;
    throw error;
  });
  repeatLater(wish);
}

export async function withdraw(): Promise<void> {
  seeking.value = undefined;
  await asking;
  enter(await call<RatedLobby>(["rated", "seek"], { method: "DELETE" }));
}

function ask(wish: Seek): Promise<void> {
  const answer = call<RatedLobby>(["rated", "seek"], { method: "PUT", body: wish }).then(enter);
  asking = Promise.allSettled([answer]);
  return answer;
}

function repeatLater(wish: Seek): void {
  const giveUp = (error: unknown): void => {
    if (isPassing(error)) return;
    seeking.value = undefined;
    say(causeOf(error));
  };
  setTimeout(
    () =>
      seeking.value === wish &&
      void ask(wish)
        .catch(giveUp)
        .then(() => repeatLater(wish)),
    REPEAT_MS,
  );
}

function enter({ roomId }: RatedLobby): void {
  if (!roomId) return;
  seeking.value = undefined;
  sitAt(roomId);
}
