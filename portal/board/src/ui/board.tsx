// The board on which moves are made, with its promotion choice, sound and announcements.

import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { signal } from "@preact/signals";
import { chessgroundDests } from "chessops/compat";
import { EMPTY_FEN } from "chessops/fen";
import type { Color } from "chessops/types";
import { opposite, roleToChar } from "chessops/util";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Node } from "../chess/game";
import { legalMove, PROMOTIONS, ROLE_NAMES, spell, spoken } from "../chess/notation";
import { positionOf, SIDE_NAMES, turnOf } from "../chess/position";
import { settings } from "../device/settings";
import { soundMove } from "../device/sound";
import { t } from "../language/messages";
import { giveUpSolid, solidBoard } from "../solid/load";
import { Ground } from "./ground";
import { PieceButton } from "./piece";

export const squaresOf = (uci: string): [Key, Key] => [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key];

export function arrow(uci: string, brush: string, lineWidth = 11): DrawShape {
  const [orig, dest] = squaresOf(uci);
  return { orig, dest, brush, modifiers: { lineWidth } };
}

/** A pawn's squares, while its piece is being chosen. A page has one board that takes moves. */
export const promoting = signal<string | undefined>(undefined);

export interface BoardProps {
  node: Node;
  chess960: boolean;
  orientation: Color;
  /** Whose men the user may move. Out of turn, that makes a premove. */
  player?: Color;
  onMove?: (uci: string) => void;
  shapes?: DrawShape[];
  /** Shows no men, for want of a position. */
  isEmpty?: boolean;
}

export function Board({ node, chess960, orientation, player, onMove, shapes = [], isEmpty }: BoardProps): JSX.Element {
  const api = useRef<Api>(null);
  const position = useMemo(() => positionOf(node.fen), [node.fen]);
  const pawn = player && promoting.value;
  /** Puts the men back after a move that was not taken. */
  const [attempts, setAttempts] = useState(0);

  const finish = (uci?: string): void => {
    const move = legalMove(position, uci ?? "");
    promoting.value = undefined;
    setAttempts((count) => count + 1);
    if (move) onMove?.(spell(position, move, chess960));
  };
  const moved = useRef(finish);
  moved.current = (squares = "") => {
    if (legalMove(position, `${squares}q`)) promoting.value = squares;
    else finish(squares);
  };

  const Solid = settings.value.solid && solidBoard.value;
  const fen = isEmpty ? EMPTY_FEN : node.fen;
  const config = {
    fen,
    orientation,
    turnColor: position.turn,
    check: position.isCheck(),
    lastMove: node.uci ? squaresOf(node.uci) : undefined,
    movable: {
      free: false,
      color: player,
      dests: position.turn === player ? chessgroundDests(position, { chess960 }) : new Map<Key, Key[]>(),
      events: { after: (from: Key, to: Key) => moved.current(from + to) },
    },
  };
  useLayoutEffect(() => api.current?.setAutoShapes(shapes));
  useLayoutEffect(() => {
    soundMove(node.san);
    return () => (promoting.value = undefined);
  }, [node.fen]);
  useLayoutEffect(() => {
    if (!player) api.current?.cancelPremove();
    else if (player === position.turn) api.current?.playPremove();
  }, [node.fen, player]);

  return (
    <div class="board" data-fen={fen}>
      <div role="img" aria-label={t("chess-board-turn-to", { turn: SIDE_NAMES[position.turn] })}>
        {Solid ? (
          <Solid
            {...{ position, isEmpty, orientation, shapes }}
            lastMove={config.lastMove}
            destinations={config.movable.dests}
            onMove={moved.current}
            onFailure={giveUpSolid}
          />
        ) : (
          <Ground api={api} config={config} changes={[fen, node.uci, orientation, player, attempts]} />
        )}
      </div>
      {pawn && <Promotion color={position.turn} onChoose={(letter) => finish(letter && pawn + letter)} />}
      <p class="unseen" aria-live="polite">
        {node.san && `${SIDE_NAMES[opposite(turnOf(node.fen))]}: ${spoken(node.san)}`}
      </p>
    </div>
  );
}

/** Q, R, B and N choose too. Escape, or a click beside the pieces, chooses none. */
function Promotion({ color, onChoose }: { color: Color; onChoose: (letter?: string) => void }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const field = document.activeElement;
    element.current?.querySelector("button")?.focus();
    return () => (field instanceof HTMLInputElement ? field.focus({ preventScroll: true }) : undefined);
  }, []);
  const press = (event: KeyboardEvent): void => {
    const letter = PROMOTIONS.map(roleToChar).find((initial) => initial === event.key.toLowerCase());
    if (event.ctrlKey || event.metaKey || (!letter && event.key !== "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    onChoose(letter);
  };
  return (
    <div
      ref={element}
      class="promotion"
      role="group"
      aria-label={t("promote-to")}
      onPointerDown={(event) => (event.target === element.current ? onChoose() : undefined)}
      onKeyDown={press}
    >
      {PROMOTIONS.map((role) => (
        <PieceButton piece={{ role, color }} label={ROLE_NAMES[role]} onClick={() => onChoose(roleToChar(role))} />
      ))}
    </div>
  );
}
