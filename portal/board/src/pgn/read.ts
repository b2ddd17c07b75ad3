// Plays a written game's moves into a tree.

import type { Chess } from "chessops/chess";

import { advance, childOf, type Game, MAX_PLIES, newGame, type Node } from "../chess/game";
import type { Language } from "../chess/language";
import { plain, readMove } from "../chess/notation";
import { moveNumber, positionOf, readFen, STANDARD, type Start } from "../chess/position";
import { t } from "../language/messages";
import { causeOf } from "../words";
import { DOUBLE_FORFEIT, tagResult, type Token } from "./lexer";
import { type Draft, splitGames } from "./split";

const MAX_NESTING = 128;
const MAX_TOKENS = 50_000;
const CHESS = /^(|standard|normal|classical|fromposition|odds)$/;
const CHESS960 = /^(960|9lx|d?frc|fischer|(double)?fischerr?andom(960)?|freestyle(960)?)$/;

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
export function readGame(draft: Draft): Game {
  const { tags, tokens, language } = draft;
  if (tokens.length > MAX_TOKENS) throw new Error(t("a-game-may-have-at", { limit: MAX_TOKENS }));
  const game = newGame(startOf(tags));
  const builder = new Builder(game, language);
  const forfeit = forfeitIn(draft);
  const result = forfeit ? DOUBLE_FORFEIT : draft.result;
  for (const token of tokens.filter((token) => token !== forfeit)) {
    try {
      builder.add(token);
    } catch (error) {
      throw new Error(t("line-line-error", { line: String(token.line), error: causeOf(error) }), { cause: error });
    }
  }
  const open = builder.outer[1] ?? (builder.outer.length > 0 ? builder.branch : undefined);
  if (open) throw new Error(t("line-line-a-side", { line: String(open.line) }));
  // A side line that repeats the last move and goes on was not played, so it must not lengthen the game.
  if (builder.branch.node.children.length > 0) builder.branch.node.isLast = true;
  return { ...game, tags: result && result !== "*" ? new Map([...tags, [t("result"), result]]) : tags };
}

/** A last `0-0` with no number is the result if the tag says so, or if it is the only word. */
function forfeitIn({ tags, tokens, result, words }: Draft): Token | undefined {
  const [before, last] = [undefined, undefined, ...tokens.filter(({ kind }) => kind !== "comment")].slice(-2);
  const isZeros = last?.kind === "word" && plain(last.text) === DOUBLE_FORFEIT && before?.kind !== "number";
  const isDue = tagResult(tagOf(tags, "Result")) === DOUBLE_FORFEIT || (words === 1 && !tagOf(tags, "FEN"));
  return isZeros && isDue && !result ? last : undefined;
}

function startOf(tags: ReadonlyMap<string, string>): Start {
  const variant = tagOf(tags, "Variant");
  const name = variant
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .replaceAll("chess", "");
  if (!CHESS.test(name) && !CHESS960.test(name)) {
    throw new Error(t("this-game-is-slice", { slice: variant.slice(0, 40) }));
  }
  try {
    return readFen(tagOf(tags, "FEN") || STANDARD.fen, CHESS960.test(name));
  } catch (error) {
    throw new Error(t("in-the-fen-tag", { error: causeOf(error) }), { cause: error });
  }
}

const joined = (...texts: string[]): string => texts.join(" ").trim().split(/\s+/).join(" ");

class Builder {
  branch: Branch;
  readonly outer: Branch[] = [];

  /** The move number that was written since the last move of the main line. */
  private writtenNumber?: number;
  /** How far the written numbers are from those of the FEN, which often has a stock 1. */
  private numberOffset?: number;

  constructor(
    private readonly game: Game,
    private readonly language: Language,
  ) {
    if (game.root.fen === STANDARD.fen) this.numberOffset = 0;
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
    else if (token.kind === "comment" || token.kind === "remark") this.comment(token.text);
    else if (token.kind === "number" && this.outer.length === 0) this.writtenNumber = Number(token.text);
  }

  private comment(text: string): void {
    const { branch } = this;
    if (branch.preface === undefined) branch.node.comment = joined(branch.node.comment, text);
    else branch.preface = joined(branch.preface, text);
  }

  private open(line: number): void {
    const { branch, outer } = this;
    if (outer.length === MAX_NESTING) throw new Error(t("side-lines-may-nest", { limit: MAX_NESTING }));
    if (outer.length === 0 && !branch.parent) throw new Error(t("a-side-line-comes"));
    const node = branch.parent ?? branch.node;
    const plies = branch.plies - (branch.parent ? 1 : 0);
    outer.push(branch);
    this.branch = { node, position: positionOf(node.fen), plies, line, preface: "", spill: branch.spill };
  }

  /** Moves that are left out or given twice may leave a game that is legal but was not played. */
  private checkNumber(counted: number): void {
    const written = this.writtenNumber;
    this.writtenNumber = undefined;
    if (written === undefined) return;
    const expected = counted + (this.numberOffset ??= written - counted);
    if (written !== expected) throw new Error(t("move-written-stands-where", { written, expected }));
  }

  private play(word: string): void {
    const { branch } = this;
    const { node: parent, position } = branch;
    const enclosing = this.outer.at(-1);
    if (branch.plies === MAX_PLIES) throw new Error(t("a-game-may-have", { limit: MAX_PLIES }));
    let played;
    try {
      played = advance(position, readMove(position, word, this.language), this.game.chess960);
    } catch (error) {
      if (!enclosing) throw new Error(`${moveNumber(parent.fen)} ${causeOf(error)}`, { cause: error });
      branch.spill = branch.parent ? parent : enclosing.node;
      branch.spill.comment = joined(branch.spill.comment, branch.preface ?? "", word);
      return;
    }
    if (!enclosing) this.checkNumber(parseInt(moveNumber(parent.fen)));
    const node = childOf(parent, played.uci) ?? played;
    // A side line that repeats the main move must not displace the main line's next one.
    if (!enclosing) parent.children = [node, ...parent.children.filter((child) => child !== node)];
    else if (node === played) parent.children.push(node);
    if (branch.preface) node.comment = joined(node.comment, branch.preface);
    this.branch = { node, parent, position, plies: branch.plies + 1, line: branch.line };
  }
}
