// The 3D board as a component: a piece is dragged, or tapped and then its square.

import type { DrawShape } from "@lichess-org/chessground/draw";
import { type Chess, type Color, Board as Men, makeSquare, parseSquare, type Square } from "chessops";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { settings } from "../device/settings";
import { BoardScene } from "./scene";

/** A press that moves further is a drag. */
const DRAG_PIXELS = 8;

export interface SolidProps {
  position: Chess;
  isEmpty?: boolean;
  orientation: Color;
  lastMove?: string[];
  /** By the names of squares; empty unless the user may move. */
  destinations: ReadonlyMap<string, string[]>;
  shapes: DrawShape[];
  onMove: (squares: string) => void;
  onFailure: () => void;
}

const parseSquares = (names: string[] = []): Square[] => names.flatMap((name) => parseSquare(name) ?? []);

export function SolidBoard({
  position,
  isEmpty,
  orientation,
  lastMove,
  destinations,
  shapes,
  onMove,
  onFailure,
}: SolidProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useRef<BoardScene>(null);
  /** It lapses when the position changes. Each is a new object, so that a dropped piece is put back. */
  const [choice, setChoice] = useState<{ square?: Square; of?: Chess }>({});
  /** The press that holds a piece. */
  const hold = useRef<PointerEvent>(null);
  const selected = choice.of === position ? choice.square : undefined;
  const reachable = (from?: Square): Square[] =>
    from === undefined ? [] : parseSquares(destinations.get(makeSquare(from)));

  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const made = (scene.current = new BoardScene(canvas.current));
    const resizes = new ResizeObserver(() => made.draw());
    resizes.observe(canvas.current);
    canvas.current.addEventListener("webglcontextlost", () => scene.current === made && onFailure());
    return () => {
      scene.current = null;
      resizes.disconnect();
      made.dispose();
    };
  }, []);
  useLayoutEffect(() => {
    const check = position.isCheck() ? position.board.kingOf(position.turn) : undefined;
    const marks = {
      orientation,
      lastMove: parseSquares(lastMove),
      check,
      selected,
      destinations: reachable(selected),
      shapes,
    };
    scene.current?.show(isEmpty ? Men.empty() : position.board, marks);
  }, [position, isEmpty, orientation, choice, JSON.stringify(shapes), settings.value]);

  /** Whether one of `squares` completes a move. */
  const tryMove = (...squares: (Square | undefined)[]): boolean => {
    const to = squares.find((square) => reachable(selected).some((target) => target === square));
    if (selected === undefined || to === undefined) return false;
    setChoice({});
    onMove(makeSquare(selected) + makeSquare(to));
    return true;
  };
  const press = (event: PointerEvent): void => {
    const { square, piece } = scene.current?.under(event) ?? {};
    const isOwn = piece !== undefined && position.board[position.turn].has(piece);
    // An own piece hides the square behind it, but is chosen only if no move ends there.
    if (isOwn ? tryMove(square, piece) : tryMove(piece, square)) return;
    const from = [piece, square].find((it) => reachable(it).length > 0);
    setChoice({ square: from, of: position });
    hold.current = from === undefined ? null : event;
    canvas.current?.setPointerCapture(event.pointerId);
  };
  const isDrag = ({ x, y }: PointerEvent): boolean =>
    hold.current !== null && Math.hypot(x - hold.current.x, y - hold.current.y) > DRAG_PIXELS;
  const drag = (event: PointerEvent): void => {
    if (isDrag(event) && selected !== undefined) scene.current?.carry(selected, scene.current.under(event).point);
  };
  const release = (event: PointerEvent): void => {
    const hasMoved = event.type === "pointerup" && isDrag(event) && tryMove(scene.current?.under(event).square);
    hold.current = null;
    if (!hasMoved) setChoice((last) => ({ ...last }));
  };

  return (
    <canvas
      ref={canvas}
      class="solid"
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
    />
  );
}
