// An engine's line: pointing at a move previews its position, and a click plays up to it.

import type { JSX, TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";

import type { Node } from "../chess/game";
import { localSan } from "../chess/language";
import { moveNumber, turnOf } from "../chess/position";
import { t } from "../language/messages";
import { squaresOf } from "../ui/board";
import { Ground } from "../ui/ground";
import { orientation } from "./study";

interface Props {
  from: Node;
  nodes: Node[];
  onPlay: (moves: string[]) => void;
}

export function MoveLine({ from, nodes, onPlay }: Props): JSX.Element {
  const [pointed, setPointed] = useState<{ index: number; top: number }>();
  const previewed = pointed && nodes[pointed.index];
  const point = (index: number, { pointerType, currentTarget }: TargetedPointerEvent<HTMLElement>): void => {
    if (pointerType === "mouse") setPointed({ index, top: currentTarget.getBoundingClientRect().bottom });
  };
  return (
    <span class="line" data-repeats onPointerLeave={() => setPointed(undefined)}>
      {nodes.map((node, index) => {
        const { fen } = nodes[index - 1] ?? from;
        return (
          <button
            type="button"
            tabIndex={index === 0 ? 0 : -1}
            onPointerEnter={(event) => point(index, event)}
            onClick={() => onPlay(nodes.slice(0, index + 1).map(({ uci }) => uci))}
          >
            {(index === 0 || turnOf(fen) === "white") && <span class="number">{moveNumber(fen)}</span>}
            {localSan(node.san)}
          </button>
        );
      })}
      {previewed && (
        <div
          class="preview"
          role="img"
          aria-label={t("the-position-after-san", { san: localSan(previewed.san) })}
          style={{ "--top": `${pointed.top}px` }}
        >
          <Ground
            config={{
              fen: previewed.fen,
              lastMove: squaresOf(previewed.uci),
              orientation: orientation.value,
              viewOnly: true,
              coordinates: false,
            }}
            changes={[previewed.fen]}
          />
        </div>
      )}
    </span>
  );
}
