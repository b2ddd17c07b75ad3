// Play a friend by link.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { configure, settings } from "../device/settings";
import { Lobby } from "../play/game";
import type { TimeControl } from "../play/match";
import { CONTROLS, controlText, type SideChoice, SIDES } from "../play/options";
import { PastGames } from "../play/past";
import { Form, Notice, Select, TextField } from "../ui/controls";
import { ClosedGame, FriendGame, LeaveButton } from "./game";
import { act, closedGame, create, isSilent, obstacle, ownSeat, room, roomId, seats } from "./room";

const MAX_NICK_LENGTH = 20;

const nick = (): string => settings.value.nick.trim() || "Anonymous";

export function FriendView(): JSX.Element {
  const state = room.value;
  if (!roomId.value) return <Invite />;
  if (closedGame.value && !state) return <ClosedGame record={closedGame.value} />;
  if (obstacle.value || !state) {
    const trouble = obstacle.value || (isSilent.value && "The hub cannot be reached. Trying again…");
    return (
      <Lobby title="Play a friend">
        {trouble ? <Notice tone="warn">{trouble}</Notice> : <p class="quiet">Connecting…</p>}
        <LeaveButton />
      </Lobby>
    );
  }
  if (state.status !== "waiting" || state.you !== "spectator" || ownSeat.value) return <FriendGame state={state} />;

  const host = state.players.white ?? state.players.black;
  const side = state.players.white ? "black" : "white";
  const clock = state.clock && controlText(state.clock);
  return (
    <Lobby title={`${host?.nick ?? "A friend"} invites you`} side={side}>
      <p class="quiet">
        You play {side}, with {clock ?? "no clock"}.
      </p>
      <Form onSubmit={() => act({ type: "room.join", nick: nick() })}>
        <NickField />
        <button class="primary">Join the game</button>
      </Form>
    </Lobby>
  );
}

function NickField(): JSX.Element {
  return (
    <TextField
      label="Your name"
      value={settings.value.nick}
      maxLength={MAX_NICK_LENGTH}
      onInput={(text) => configure({ nick: text })}
    />
  );
}

function Invite(): JSX.Element {
  const [color, setColor] = useState<SideChoice>("random");
  const [clock, setClock] = useState<TimeControl>();
  const unfinished = seats.value.find((seat) => !seat.over);
  return (
    <Lobby title="Play a friend" side={color === "black" ? "black" : "white"}>
      {unfinished && (
        <Notice>
          You have <a href={`#room=${unfinished.roomId}`}>a game to return to</a>.
        </Notice>
      )}
      <p class="quiet">You get a link to send. Neither of you needs an account.</p>
      <Form onSubmit={() => create({ nick: nick(), color, clock: clock ?? null })}>
        <NickField />
        <div class="row fields">
          <Select label="Your side" value={color} options={SIDES} onChange={setColor} />
          <Select label="Clock" value={clock} options={CONTROLS} onChange={setClock} />
        </div>
        <button class="primary">Create a game</button>
      </Form>
      <PastGames />
    </Lobby>
  );
}
