// The position editor.

import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { EMPTY_FEN, makeFen, parseBoardFen } from "chessops/fen";
import { defaultSetup, type Setup } from "chessops/setup";
import { type Color, COLORS, type Piece, ROLES } from "chessops/types";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { newGame } from "../chess/game";
import { ROLE_NAMES } from "../chess/notation";
import { chess960Start, readFen, readSetup, SIDE_NAMES, STANDARD, type Start } from "../chess/position";
import { t } from "../language/messages";
import { Check, IconButton, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog } from "../ui/dialog";
import { Ground } from "../ui/ground";
import { lazy } from "../ui/lazy";
import { PieceButton } from "../ui/piece";
import { causeOf } from "../words";
import { nameOf, type Right, RIGHTS, rightsAfter, rooksFor, whyNot } from "./castling";

type Tool = Piece | "move" | "remove";

const CHESS960_STARTS = 960;
/** A press on the palette that moves further is a drag. */
const DRAG_PIXELS = 6;

const PhotoForm = lazy(async () => (await import("./photo")).PhotoForm);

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
  /** Allows a position that no game can reach. */
  composed?: boolean;
}

export function EditorDialog({ from, composed, onUse = (start) => study.load(newGame(start)) }: Props): JSX.Element {
  const api = useRef<Api>(null);
  const [fen, setFen] = useState(from ?? study.node.value.fen);
  const [asked960, setChess960] = useState(from === undefined && study.game.value.chess960);
  const [tool, setTool] = useState<Tool>("move");
  const [hasPhotoForm, setPhotoForm] = useState(false);
  const [number, setNumber] = useState("");
  /** Why the last tick had no effect. Each is a new object, so that the box is drawn empty again. */
  const [refusal, setRefusal] = useState<{ text: string }>();

  // While the FEN is half typed, the board keeps the last one that could be read.
  const readable = useRef(defaultSetup());
  const parsed = attempt(() => readSetup(fen));
  const setup = (readable.current = parsed instanceof Error ? readable.current : parsed);
  const start = attempt(() => readFen(fen, asked960, { composed }));
  // A FEN that is typed may itself be of Chess960.
  const chess960 = start instanceof Error ? asked960 : start.chess960;
  const rights = rightsAfter(setup, setup.board, chess960);

  const change = (fields: Partial<Setup>, is960 = chess960): void => {
    const before = { ...readable.current, castlingRights: fields.castlingRights ?? readable.current.castlingRights };
    const castlingRights = rightsAfter(before, fields.board ?? before.board, is960);
    setFen(makeFen({ ...before, epSquare: undefined, ...fields, castlingRights }));
    setChess960(is960);
    setRefusal(undefined);
  };
  const readBoard = (): void => change({ board: parseBoardFen(api.current?.getFen() ?? "").unwrap() });
  const begin = (given: Start, name = ""): void => {
    setFen(given.fen);
    setChess960(given.chess960);
    setNumber(name);
    setRefusal(undefined);
  };
  const isStart = (text: string): boolean => /^\d+$/.test(text) && Number(text) < CHESS960_STARTS;
  const shuffle = (text: string): void => (isStart(text) ? begin(chess960Start(Number(text)), text) : setNumber(text));
  const heldRook = (right: Right): number | undefined =>
    rooksFor(setup.board, right, chess960).find((rook) => rights.has(rook));
  const toggle = (right: Right): void => {
    const rook = heldRook(right) ?? rooksFor(setup.board, right, chess960)[0];
    if (rook === undefined) setRefusal({ text: whyNot(right, chess960) });
    else change({ castlingRights: rights.toggle(rook) });
  };
  const dragIn = (piece: Piece, event: PointerEvent): void => {
    api.current?.state.dom.bounds.clear();
    api.current?.dragNewPiece({ ...piece }, event, true);
  };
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
    <Dialog title={t("set-up-a-position")} wide>
      <div class="editor">
        <div class="stack">
          <Palette color="black" tool={tool} onChoose={setTool} onDrag={dragIn} />
          <Ground api={api} config={config} changes={[fen, tool]} />
          <Palette color="white" tool={tool} onChoose={setTool} onDrag={dragIn} />
        </div>
        <div class="stack">
          <div class="row wrap">
            <button onClick={() => begin(STANDARD)}>{t("standard-start")}</button>
            <button onClick={() => begin({ fen: EMPTY_FEN, chess960: false })}>{t("clear")}</button>
            <button aria-expanded={hasPhotoForm} onClick={() => setPhotoForm(!hasPhotoForm)}>
              {t("from-a-photo")}
            </button>
          </div>
          {hasPhotoForm && (
            <PhotoForm onRead={(placement) => begin({ fen: `${placement} w - - 0 1`, chess960: false })} />
          )}
          <div class="row fields">
            <TextField label={t("chess960-number-0-959")} value={number} maxLength={3} onInput={shuffle} />
            <button data-repeats onClick={() => shuffle(String(Math.floor(Math.random() * CHESS960_STARTS)))}>
              {t("random")}
            </button>
          </div>
          {number && !isStart(number) && <Notice tone="warn">{t("the-starts-of-chess960")}</Notice>}
          <Select
            label={t("to-move")}
            value={setup.turn}
            options={COLORS.map((color) => [color, SIDE_NAMES[color]])}
            onChange={(turn) => change({ turn })}
          />
          <div class="castling">
            {RIGHTS.map((right) => (
              <Check label={nameOf(right)} checked={heldRook(right) !== undefined} onChange={() => toggle(right)} />
            ))}
          </div>
          {refusal && <Notice tone="warn">{refusal.text}</Notice>}
          <Check label={t("chess960-castling")} checked={chess960} onChange={(on) => change({}, on)} />
          <TextField label="FEN" value={fen} onInput={setFen} />
          {!(start instanceof Error) && !rights.equals(setup.castlingRights) && (
            <Notice tone="warn">{t("this-fen-has-a")}</Notice>
          )}
          {start instanceof Error && <Notice tone="warn">{start.message}</Notice>}
          <button class="primary" disabled={start instanceof Error} onClick={finish}>
            {t("use-this-position")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}

interface PaletteProps {
  color: Color;
  tool: Tool;
  onChoose: (tool: Tool) => void;
  onDrag: (piece: Piece, event: PointerEvent) => void;
}

/** A piece is chosen with a click, or dragged onto the board. */
function Palette({ color, tool, onChoose, onDrag }: PaletteProps): JSX.Element {
  const watchForDrag = (piece: Piece, press: PointerEvent): void => {
    const watching = new AbortController();
    const { signal } = watching;
    const follow = (event: PointerEvent): void => {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PIXELS) return;
      watching.abort();
      onDrag(piece, event);
    };
    addEventListener("pointermove", follow, { signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => watching.abort(), { signal });
  };
  const isChosen = (piece: Piece): boolean =>
    typeof tool === "object" && tool.color === piece.color && tool.role === piece.role;
  return (
    <div class="palette">
      {color === "white" ? (
        <IconButton icon="move" label={t("move-men")} pressed={tool === "move"} onClick={() => onChoose("move")} />
      ) : (
        <IconButton
          icon="trash"
          label={t("remove-men")}
          pressed={tool === "remove"}
          onClick={() => onChoose("remove")}
        />
      )}
      {ROLES.map((role) => ({ role, color })).map((piece) => (
        <PieceButton
          piece={piece}
          label={t("side-and-piece", { side: SIDE_NAMES[color], piece: ROLE_NAMES[piece.role] })}
          pressed={isChosen(piece)}
          onClick={() => onChoose(piece)}
          onPointerDown={(event) => watchForDrag(piece, event)}
        />
      ))}
    </div>
  );
}
