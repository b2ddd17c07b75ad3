// Pieces outside a board, and the geometric set.

import { type Piece, type Role, ROLES } from "chessops/types";
import { h, type JSX } from "preact";

const BASE = "M11 35h23v4H11z";
const SHAPES: Record<Role, string> = {
  pawn: "M14 39l5-15.5a6.5 6.5 0 1 1 7 0L31 39z",
  knight: `M14 35c0-6 4-8 7-13l-8 4-4-5 10-11 1-5 4 4c8 2 10 12 8 26zM20 15v.5${BASE}`,
  bishop: `M18 35l1-6c-8-4-6-13 3.5-23C32 16 34 25 26 29l1 6zM26.5 16l-4 6${BASE}`,
  rook: `M15 35l1-17-3-2V8h4.5v4H20V8h5v4h2.5V8H32v8l-3 2 1 17z${BASE}`,
  queen: `M13 35L6 15l8.5 7L14 9l5.5 11 3-14 3 14L31 9l-.5 13 8.5-7-7 20z${BASE}`,
  king: `M14 35L9 19l11.5-2v-4h-4V9h4V5h4v4h4v4h-4v4L36 19l-5 16zM22.5 22v8${BASE}`,
};
const PAINT = { white: 'fill="#fdfcf7" stroke="#23241f"', black: 'fill="#33363b" stroke="#08090a"' };

/** Adds the style rules of the geometric set; the classic one is chessground's own. */
export function drawGeometricPieces(): void {
  const sheet = new CSSStyleSheet();
  for (const [color, paint] of Object.entries(PAINT)) {
    for (const role of ROLES) {
      const path = `<path d="${SHAPES[role]}" ${paint} stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"/>`;
      const image = encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 45 45">${path}</svg>`);
      sheet.insertRule(
        `[data-pieces=geometric] .cg-wrap piece.${role}.${color} { background-image: url("data:image/svg+xml,${image}") }`,
      );
    }
  }
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

interface PieceButtonProps {
  piece: Piece;
  label: string;
  onClick: () => void;
  onPointerDown?: (event: PointerEvent) => void;
  pressed?: boolean;
}

export function PieceButton({ piece, label, onClick, onPointerDown, pressed }: PieceButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="piece cg-wrap"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      onClick={onClick}
      onPointerDown={onPointerDown}
    >
      {h("piece", { class: `${piece.role} ${piece.color}` })}
    </button>
  );
}
