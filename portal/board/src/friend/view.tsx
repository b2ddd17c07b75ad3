// Play a friend by link or for rating, or watch others.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { SIDE_NAMES } from "../chess/position";
import { configure, settings } from "../device/settings";
import { t } from "../language/messages";
import { rich } from "../language/rich";
import { Lobby } from "../play/game";
import type { TimeControl } from "../play/match";
import { CONTROLS, controlText, type SideChoice, SIDES } from "../play/options";
import { PastGames } from "../play/past";
import { fieldOf } from "../route";
import { Tabs } from "../training/tabs";
import { Form, Notice, Select, TextField } from "../ui/controls";
import { lazy } from "../ui/lazy";
import { ClosedGame, FriendGame, LeaveButton } from "./game";
import { act, closedGame, create, isSilent, obstacle, ownSeat, room, roomId, seats } from "./room";

const MAX_NICK_LENGTH = 20;

const nick = (): string => settings.value.nick.trim() || t("anonymous");

const PAGES = {
  invite: [t("invite"), Invite],
  rated: [t("rated-games-tab"), lazy(async () => (await import("./rated")).RatedPage)],
  live: [t("live"), lazy(async () => (await import("../live/page")).LivePage)],
} as const;

export function FriendView(): JSX.Element {
  const state = room.value;
  if (!roomId.value || fieldOf("friend")) return <Tabs view="friend" pages={PAGES} due={{}} />;
  if (closedGame.value && !state) return <ClosedGame record={closedGame.value} />;
  if (obstacle.value || !state) {
    const trouble = obstacle.value || (isSilent.value && t("the-hub-cannot-be"));
    return (
      <Lobby title={t("play-a-friend")}>
        {trouble ? <Notice tone="warn">{trouble}</Notice> : <p class="quiet">{t("connecting")}</p>}
        <LeaveButton />
      </Lobby>
    );
  }
  if (state.status !== "waiting" || state.you !== "spectator" || ownSeat.value || state.rated)
    return <FriendGame state={state} />;

  const host = state.players.white ?? state.players.black;
  const side = state.players.white ? "black" : "white";
  const clock = state.clock && controlText(state.clock);
  return (
    <Lobby title={t("host-invites-you", { host: host?.nick ?? t("a-friend") })} side={side}>
      <p class="quiet">
        {t("you-play-side", {
          side: SIDE_NAMES[side],
          lowerCase: SIDE_NAMES[side].toLowerCase(),
          clock: clock ?? t("no-clock"),
        })}
      </p>
      <Form onSubmit={() => act({ type: "room.join", nick: nick() })}>
        <NickField />
        <button class="primary">{t("join-the-game")}</button>
      </Form>
    </Lobby>
  );
}

function NickField(): JSX.Element {
  return (
    <TextField
      label={t("your-name")}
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
    <Lobby title={t("play-a-friend")} side={color === "black" ? "black" : "white"}>
      {unfinished && (
        <Notice>
          {rich("you-have-a-game", { game: <a href={`#room=${unfinished.roomId}`}>{t("a-game-to-return")}</a> })}
        </Notice>
      )}
      <p class="quiet">{t("you-get-a-link")}</p>
      <Form onSubmit={() => create({ nick: nick(), color, clock: clock ?? null })}>
        <NickField />
        <div class="row fields">
          <Select label={t("your-side")} value={color} options={SIDES} onChange={setColor} />
          <Select label={t("clock")} value={clock} options={CONTROLS} onChange={setClock} />
        </div>
        <button class="primary">{t("create-a-game")}</button>
      </Form>
      <PastGames />
    </Lobby>
  );
}
