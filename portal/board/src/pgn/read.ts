// Plays a written game's moves into a tree.

import type { Chess } from "chessops/chess";

import { advance, childOf, type Game, MAX_PLIES, newGame, type Node } from "../chess/game";
import { readMove } from "../chess/notation";
import { moveNumber, positionOf, readFen, STANDARD, type Start } from "../chess/position";
import { causeOf } from "../words";
import type { Token } from "./lexer";
import { type Draft, splitGames } from "./split";

const MAX_NESTING = 128;
const MAX_TOKENS = 50_000;
const CHESS = /^(|standard|chess|normal|classical|fromposition|oddschess)$/;
const CHESS960 = /^(chess960|960|fischerr?andom|frc|freestyle)$/;

/** A line that is being played. */
interface Branch {
  node: Node;
  parent?: Node;
  position: Chess;
  plies: number;
  /** Where it opens in the text. */
  line: number;
  /** The comment that comes before a side line's first move. */
  preface?: string;
  /** Past a null or illegal move, a side line is kept as a comment on this node. */
  spill?: Node;
}

/** A tag's value, whatever the case of its name. Empty if it is missing or unknown. */
export function tagOf(tags: ReadonlyMap<string, string>, name: string): string {
  const value = [...tags].find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ?? "";
  return /^[?.]*$/.test(value) ? "" : value;
}

/** The first game of a text, or a new one if it has none. */
export function readFirstGame(text: string): Game {
  const [draft] = splitGames(text);
  return draft ? readGame(draft) : newGame(STANDARD);
}

/** Throws an error that names the line and the cause. */
export function readGame({ tags, tokens, result }: Draft): Game {
  if (tokens.length > MAX_TOKENS) throw new Error(`A game may have at most ${MAX_TOKENS} moves and notes.`);
  const game = newGame(startOf(tags));
  const builder = new Builder(game);
  for (const token of tokens) {
    try {
      builder.add(token);
    } catch (error) {
      throw new Error(`Line ${token.line}: ${causeOf(error)}`, { cause: error });
    }
  }
  const open = builder.outer[1] ?? (builder.outer.length > 0 ? builder.branch : undefined);
  if (open) throw new Error(`Line ${open.line}: A side line that opens here is never closed.`);
  keepAsText(builder.branch.node);
  return { ...game, tags: result && result !== "*" ? new Map([...tags, ["Result", result]]) : tags };
}

/** A side line that repeats the last move and goes on was not played, so it must not lengthen the game. */
function keepAsText(last: Node): void {
  const text = ({ children }: Node): string[] =>
    children.flatMap((child) => [child.san, child.comment, ...text(child)]);
  last.comment = joined(last.comment, text(last).join(" "));
  last.children = [];
}

function startOf(tags: ReadonlyMap<string, string>): Start {
  const variant = tagOf(tags, "Variant");
  const name = variant.toLowerCase().replace(/[^a-z0-9]/g, "");
  if (!CHESS.test(name) && !CHESS960.test(name)) {
    throw new Error(`This game is ${variant.slice(0, 40)}; the board plays chess and Chess960.`);
  }
  try {
    return readFen(tagOf(tags, "FEN") || STANDARD.fen, CHESS960.test(name));
  } catch (error) {
    throw new Error(`In the FEN tag: ${causeOf(error)}`, { cause: error });
  }
}

const joined = (...texts: string[]): string => texts.join(" ").trim().split(/\s+/).join(" ");

class Builder {
  branch: Branch;
  readonly outer: Branch[] = [];

  constructor(private readonly game: Game) {
    this.branch = { node: game.root, position: positionOf(game.root.fen), plies: 0, line: 0 };
  }

  add(token: Token): void {
    const { branch } = this;
    if (token.kind === "fault") throw new Error(token.text);
    if (token.kind === "open") this.open(token.line);
    else if (token.kind === "close") this.branch = this.outer.pop() ?? branch;
    else if (branch.spill) branch.spill.comment += "text" in token ? ` ${joined(token.text)}` : "";
    else if (token.kind === "word") this.play(token.text);
    else if (token.kind === "nag" && branch.parent) branch.node.nags = [...new Set([...branch.node.nags, token.nag])];
    else if (token.kind === "comment") this.comment(token.text);
  }

  private comment(text: string): void {
    const { branch } = this;
    if (branch.preface === undefined) branch.node.comment = joined(branch.node.comment, text);
    else branch.preface = joined(branch.preface, text);
  }

  private open(line: number): void {
    const { branch, outer } = this;
    if (outer.length === MAX_NESTING) throw new Error(`Side lines may nest at most ${MAX_NESTING} deep.`);
    if (outer.length === 0 && !branch.parent) throw new Error("A side line comes before the first move.");
    const node = branch.parent ?? branch.node;
    const plies = branch.plies - (branch.parent ? 1 : 0);
    outer.push(branch);
    this.branch = { node, position: positionOf(node.fen), plies, line, preface: "", spill: branch.spill };
  }

  private play(word: string): void {
    const { branch } = this;
    const { node: parent, position } = branch;
    const enclosing = this.outer.at(-1);
    if (branch.plies === MAX_PLIES) throw new Error(`A game may have at most ${MAX_PLIES} plies.`);
    let played;
    try {
      played = advance(position, readMove(position, word), this.game.chess960);
    } catch (error) {
      if (!enclosing) throw new Error(`${moveNumber(parent.fen)} ${causeOf(error)}`, { cause: error });
      branch.spill = branch.parent ? parent : enclosing.node;
      branch.spill.comment = joined(branch.spill.comment, branch.preface ?? "", word);
      return;
    }
    const node = childOf(parent, played.uci) ?? played;
    // A side line that repeats the main move must not displace the main line's next one.
    if (!enclosing) parent.children = [node, ...parent.children.filter((child) => child !== node)];
    else if (node === played) parent.children.push(node);
    if (branch.preface) node.comment = joined(node.comment, branch.preface);
    this.branch = { node, parent, position, plies: branch.plies + 1, line: branch.line };
  }
}
