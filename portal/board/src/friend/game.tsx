// A room's game, for its players and its spectators.

import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { JSX } from "preact";

import { SIDE_NAMES } from "../chess/position";
import { copy } from "../device/share";
import { Confirm, GameStage, OtherTabNotice, ReviewButton } from "../play/game";
import { go } from "../route";
import { Notice } from "../ui/controls";
import type { RoomState } from "../wire";
import { type FriendRecord, gameOfRecord, recordOf } from "./records";
import {
  act,
  callOff,
  isSeatInOtherTab,
  isSilent,
  leave,
  move,
  news,
  online,
  ownSeat,
  pendingMove,
  takeSeat,
} from "./room";

export function FriendGame({ state }: { state: RoomState & { receivedAt: number } }): JSX.Element {
  const { players, you, clock, status } = state;
  const moves = pendingMove.value ? [...state.moves, pendingMove.value] : state.moves;
  const record = { ...recordOf(state), moves };
  const [game, { ending }] = [gameOfRecord(record), record];

  const seat = you === "spectator" ? undefined : you;
  const side = seat ?? ownSeat.value?.color ?? "white";
  const turn = moves.length % 2 ? "black" : "white";
  const remark = (color: Color): string => (players[color]?.connected === false && !ending ? "is away" : "");
  const prompt = turn === seat ? "Your move" : `${SIDE_NAMES[turn]} to move`;
  const isCutOff = !ending && (isSilent.value || !online.value);
  const elsewhere = !ending && isSeatInOtherTab.value;
  return (
    <GameStage
      game={game}
      side={side}
      player={status === "playing" && online.value ? seat : undefined}
      clocks={clock ? { ...clock, running: clock.running ?? undefined, since: state.receivedAt } : undefined}
      remarks={{ white: remark("white"), black: remark("black") }}
      status={ending?.text ?? (status === "waiting" ? "Waiting for your friend" : prompt)}
      onMove={move}
    >
      {isCutOff && (
        <Notice tone="warn">
          {online.value ? "The hub is not answering." : "The connection is lost. Reconnecting…"}
          {pendingMove.value && " Your move is not confirmed, and will be sent again."}
        </Notice>
      )}
      {elsewhere && <OtherTabNotice onTake={takeSeat} />}
      {status === "waiting" && <Invitation roomId={state.roomId} />}
      {news.value && <Notice>{news.value}</Notice>}
      {seat && !ending && <Actions state={state} seat={seat} />}
      {seat && state.rematchOffer && (
        <Notice>{state.rematchOffer === seat ? "You have offered a rematch." : "Your friend offers a rematch."}</Notice>
      )}
      {(ending ?? !(seat ?? elsewhere)) && (
        <div class="row wrap">
          {ending && <ReviewButton game={game} side={side} />}
          {seat && online.value && players[opposite(seat)]?.connected && (
            <Rematch offer={state.rematchOffer} seat={seat} />
          )}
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

/** A game whose room the hub has closed. */
export function ClosedGame({ record }: { record: FriendRecord }): JSX.Element {
  const game = gameOfRecord(record);
  return (
    <GameStage game={game} side={record.side} status={record.ending?.text ?? ""} onMove={move}>
      <p class="quiet">Its link has expired, so a rematch needs a new game.</p>
      <div class="row wrap">
        <ReviewButton game={game} side={record.side} />
        <LeaveButton />
      </div>
    </GameStage>
  );
}

function Rematch({ offer, seat }: { offer?: Color; seat: Color }): JSX.Element {
  if (offer === seat) return <button onClick={callOff}>Withdraw the offer</button>;
  return (
    <>
      <button onClick={() => act({ type: "room.rematch", wanted: true })}>
        {offer ? "Accept the rematch" : "Rematch"}
      </button>
      {offer && <button onClick={callOff}>Decline</button>}
    </>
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
    <button onClick={action === "decline" ? callOff : () => act({ type: "room.draw", action })}>{label}</button>
  );
  return (
    <>
      {drawOffer && (
        <Notice>
          {drawOffer === seat ? "You have offered a draw." : "Your friend offers a draw."} The offer stands until the
          next move.
        </Notice>
      )}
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
