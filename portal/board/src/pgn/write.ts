// Writes a game as PGN.

import type { Game, Node } from "../chess/game";
import { moveNumber, STANDARD, turnOf } from "../chess/position";
import { DOUBLE_FORFEIT, tagResult } from "./lexer";
import { tagOf } from "./read";

const ROSTER = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };
const WIDTH = 80;

export function writePgn(game: Game): string {
  const given = [...game.tags].filter(([name]) => !/^(fen|setup|variant)$/i.test(name));
  const tags = new Map([...Object.entries(ROSTER), ...given]);
  if (game.chess960) tags.set("Variant", "Chess960");
  if (game.chess960 || game.root.fen !== STANDARD.fen) tags.set("SetUp", "1").set("FEN", game.root.fen);
  const header = [...tags].map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  // Other readers would take 0-0 for castling.
  const result = tagResult(tagOf(tags, "Result"))?.replace(DOUBLE_FORFEIT, "*") ?? "*";
  return `${header.join("")}\n${wrap([...comment(game.root), ...line(game.root, game.root.children), result])}\n`;
}

const comment = (node: Node): string[] =>
  node.comment ? [`{ ${node.comment.replaceAll("{", "(").replaceAll("}", ")")} }`] : [];

/** The first of `choices` played from `from`, the others as side lines, and all that follows. */
function line(from: Node, choices: readonly Node[]): string[] {
  const words: string[] = [];
  for (let [node, ...others] = choices, interrupted = true; node; [node, ...others] = node.children) {
    const number = interrupted || turnOf(from.fen) === "white" ? `${moveNumber(from.fen)} ` : "";
    words.push(number + node.san, ...node.nags.map((nag) => `$${nag}`), ...comment(node));
    for (const other of others) words.push("(", ...line(from, [other]), ")");
    if (node.isLast) {
      // PGN has no side line after the last move, so each repeats that move.
      for (const after of node.children) {
        words.push("(", ...line(from, [{ ...node, comment: "", nags: [], children: [after], isLast: false }]), ")");
      }
      break;
    }
    interrupted = others.length > 0 || node.comment !== "";
    from = node;
  }
  return words;
}

function wrap(words: readonly string[]): string {
  const lines = [];
  let last = "";
  for (const word of words) {
    const fits = !last || last.length + word.length < WIDTH;
    if (!fits) lines.push(last);
    last = fits && last ? `${last} ${word}` : word;
  }
  return [...lines, last].join("\n");
}
