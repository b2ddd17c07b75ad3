// A room's game, for its players and its spectators.

import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { JSX } from "preact";

import { SIDE_NAMES } from "../chess/position";
import { copy } from "../device/share";
import { t } from "../language/messages";
import { Confirm, GameStage, OtherTabNotice, ReviewButton } from "../play/game";
import { go, pageOf } from "../route";
import { Check, Notice } from "../ui/controls";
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
  const remark = (color: Color): string =>
    [players[color]?.rating, players[color]?.connected === false && !ending && t("is-away")]
      .filter(Boolean)
      .join(" · ");
  const isAllowed = players.white?.allowsEvaluation && players.black?.allowsEvaluation;
  const prompt = turn === seat ? t("your-move") : t("turn-to-move", { turn: SIDE_NAMES[turn] });
  const waitingText = state.rated ? t("waiting-for-both-players") : t("waiting-for-your-friend");
  const isCutOff = !ending && (isSilent.value || !online.value);
  const elsewhere = !ending && isSeatInOtherTab.value;
  return (
    <GameStage
      game={game}
      side={side}
      player={status === "playing" && online.value ? seat : undefined}
      clocks={clock ? { ...clock, running: clock.running ?? undefined, since: state.receivedAt } : undefined}
      remarks={{ white: remark("white"), black: remark("black") }}
      status={ending?.text ?? (status === "waiting" ? waitingText : prompt)}
      isEvaluated={!seat && !elsewhere && Boolean(ending ?? isAllowed)}
      onMove={move}
    >
      {isCutOff && (
        <Notice tone="warn">
          {online.value ? t("the-hub-is-not") : t("the-connection-is-lost")}
          {pendingMove.value && ` ${t("your-move-is-not")}`}
        </Notice>
      )}
      {elsewhere && <OtherTabNotice onTake={takeSeat} />}
      {status === "waiting" && !state.rated && <Invitation roomId={state.roomId} />}
      {news.value && <Notice>{news.value}</Notice>}
      {seat && !ending && <Actions state={state} seat={seat} />}
      {seat && state.rematchOffer && (
        <Notice>{state.rematchOffer === seat ? t("you-have-offered-a") : t("your-friend-offers-a")}</Notice>
      )}
      {(ending ?? !(seat ?? elsewhere)) && (
        <div class="row wrap">
          {ending && <ReviewButton game={game} side={side} />}
          {seat && !state.rated && online.value && players[opposite(seat)]?.connected && (
            <Rematch offer={state.rematchOffer} seat={seat} />
          )}
          <LeaveButton page={state.rated ? "rated" : undefined} />
        </div>
      )}
      {seat && !ending && (state.rated ?? state.spectators > 0) && (
        <Check
          label={t("let-spectators-see-an")}
          checked={players[seat]?.allowsEvaluation ?? false}
          onChange={(evaluation) => act({ type: "room.allow", evaluation })}
        />
      )}
      {state.spectators > 0 && (
        <p class="quiet">
          {seat
            ? t("count-watching", { count: state.spectators })
            : t("watching-you-included", { count: state.spectators })}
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
      <p class="quiet">{t("its-link-has-expired")}</p>
      <div class="row wrap">
        <ReviewButton game={game} side={record.side} />
        <LeaveButton />
      </div>
    </GameStage>
  );
}

function Rematch({ offer, seat }: { offer?: Color; seat: Color }): JSX.Element {
  if (offer === seat) return <button onClick={callOff}>{t("withdraw-the-offer")}</button>;
  return (
    <>
      <button onClick={() => act({ type: "room.rematch", wanted: true })}>
        {offer ? t("accept-the-rematch") : t("rematch")}
      </button>
      {offer && <button onClick={callOff}>{t("decline")}</button>}
    </>
  );
}

export function LeaveButton({ page }: { page?: string }): JSX.Element {
  const startOver = (): void => {
    go(page ? pageOf("friend", page) : "friend");
    leave();
  };
  return <button onClick={startOver}>{t("new-game")}</button>;
}

function Invitation({ roomId }: { roomId: string }): JSX.Element {
  const link = `${location.origin}/#room=${roomId}`;
  return (
    <div class="row fields">
      <label class="field">
        {t("the-first-to-join")}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button class="primary" onClick={() => void copy(link, t("link"))}>
        {t("copy")}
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
          {drawOffer === seat ? t("you-have-offered-a-draw") : t("your-friend-offers-a-draw")}{" "}
          {t("the-offer-stands-until")}
        </Notice>
      )}
      {claimableAt !== undefined && (
        <Notice>
          {t("your-friend-has-left")}
          {!claimable && ` ${t("if-they-stay-away")}`}
        </Notice>
      )}
      <div class="row wrap">
        {claimable && (
          <button class="primary" onClick={() => act({ type: "room.claim" })}>
            {begun ? t("claim-the-win") : t("end-the-game")}
          </button>
        )}
        {begun && !drawOffer && drawButton("offer", t("offer-a-draw"))}
        {drawOffer === seat && drawButton("decline", t("withdraw-the-offer"))}
        {drawOffer &&
          drawOffer !== seat && [drawButton("accept", t("accept-the-draw")), drawButton("decline", t("decline"))]}
        {begun ? (
          <Confirm label={t("resign")} onConfirm={() => act({ type: "room.resign" })} />
        ) : (
          <button onClick={() => act({ type: "room.abort" })}>{t("abort")}</button>
        )}
      </div>
    </>
  );
}
