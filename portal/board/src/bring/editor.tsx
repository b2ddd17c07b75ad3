// The position editor.

import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { EMPTY_FEN, makeFen, parseBoardFen, parseCastlingFen } from "chessops/fen";
import { defaultSetup, type Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import { type Color, COLORS, type Piece, ROLES } from "chessops/types";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { newGame } from "../chess/game";
import { chess960Start, readFen, readSetup, SIDE_NAMES, STANDARD, type Start } from "../chess/position";
import { causeOf } from "../words";
import { Check, IconButton, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog } from "../ui/dialog";
import { Ground } from "../ui/ground";
import { PieceButton } from "../ui/piece";

type Tool = Piece | "move" | "remove";

const CASTLINGS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

function attempt<T>(work: () => T): T | Error {
  try {
    return work();
  } catch (error) {
    return new Error(causeOf(error));
  }
}

interface Props {
  /** The FEN to begin with, in place of the analysis board's. */
  from?: string;
  /** Takes the position, in place of the analysis board. */
  onUse?: (start: Start) => void;
}

export function EditorDialog({ from, onUse = (start) => study.load(newGame(start)) }: Props): JSX.Element {
  const api = useRef<Api>(null);
  const [fen, setFen] = useState(from ?? study.node.value.fen);
  const [chess960, setChess960] = useState(from === undefined && study.game.value.chess960);
  const [tool, setTool] = useState<Tool>("move");
  const [number, setNumber] = useState("");

  // While the FEN is half typed, the board keeps the last one that could be read.
  const readable = useRef(defaultSetup());
  const parsed = attempt(() => readSetup(fen));
  const setup = (readable.current = parsed instanceof Error ? readable.current : parsed);
  const start = attempt(() => readFen(fen, chess960));

  const change = (fields: Partial<Setup>): void =>
    setFen(makeFen({ ...readable.current, epSquare: undefined, ...fields }));
  const readBoard = (): void => change({ board: parseBoardFen(api.current?.getFen() ?? "").unwrap() });
  const begin = (given: Start, name = ""): void => {
    setFen(given.fen);
    setChess960(given.chess960);
    setNumber(name);
  };
  const shuffle = (text: string): void =>
    /^\d+$/.test(text) && Number(text) < 960 ? begin(chess960Start(Number(text)), text) : setNumber(text);
  const place = (square: Key): void => {
    if (tool === "move") return;
    api.current?.setPieces(new Map([[square, tool === "remove" ? undefined : { ...tool }]]));
    readBoard();
  };
  const config = {
    fen: makeFen(setup),
    orientation: study.orientation.value,
    autoCastle: false,
    movable: { free: true, color: tool === "move" ? ("both" as const) : undefined },
    premovable: { enabled: false },
    draggable: { deleteOnDropOff: true },
    highlight: { lastMove: false },
    events: { change: readBoard, select: place },
  };
  const finish = (): void => {
    if (start instanceof Error) return;
    onUse(start);
    closeDialog();
  };

  return (
    <Dialog title="Set up a position" wide>
      <div class="editor">
        <div class="stack">
          <Palette color="black" tool={tool} onChoose={setTool} />
          <Ground api={api} config={config} changes={[fen, tool]} />
          <Palette color="white" tool={tool} onChoose={setTool} />
        </div>
        <div class="stack">
          <div class="row">
            <button onClick={() => begin(STANDARD)}>Standard</button>
            <button onClick={() => begin({ fen: EMPTY_FEN, chess960: false })}>Clear</button>
          </div>
          <div class="row fields">
            <TextField label="Chess960 number, 0–959" value={number} maxLength={3} onInput={shuffle} />
            <button onClick={() => shuffle(String(Math.floor(Math.random() * 960)))}>Random</button>
          </div>
          <Select
            label="To move"
            value={setup.turn}
            options={COLORS.map((color) => [color, SIDE_NAMES[color]])}
            onChange={(turn) => change({ turn })}
          />
          <Castling setup={setup} onChange={(castlingRights) => change({ castlingRights })} />
          <Check label="Chess960 castling" checked={chess960} onChange={setChess960} />
          <TextField label="FEN" value={fen} onInput={setFen} />
          {start instanceof Error && <Notice tone="warn">{start.message}</Notice>}
          <button class="primary" disabled={start instanceof Error} onClick={finish}>
            Use this position
          </button>
        </div>
      </div>
    </Dialog>
  );
}

function Palette({ color, tool, onChoose }: { color: Color; tool: Tool; onChoose: (tool: Tool) => void }): JSX.Element {
  const isChosen = (piece: Piece): boolean =>
    typeof tool === "object" && tool.color === piece.color && tool.role === piece.role;
  return (
    <div class="palette">
      {color === "white" ? (
        <IconButton icon="move" label="Move men" pressed={tool === "move"} onClick={() => onChoose("move")} />
      ) : (
        <IconButton icon="trash" label="Remove men" pressed={tool === "remove"} onClick={() => onChoose("remove")} />
      )}
      {ROLES.map((role) => ({ role, color })).map((piece) => (
        <PieceButton
          piece={piece}
          label={`${SIDE_NAMES[color]} ${piece.role}`}
          pressed={isChosen(piece)}
          onClick={() => onChoose(piece)}
        />
      ))}
    </div>
  );
}

function Castling({
  setup: { board, castlingRights },
  onChange,
}: {
  setup: Setup;
  onChange: (rights: SquareSet) => void;
}): JSX.Element {
  const rookOf = (letter: string): SquareSet =>
    parseCastlingFen(board, letter).unwrap(
      (rook) => rook,
      () => SquareSet.empty(),
    );
  return (
    <div class="castling">
      {Object.entries(CASTLINGS).map(([letter, label]) => (
        <Check
          label={label}
          checked={castlingRights.intersects(rookOf(letter))}
          onChange={() => onChange(castlingRights.xor(rookOf(letter)))}
        />
      ))}
    </div>
  );
}
