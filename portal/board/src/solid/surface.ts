// Paints the 3D board's top: its squares, what is marked on them, and arrows.

import type { DrawShape } from "@lichess-org/chessground/draw";
import { type Color, makeSquare, parseSquare, type Square, SquareSet } from "chessops";

import { settings } from "../device/settings";
import { centreOf } from "./camera";

const BRUSHES: Record<string, string> = { green: "#15781b", red: "#882020", yellow: "#e68f00", paleRed: "#882020" };

export interface Marks {
  orientation: Color;
  lastMove: Square[];
  check?: Square;
  selected?: Square;
  destinations: Square[];
  shapes: DrawShape[];
}

export function paint(context: OffscreenCanvasRenderingContext2D, marks: Marks): void {
  const { width } = context.canvas;
  context.setTransform(width / 8, 0, 0, width / 8, width / 2, width / 2);
  const fill = (square: Square | undefined, colour: string, size = 1): void => {
    if (square === undefined) return;
    const { x, z } = centreOf(square);
    context.fillStyle = colour;
    context.fillRect(x - size / 2, z - size / 2, size, size);
  };
  const style = getComputedStyle(document.documentElement);
  for (const square of SquareSet.full()) {
    fill(square, style.getPropertyValue(SquareSet.lightSquares().has(square) ? "--light-square" : "--dark-square"));
  }
  for (const square of marks.lastMove) fill(square, "#9bc70068");
  fill(marks.check, "#e0201090");
  fill(marks.selected, "#14551e80");
  for (const square of marks.destinations) fill(square, "#14551e60", 0.84);
  for (const shape of marks.shapes) drawArrow(context, shape);
  if (settings.value.coordinates) label(context, marks.orientation);
}

function drawArrow(context: OffscreenCanvasRenderingContext2D, { orig, dest, brush = "" }: DrawShape): void {
  const [from, to] = [orig, dest ?? ""].map(parseSquare);
  if (from === undefined || to === undefined) return;
  const [start, way] = [centreOf(from), centreOf(to).sub(centreOf(from))];
  const neck = way.length() - 0.4;
  context.save();
  context.translate(start.x, start.z);
  context.rotate(Math.atan2(way.z, way.x));
  context.fillStyle = `${BRUSHES[brush] ?? "#003088"}90`;
  context.fill(new Path2D(`M0 -.08H${neck}v-.16l.4 .24l-.4 .24v-.16H0z`));
  context.restore();
}

/** Along the near and the left edge, upright for `side`. */
function label(context: OffscreenCanvasRenderingContext2D, side: Color): void {
  // Browsers will not set type as small as a fraction of a unit.
  const scale = side === "white" ? 0.01 : -0.01;
  context.scale(scale, scale);
  Object.assign(context, { font: "600 20px sans-serif", fillStyle: "#000a" });
  for (let index = 0; index < 8; index++) {
    const [file = "", rank = ""] = makeSquare(9 * (side === "white" ? index : 7 - index));
    context.fillText(file, index * 100 - 316, 395);
    context.fillText(rank, -397, 320 - index * 100);
  }
}
