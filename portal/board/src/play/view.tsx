// Play against an engine, or two people on one device.

import { opposite } from "chessops/util";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { win } from "../chess/ending";
import { SIDE_NAMES } from "../chess/position";
import { Notice } from "../ui/controls";
import { Confirm, GameStage, ReviewButton } from "./game";
import { clocksOf, ended, gameOf, isEnginesTurn, type Match, rematch, takenBack, toMove } from "./match";
import { Setup } from "./setup";
import { failure, match, move, retry, substitute } from "./table";

export function PlayView(): JSX.Element {
  return match.value ? <Playing current={match.value} /> : <Setup />;
}

function statusOf(current: Match): string {
  if (current.ending) return current.ending.text;
  if (!current.opponent) return `${SIDE_NAMES[toMove(current)]} to move`;
  return isEnginesTurn(current) ? "Thinking…" : "Your move";
}

function Playing({ current }: { current: Match }): JSX.Element {
  const game = useMemo(() => gameOf(current), [current]);
  const { side, ending } = current;
  const user = current.opponent ? side : toMove(current);
  const takeBack = (
    <button disabled={!takenBack(current, 0)} onClick={() => (match.value = takenBack(current, Date.now()) ?? current)}>
      Take back
    </button>
  );
  return (
    <GameStage
      game={game}
      side={side}
      player={ending ? undefined : user}
      clocks={clocksOf(current)}
      status={statusOf(current)}
      onMove={move}
    >
      {substitute.value && !ending && (
        <Notice tone="warn">{substitute.value} Stockfish plays in this browser instead.</Notice>
      )}
      {failure.value && (
        <Notice tone="bad">
          {failure.value}{" "}
          <button class="link" onClick={retry}>
            Try again
          </button>
        </Notice>
      )}
      {ending ? (
        <div class="row wrap">
          <ReviewButton game={game} side={side} />
          <button onClick={() => (match.value = rematch(current, Date.now()))}>Rematch</button>
          <button onClick={() => (match.value = null)}>New game</button>
          {takeBack}
        </div>
      ) : (
        <div class="row wrap">
          {takeBack}
          <Confirm
            label="Resign"
            onConfirm={() => (match.value = ended(current, win(opposite(user), "by resignation"), Date.now()))}
          />
        </div>
      )}
    </GameStage>
  );
}
