// A game in progress, against an engine or a friend: the board, the players and the moves.

import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { type Game, historyOf, mainLine, mainPath, newGame } from "../chess/game";
import { STANDARD, turnOf } from "../chess/position";
import { flip, formatScore } from "../chess/score";
import { engineOrBest } from "../engines/engines";
import { useAnalysis } from "../engines/use-analysis";
import { t } from "../language/messages";
import { OpeningName } from "../openings/name";
import { playerOf } from "../pgn/title";
import { shown, startReview } from "../review/run";
import { go } from "../route";
import { Clock } from "../ui/clock";
import { Notice } from "../ui/controls";
import { MoveInput } from "../ui/move-input";
import { MoveTree, Stepper } from "../ui/moves";
import { Stage } from "../ui/stage";
import type { Clocks } from "./match";

const EVALUATION_NODES = 500_000;

interface Props {
  game: Game;
  /** The side at the bottom. */
  side: Color;
  /** Whose men the user may move. */
  player?: Color;
  clocks?: Clocks;
  /** Words beside a player's name. */
  remarks?: Partial<Record<Color, string>>;
  status: string;
  /** Shows what an engine thinks, for spectators. */
  isEvaluated?: boolean;
  onMove: (uci: string) => void;
  children: ComponentChildren;
}

export function GameStage({
  game,
  side,
  player,
  clocks,
  remarks,
  status,
  isEvaluated,
  onMove,
  children,
}: Props): JSX.Element {
  const line = mainLine(game);
  const last = line.length - 1;
  const [flipped, setFlipped] = useState(false);
  // Looking back lasts until the next move is made.
  const [browsing, setBrowsing] = useState({ ply: 0, of: -1 });
  const plyOf = (state: typeof browsing): number => (state.of === last ? state.ply : last);
  const ply = plyOf(browsing);
  const step = (plies: number): void =>
    setBrowsing((state) => ({ ply: Math.max(0, Math.min(plyOf(state) + plies, last)), of: last }));

  const orientation = flipped ? opposite(side) : side;
  const node = line[ply] ?? game.root;
  const board = { node, chess960: game.chess960, orientation, player: ply === last ? player : undefined, onMove };
  const query = { ...historyOf(game, mainPath(game).slice(0, ply)), nodes: EVALUATION_NODES };
  const [best] = useAnalysis(isEvaluated ? engineOrBest("") : undefined, query, { mayTakeOver: true }).lines;
  const score = best && flip(turnOf(node.fen), best.score);
  const bar = (color: Color): JSX.Element => (
    <>
      <span class={`disc ${color}`} />
      <p class="title">
        <strong>{playerOf(game.tags, color)}</strong> {remarks?.[color]}
      </p>
      {clocks && <Clock clocks={clocks} color={color} />}
    </>
  );
  return (
    <Stage
      board={board}
      gauge={isEvaluated ? { score } : undefined}
      above={bar(opposite(orientation))}
      below={bar(orientation)}
      controls={<Stepper step={step} flip={() => setFlipped(!flipped)} />}
    >
      <div class="section stack">
        <h2 aria-live="polite">{status}</h2>
        {isEvaluated && <p class="quiet">{t("evaluation-score-label", { score: score ? formatScore(score) : "…" })}</p>}
        {children}
      </div>
      <OpeningName game={game} path={mainPath(game).slice(0, ply)} />
      <MoveTree root={game.root} current={node} onSelect={(chosen) => step(line.indexOf(chosen) - ply)} />
      {player && (
        <div class="section edits">
          <MoveInput {...board} />
        </div>
      )}
    </Stage>
  );
}

const START = newGame(STANDARD).root;

/** A form beside a board that is ready for play. */
export function Lobby({
  title,
  side = "white",
  children,
}: {
  title: string;
  side?: Color;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="lobby">
      <Stage board={{ node: START, chess960: false, orientation: side }}>
        <div class="section stack">
          <h2>{title}</h2>
          {children}
        </div>
      </Stage>
    </div>
  );
}

export function ReviewButton({ game, side }: { game: Game; side: Color }): JSX.Element {
  const review = (): void => {
    study.reopen(game, side);
    go("review");
    if (!shown.value) void startReview();
  };
  return (
    <button class="primary" disabled={game.root.children.length === 0} onClick={review}>
      {t("review-it")}
    </button>
  );
}

/** Stands in for a game's buttons while another tab is in charge of it. */
export function OtherTabNotice({
  onTake,
  children,
}: {
  onTake: () => void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <Notice tone="warn">{t("this-game-is-open")}</Notice>
      <div class="row wrap">
        <button class="primary" onClick={onTake}>
          {t("play-here")}
        </button>
        {children}
      </div>
    </>
  );
}

/** Asks again with a second button, which opens below the first and so is never under the pointer. */
export function Confirm({ label, onConfirm }: { label: string; onConfirm: () => void }): JSX.Element {
  const [asked, setAsked] = useState(false);
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!asked) return undefined;
    const dismiss = ({ target }: Event): void => setAsked(element.current?.contains(target as Element) ?? false);
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, dismiss, { signal: listening.signal });
    return () => listening.abort();
  }, [asked]);
  const confirm = (): void => {
    setAsked(false);
    onConfirm();
  };
  return (
    <span ref={element} class="confirm" onKeyDown={(event) => (event.key === "Escape" ? setAsked(false) : undefined)}>
      <button aria-expanded={asked} onClick={() => setAsked(!asked)}>
        {label}
      </button>
      {asked && (
        <button class="danger" onClick={confirm}>
          {label}?
        </button>
      )}
    </span>
  );
}
