// A game with its variations. An edit gives a new game and leaves the old one whole, for undo.

import type { Chess } from "chessops/chess";
import { makeSan } from "chessops/san";
import type { NormalMove } from "chessops/types";

import { localSan } from "./language";
import { legalMove, spell } from "./notation";
import { fenOf, moveNumber, positionOf, type Start, turnOf } from "./position";

/** The most that the hub takes. */
export const MAX_PLIES = 1000;

/** A position and the move that led to it; the root has no move. The first child continues the line. */
export interface Node {
  fen: string;
  uci: string;
  san: string;
  comment: string;
  nags: number[];
  children: Node[];
  /** The game ended with this move, so all of its children are side lines. */
  isLast?: boolean;
}

export interface Game {
  tags: ReadonlyMap<string, string>;
  chess960: boolean;
  root: Node;
}

/** The moves from the root to a node, in UCI. */
export type Path = readonly string[];

/** A start and the moves since, as an engine is given them. */
export interface History extends Start {
  moves: string[];
}

const leaf = (fen: string, uci = "", san = ""): Node => ({ fen, uci, san, comment: "", nags: [], children: [] });

/** Plays a legal move on `position`, and gives its node. */
export function advance(position: Chess, move: NormalMove, chess960: boolean): Node {
  const uci = spell(position, move, chess960);
  const san = makeSan(position, move);
  position.play(move);
  return leaf(fenOf(position), uci, san);
}

/** A node for each of `moves`, up to the first that is illegal. They are not yet joined. */
export function playLine({ fen, chess960 }: Start, moves: readonly string[]): Node[] {
  const position = positionOf(fen);
  const nodes = [];
  for (const uci of moves) {
    const move = legalMove(position, uci);
    if (!move) break;
    nodes.push(advance(position, move, chess960));
  }
  return nodes;
}

/** Such as `1.e4 c5 2.Nf3`. */
export function lineText(start: Start, moves: readonly string[]): string {
  const nodes = playLine(start, moves);
  const words = nodes.map(({ san }, index) => {
    const { fen } = nodes[index - 1] ?? start;
    return index === 0 || turnOf(fen) === "white" ? moveNumber(fen) + san : san;
  });
  return localSan(words.join(" "));
}

export function newGame(start: Start, moves: readonly string[] = [], tags: Record<string, string> = {}): Game {
  const children = playLine(start, moves).reduceRight<Node[]>((rest, node) => [{ ...node, children: rest }], []);
  return { tags: new Map(Object.entries(tags)), chess960: start.chess960, root: { ...leaf(start.fen), children } };
}

const nextOf = (node: Node): Node | undefined => (node.isLast ? undefined : node.children[0]);

/** The nodes that continue `node`'s line. */
export function continuation(node: Node): Node[] {
  const nodes = [];
  for (let next = nextOf(node); next; next = nextOf(next)) nodes.push(next);
  return nodes;
}

export const mainLine = (game: Game): Node[] => [game.root, ...continuation(game.root)];
export const mainPath = (game: Game): string[] => continuation(game.root).map((node) => node.uci);

/** The same for games that have the same start and the same main line. */
export const keyOf = (game: Game): string => [game.root.fen, ...mainPath(game)].join(" ");

export function historyOf(game: Game, path: Path = mainPath(game)): History {
  return { fen: game.root.fen, chess960: game.chess960, moves: [...path] };
}

export const childOf = (node: Node, uci: string): Node | undefined => node.children.find((child) => child.uci === uci);

/** The node at `path`, or the last one that is on it. */
export function nodeAt(root: Node, path: Path): Node {
  let node = root;
  for (const uci of path) {
    const next = childOf(node, uci);
    if (!next) break;
    node = next;
  }
  return node;
}

export function pathTo(from: Node, target: Node): string[] | undefined {
  if (from === target) return [];
  for (const child of from.children) {
    const rest = pathTo(child, target);
    if (rest) return [child.uci, ...rest];
  }
  return undefined;
}

/** Adds the moves of `line` that are new, after the node at `path`. */
export function withLine(node: Node, path: Path, line: readonly Node[]): Node {
  const [first, ...rest] = line;
  if (!first) return node;
  return editChildren(node, path, (children) => {
    const all = children.some((child) => child.uci === first.uci) ? children : [...children, first];
    return all.map((child) => (child.uci === first.uci ? withLine(child, [], rest) : child));
  });
}

export function without(root: Node, path: Path): Node {
  return editChildren(root, path.slice(0, -1), (children) => children.filter((child) => child.uci !== path.at(-1)));
}

/** Says whether the main line's last move ends the game, so that moves after it are side lines. */
export function withEnd(node: Node, isLast: boolean): Node {
  const next = nextOf(node);
  return next ? { ...node, children: node.children.with(0, withEnd(next, isLast)) } : { ...node, isLast };
}

/** Makes `path` the start of the main line. */
export const promoted = (root: Node, path: Path): Node => broughtFirst(withEnd(root, false), path);

function broughtFirst(node: Node, [uci = "", ...rest]: Path): Node {
  const chosen = childOf(node, uci);
  return chosen
    ? { ...node, children: [broughtFirst(chosen, rest), ...node.children.filter((child) => child !== chosen)] }
    : node;
}

function editChildren(node: Node, path: Path, edit: (children: Node[]) => Node[]): Node {
  if (path.length === 0) return { ...node, children: edit(node.children) };
  const children = node.children.map((child) =>
    child.uci === path[0] ? editChildren(child, path.slice(1), edit) : child,
  );
  return { ...node, children };
}
