// The move tree: the main line in two columns, with comments and variations between its rows.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { continuation, type Node } from "../chess/game";
import { localSan } from "../chess/language";
import { moveNumber, turnOf } from "../chess/position";
import { formatScore } from "../chess/score";
import { t } from "../language/messages";
import { signOf } from "../pgn/lexer";
import { NAGS, type Verdict } from "../review/judge";
import { IconButton } from "./controls";
import { useKeys } from "./keys";

interface Props {
  root: Node;
  current: Node;
  onSelect: (node: Node) => void;
  /** One for each move of the main line. */
  verdicts?: Verdict[];
}

const proseOf = (node: Node): string => node.comment.replace(/\[%[^\]]*\]/g, "").trim();

export function MoveTree(props: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  // Not scrollIntoView, which on a phone would scroll the board away.
  useLayoutEffect(() => {
    const list = element.current;
    const move = list?.querySelector<HTMLElement>("[aria-current]");
    list?.scrollTo({ top: move ? move.offsetTop - list.clientHeight / 2 : 0 });
  }, [props.current]);

  return (
    <div ref={element} class="moves" role="group" aria-label={t("moves")} tabIndex={0}>
      {proseOf(props.root) && <p class="aside">{proseOf(props.root)}</p>}
      {mainCells(props)}
    </div>
  );
}

function mainCells(props: Props): JSX.Element[] {
  const cells = [];
  const gap = <span class="gap">…</span>;
  let parent = props.root;
  let interrupted = true;
  for (const [index, node] of continuation(props.root).entries()) {
    const isWhite = turnOf(parent.fen) === "white";
    if (isWhite || interrupted) cells.push(<span class="number">{parseInt(moveNumber(parent.fen))}</span>);
    if (!isWhite && interrupted) cells.push(gap);
    cells.push(<Move {...props} node={node} verdict={props.verdicts?.[index]} />);

    const from = parent;
    const variations = [
      ...from.children.slice(1).map((other) => <p>{variation(props, from, [other])}</p>),
      ...(node.isLast ? node.children : []).map((after) => <p>{variation(props, node, [after])}</p>),
    ];
    interrupted = variations.length > 0 || proseOf(node) !== "";
    if (interrupted && isWhite) cells.push(gap);
    if (interrupted)
      cells.push(<div class="aside">{[proseOf(node) && <p class="comment">{proseOf(node)}</p>, variations]}</div>);
    parent = node;
  }
  return cells;
}

/** The first of `choices` played from `from`, the others in brackets, and all that follows. */
function variation(props: Props, from: Node, choices: readonly Node[]): JSX.Element[] {
  const parts = [];
  for (let [node, ...others] = choices, interrupted = true; node; [node, ...others] = node.children) {
    const number = interrupted || turnOf(from.fen) === "white" ? moveNumber(from.fen) : undefined;
    parts.push(<Move {...props} node={node} number={number} />);
    if (proseOf(node)) parts.push(<span class="comment"> {proseOf(node)} </span>);
    for (const other of others) parts.push(<span>({variation(props, from, [other])})</span>);
    interrupted = others.length > 0;
    from = node;
  }
  return parts;
}

function Move({
  node,
  current,
  onSelect,
  verdict,
  number,
}: Props & { node: Node; verdict?: Verdict; number?: string }): JSX.Element {
  const judged = verdict?.label && NAGS[verdict.label];
  const nags = judged ? [judged, ...node.nags.filter((nag) => nag > 6)] : node.nags;
  return (
    <button
      type="button"
      class={`move ${judged ? verdict.label : ""}`}
      aria-current={node === current || undefined}
      tabIndex={-1}
      onClick={() => onSelect(node)}
    >
      <span>{[number, localSan(node.san), ...nags.map(signOf)].join("")}</span>
      {verdict?.score && <small>{formatScore(verdict.score)}</small>}
    </button>
  );
}

/** Buttons and keys that go through a game. */
export function Stepper({ step, flip }: { step: (plies: number) => void; flip: () => void }): JSX.Element {
  const [first, back, forward, last] = [() => step(-Infinity), () => step(-1), () => step(1), () => step(Infinity)];
  useKeys({ Home: first, ArrowLeft: back, ArrowRight: forward, End: last, f: flip });
  return (
    <div class="stepper" data-repeats>
      <IconButton icon="flip" label={t("flip-board")} onClick={flip} />
      <IconButton icon="first" label={t("first-move")} onClick={first} />
      <IconButton icon="back" label={t("previous-move")} onClick={back} />
      <IconButton icon="forward" label={t("next-move")} onClick={forward} />
      <IconButton icon="last" label={t("last-move")} onClick={last} />
    </div>
  );
}
