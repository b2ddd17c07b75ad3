// A room's game, for its players and its spectators.

import type { Color } from "chessops/types";
import type { JSX } from "preact";

import { mainLine, newGame } from "../chess/game";
import { SIDE_NAMES, turnOf } from "../chess/position";
import { copy } from "../device/share";
import { Confirm, GameStage, ReviewButton } from "../play/game";
import { tagsOf } from "../play/match";
import { go } from "../route";
import { Notice } from "../ui/controls";
import type { RoomState } from "../wire";
import { outcomeOf } from "./outcome";
import { act, leave, move, online, pendingMove } from "./room";

export function FriendGame({ state }: { state: RoomState & { receivedAt: number } }): JSX.Element {
  const { players, you, clock, status } = state;
  const moves = pendingMove.value ? [...state.moves, pendingMove.value] : state.moves;
  const played = newGame({ fen: state.startFen, chess960: false }, moves);
  const line = mainLine(played);
  const ending = outcomeOf(state, line);
  const tags = tagsOf(players.white?.nick ?? "", players.black?.nick ?? "", ending, clock ?? undefined);
  const game = { ...played, tags: new Map(Object.entries(tags)) };

  const seat = you === "spectator" ? undefined : you;
  const turn = turnOf(line.at(-1)?.fen ?? state.fen);
  const remark = (color: Color): string => (players[color]?.connected === false && !ending ? "is away" : "");
  const prompt = turn === seat ? "Your move" : `${SIDE_NAMES[turn]} to move`;
  return (
    <GameStage
      game={game}
      side={seat ?? "white"}
      player={status === "playing" && online.value ? seat : undefined}
      clocks={clock ? { ...clock, running: clock.running ?? undefined, since: state.receivedAt } : undefined}
      remarks={{ white: remark("white"), black: remark("black") }}
      status={ending?.text ?? (status === "waiting" ? "Waiting for your friend" : prompt)}
      onMove={move}
    >
      {!online.value && !ending && <Notice tone="warn">The connection is lost. Reconnecting…</Notice>}
      {status === "waiting" && <Invitation roomId={state.roomId} />}
      {seat && !ending && <Actions state={state} seat={seat} />}
      {(ending ?? !seat) && (
        <div class="row wrap">
          {ending && <ReviewButton game={game} side={seat ?? "white"} />}
          <LeaveButton />
        </div>
      )}
      {state.spectators > 0 && (
        <p class="quiet">
          {state.spectators} watching{!seat && ", you included"}
        </p>
      )}
    </GameStage>
  );
}

export function LeaveButton(): JSX.Element {
  const startOver = (): void => {
    go("friend");
    leave();
  };
  return <button onClick={startOver}>New game</button>;
}

function Invitation({ roomId }: { roomId: string }): JSX.Element {
  const link = `${location.origin}/#room=${roomId}`;
  return (
    <div class="row fields">
      <label class="field">
        The first to join by this link plays; others watch
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button class="primary" onClick={() => void copy(link, "Link")}>
        Copy
      </button>
    </div>
  );
}

function Actions({ state, seat }: { state: RoomState; seat: Color }): JSX.Element {
  const { drawOffer, claimableAt, serverTime } = state;
  const begun = state.moves.length >= 2;
  const claimable = claimableAt !== undefined && claimableAt <= serverTime;
  const drawButton = (action: "offer" | "accept" | "decline", label: string): JSX.Element => (
    <button onClick={() => act({ type: "room.draw", action })}>{label}</button>
  );
  return (
    <>
      {drawOffer && <Notice>{drawOffer === seat ? "You have offered a draw." : "Your friend offers a draw."}</Notice>}
      {claimableAt !== undefined && (
        <Notice>Your friend has left.{!claimable && " If they stay away, you can end the game."}</Notice>
      )}
      <div class="row wrap">
        {claimable && (
          <button class="primary" onClick={() => act({ type: "room.claim" })}>
            {begun ? "Claim the win" : "End the game"}
          </button>
        )}
        {begun && !drawOffer && drawButton("offer", "Offer a draw")}
        {drawOffer === seat && drawButton("decline", "Withdraw the offer")}
        {drawOffer && drawOffer !== seat && [drawButton("accept", "Accept the draw"), drawButton("decline", "Decline")]}
        {begun ? (
          <Confirm label="Resign" onConfirm={() => act({ type: "room.resign" })} />
        ) : (
          <button onClick={() => act({ type: "room.abort" })}>Abort</button>
        )}
      </div>
    </>
  );
}
