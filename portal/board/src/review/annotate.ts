// Writes a review into its game.

import { type Game, mainPath, type Node, withLine } from "../chess/game";
import { formatScore } from "../chess/score";
import { capitalised } from "../words";
import { NAGS, type Report, type Verdict } from "./judge";

const EARLIER_ANNOTATION = /\[%eval [^\]]*\]|(Inaccuracy|Mistake|Blunder)\.( \S+ was best\.)?/g;

/** Keeps what the game had, and adds an evaluation to each move and the better line to each error. */
export function annotated(game: Game, { verdicts }: Report, engine: string): Game {
  const annotate = (node: Node, ply: number): Node => {
    const [next, ...others] = node.children;
    const verdict = verdicts[ply - 1];
    return { ...node, ...(verdict && notes(verdict)), children: next ? [annotate(next, ply + 1), ...others] : [] };
  };
  const path = mainPath(game);
  const errors = verdicts.filter(({ label }) => label && NAGS[label]);
  const root = errors.reduce(
    (tree, { ply, best }) => withLine(tree, path.slice(0, ply - 1), best),
    annotate(game.root, 0),
  );
  return { ...game, root, tags: new Map([...game.tags, ["Annotator", engine]]) };
}

function notes({ node, score, label, best: [better] }: Verdict): Pick<Node, "comment" | "nags"> {
  const nag = label && NAGS[label];
  const parts = [
    score && !node.san.endsWith("#") && `[%eval ${formatScore(score).replace("+", "")}]`,
    nag && `${capitalised(label)}.`,
    nag && better && `${better.san} was best.`,
    node.comment.replace(EARLIER_ANNOTATION, "").trim(),
  ];
  // Glyphs 1 to 6 judge the move, and it can have only one.
  const judged = node.nags.some((given) => given <= 6);
  return { comment: parts.filter(Boolean).join(" "), nags: nag && !judged ? [nag, ...node.nags] : node.nags };
}
