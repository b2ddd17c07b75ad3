// Play against an engine, or two people on one device.

import { opposite } from "chessops/util";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { win } from "../chess/ending";
import { SIDE_NAMES } from "../chess/position";
import { BROWSER_PLAYER } from "../engines/engines";
import { isSeated, RESTING } from "../friend/room";
import { t } from "../language/messages";
import { Notice } from "../ui/controls";
import { Confirm, GameStage, OtherTabNotice, ReviewButton } from "./game";
import { clocksOf, ended, gameOf, isEnginesTurn, type Match, rematch, takenBack, toMove } from "./match";
import { Setup } from "./setup";
import { begin, change, failure, isInOtherTab, match, move, retry, showMatch, substitute, takeCharge } from "./table";

export function PlayView(): JSX.Element {
  return match.value ? <Playing current={match.value} /> : <Setup />;
}

function statusOf(current: Match): string {
  if (current.ending) return current.ending.text;
  if (!current.opponent) return t("tomove-to-move", { toMove: SIDE_NAMES[toMove(current)] });
  if (!isEnginesTurn(current)) return t("your-move");
  return isSeated.value ? t("paused") : t("thinking");
}

function Playing({ current }: { current: Match }): JSX.Element {
  const game = useMemo(() => gameOf(current), [current]);
  const { side, ending } = current;
  const user = current.opponent ? side : toMove(current);
  const elsewhere = isInOtherTab.value;
  const takeBack = (
    <button
      disabled={elsewhere || !takenBack(current, 0)}
      onClick={() => change((last, now) => takenBack(last, now) ?? last)}
    >
      {t("take-back")}
    </button>
  );
  const resign = (): void => change((last, now) => ended(last, win(opposite(user), t("by-resignation")), now));
  return (
    <GameStage
      game={game}
      side={side}
      player={ending || elsewhere ? undefined : user}
      clocks={clocksOf(current)}
      status={statusOf(current)}
      onMove={move}
    >
      {isSeated.value && current.opponent && !ending && <Notice>{RESTING}</Notice>}
      {substitute.value && !ending && !failure.value && (
        <Notice tone="warn">
          {substitute.value} {t("engine-plays-in-this", { engine: BROWSER_PLAYER.name })}
        </Notice>
      )}
      {failure.value && (
        <Notice tone="bad">
          {substitute.value} {failure.value}{" "}
          <button class="link" onClick={retry}>
            {t("try-again")}
          </button>
        </Notice>
      )}
      {ending ? (
        <div class="row wrap">
          <ReviewButton game={game} side={side} />
          <button onClick={() => begin(rematch(current, Date.now()))}>{t("rematch")}</button>
          <button onClick={() => showMatch()}>{t("new-game")}</button>
          {takeBack}
        </div>
      ) : elsewhere ? (
        <OtherTabNotice onTake={takeCharge}>
          <button onClick={() => showMatch()}>{t("new-game")}</button>
        </OtherTabNotice>
      ) : (
        <div class="row wrap">
          {takeBack}
          <Confirm label={t("resign")} onConfirm={resign} />
        </div>
      )}
    </GameStage>
  );
}
