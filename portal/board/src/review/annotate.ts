// Writes a review into its game.

import { type Game, mainPath, type Node, withLine } from "../chess/game";
import { scoreText } from "../chess/score";
import { signOf } from "../pgn/lexer";
import { tagOf } from "../pgn/read";
import { capitalised } from "../words";
import { stripReview } from "./earlier";
import { NAGS, type Report, type Verdict } from "./judge";

/** How our part of an Annotator tag begins. */
const ANNOTATOR = "Outpost with ";

/** Gives each move one score, and each error one verdict and the better line. What people wrote stays. */
export function annotated(game: Game, { verdicts }: Report, engine: string): Game {
  const annotate = (node: Node, ply: number): Node => {
    const [next, ...others] = node.children;
    const verdict = verdicts[ply - 1];
    return { ...node, ...(verdict && notes(verdict)), children: next ? [annotate(next, ply + 1), ...others] : [] };
  };
  const path = mainPath(game);
  const errors = verdicts.filter((verdict) => verdict.label && NAGS[verdict.label] && !wasShown(verdict));
  const root = errors.reduce(
    (tree, { ply, best }) => withLine(tree, path.slice(0, ply - 1), best),
    annotate(game.root, 0),
  );
  const people = tagOf(game.tags, "Annotator").split(ANNOTATOR)[0]?.replace(/, $/, "");
  const annotator = [people, ANNOTATOR + engine].filter(Boolean).join(", ");
  return { ...game, root, tags: new Map([...game.tags, ["Annotator", annotator]]) };
}

/** Whether an earlier review has left a side line for the same better move. */
function wasShown({ before, node, best: [better] }: Verdict): boolean {
  return stripReview(node.comment).best === better?.san && before.children.some(({ uci }) => uci === better?.uci);
}

function notes({ node, score, label, best: [better] }: Verdict): Pick<Node, "comment" | "nags"> {
  const nag = label && NAGS[label];
  const { text, hadVerdict } = stripReview(node.comment);
  const given = node.nags.filter((other) => !hadVerdict || !Object.values(NAGS).includes(other));
  // Glyphs 1 to 6 judge the move, and it can have only one.
  const overruled = nag ? given.filter((other) => other <= 6 && other !== nag) : [];
  const parts = [
    score && !node.san.endsWith("#") && `[%eval ${scoreText(score).replace("+", "")}]`,
    nag && `${capitalised(label)}.`,
    nag && better && `${better.san} was best.`,
    ...overruled.map((other) => `Was marked ${signOf(other)}`),
    text,
  ];
  return { comment: parts.filter(Boolean).join(" "), nags: nag ? [nag, ...given.filter((other) => other > 6)] : given };
}
