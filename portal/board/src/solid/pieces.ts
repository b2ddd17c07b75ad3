// The 3D board's pieces: turned profiles, with what a lathe cannot make set on top.

import type { Role } from "chessops";
import {
  BoxGeometry,
  type BufferGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";

/** Pairs of numbers, in hundredths of a square. */
const points = (...numbers: number[]): Vector2[] =>
  numbers.flatMap((x, index) => (index % 2 ? [] : new Vector2(x, numbers[index + 1]).divideScalar(100)));

/** Radii and heights, above a foot of radius `foot`. */
const turned = (foot: number, ...profile: number[]): BufferGeometry =>
  new LatheGeometry(points(0, 0, foot, 0, foot, 1, foot, 7, foot - 3, 10, foot - 6, 12, foot - 5, 15, ...profile), 32);

const ball = (radius: number, height: number): BufferGeometry =>
  new SphereGeometry(radius, 20, 14).translate(0, height, 0);

const around = (count: number, part: () => BufferGeometry): BufferGeometry[] =>
  Array.from({ length: count }, (_, index) => part().rotateY((index * 2 * Math.PI) / count));

/** It looks to the left, and leans back so that the camera sees its profile. */
function horse(): BufferGeometry {
  const outline = points(
    -17,
    16,
    -15,
    32,
    -2,
    52,
    -10,
    54,
    -25,
    47,
    -32,
    53,
    -30,
    61,
    -13,
    80,
    -6,
    84,
    -5,
    95,
    4,
    85,
    15,
    78,
    23,
    61,
    24,
    38,
    19,
    16,
  );
  const options = { depth: 0.14, bevelSize: 0.03, bevelThickness: 0.05, bevelSegments: 3 };
  return new ExtrudeGeometry(new Shape(outline), options).translate(0, 0, -0.07).rotateX(-0.15);
}

export const PARTS: Record<Role, BufferGeometry[]> = {
  pawn: [turned(27, 13, 22, 9, 34, 8, 43, 16, 45, 16, 48, 0, 50), ball(0.145, 0.6)],
  rook: [
    turned(32, 21, 22, 18, 40, 18, 58, 26, 64, 26, 74, 17, 74, 17, 69, 0, 69),
    ...around(6, () => new BoxGeometry(0.13, 0.1, 0.085).translate(0, 0.78, 0.21)),
  ],
  knight: [turned(32, 23, 20, 0, 21), horse()],
  bishop: [
    turned(31, 15, 23, 10, 42, 9, 58, 19, 60, 19, 63, 10, 66, 15, 72, 16, 80, 12, 90, 4, 100, 0, 101),
    ball(0.05, 1.04),
  ],
  queen: [
    turned(35, 18, 24, 12, 50, 10, 76, 21, 79, 21, 82, 12, 86, 15, 98, 23, 110, 14, 109, 8, 114, 0, 116),
    ...around(8, () => ball(0.04, 1.12).translate(0.21, 0, 0)),
    ball(0.06, 1.2),
  ],
  king: [
    turned(36, 19, 24, 13, 52, 11, 80, 22, 83, 22, 86, 13, 90, 16, 102, 21, 114, 10, 119, 0, 120),
    new BoxGeometry(0.08, 0.34, 0.08).translate(0, 1.34, 0),
    new BoxGeometry(0.27, 0.08, 0.08).translate(0, 1.39, 0),
  ],
};
