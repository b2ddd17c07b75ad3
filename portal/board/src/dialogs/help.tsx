// How the board is used.

import type { JSX } from "preact";

import { Dialog } from "../ui/dialog";

const KEYS = {
  "← →": "Previous and next move",
  "↑ ↓": "Switch between variations",
  "Home End": "First and last move",
  Space: "Play the engine's move",
  M: "Type a move, such as Nf3 or g1f3; Esc leaves the field",
  F: "Flip the board",
  L: "Engine on or off",
  Delete: "Delete from this move",
  "Ctrl+Z Ctrl+Y": "Undo and redo",
  "Ctrl+V": "Paste a FEN or PGN",
  "H S": "In a puzzle or drill: hint and solution",
  "N A": "After it: the next one, and analyse",
  "/": "Search the openings",
  "?": "This help",
};

export function HelpDialog(): JSX.Element {
  return (
    <Dialog title="Help">
      <p>
        Drag a piece, or tap it and then its square. To castle, move the king onto its rook. Point at an engine's line
        to preview it, and click to play it. Drag with the right button to draw an arrow.
      </p>
      <dl class="keys">
        {Object.entries(KEYS).map(([keys, action]) => (
          <>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </>
        ))}
      </dl>
      <p class="quiet">
        Nodes and tokens are managed in <a href="/portal/">the portal</a>. The board is free software under the GPL,
        built on chessground, chessops and Stockfish. The classic pieces are by Colin M. L. Burnett.
      </p>
    </Dialog>
  );
}
