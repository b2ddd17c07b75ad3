// Where things stand in the 3D board's space: a square is one unit, and White sits towards +z.

import { type Color, type Square, squareFile, squareRank } from "chessops";
import { PerspectiveCamera, Vector3 } from "three";

export const centreOf = (square: Square): Vector3 => new Vector3(squareFile(square) - 3.5, 0, 3.5 - squareRank(square));

export function squareAt({ x, z }: Vector3): Square | undefined {
  const [file, rank] = [Math.floor(x + 4), Math.floor(4 - z)];
  return Math.min(file, rank) >= 0 && Math.max(file, rank) < 8 ? rank * 8 + file : undefined;
}

/** High enough that a king hides little of the square behind it. */
export function cameraFor(side: Color): PerspectiveCamera {
  const camera = new PerspectiveCamera(31, 1, 1, 50);
  const towards = side === "white" ? 1 : -1;
  camera.position.set(0, 15.4, 9.6 * towards);
  camera.lookAt(0, 0, 0.1 * towards);
  camera.updateMatrixWorld();
  return camera;
}
