// Makes drills of a checked repertoire's lines.

import type { Color } from "chessops/types";

import { type Node, playLine } from "../chess/game";
import { placementOf, STANDARD, turnOf } from "../chess/position";
import { say } from "../device/toast";
import { t } from "../language/messages";
import { textOf } from "../library/api";
import { book } from "../openings/catalogue";
import { addDrills, drills, keyOf, MAX_DRILLS } from "../openings/repertoire";
import { readGame } from "../pgn/read";
import { splitGames } from "../pgn/split";
import { go, pageOf } from "../route";
import { UNTRIED } from "../training/schedule";
import type { Finding, Job } from "../wire";

/** The lines after `node` that end in a move of `side`, without those that only begin a longer one. */
function linesOf(node: Node, side: Color, isError: (node: Node) => boolean): string[][] {
  const isOwn = turnOf(node.fen) === side;
  return node.children.flatMap((child) => {
    if (isOwn && isError(child)) return [];
    const rest = linesOf(child, side, isError);
    return (rest.length === 0 && isOwn ? [[]] : rest).map((line) => [child.uci, ...line]);
  });
}

export async function drillRepertoire(job: Job, side: Color, errors: Finding[]): Promise<void> {
  const moveKey = ({ fen, uci }: Node): string => placementOf(fen) + uci;
  const wrong = new Set(errors.flatMap((error) => playLine(error, error.line).slice(-1).map(moveKey)));
  const chapters = splitGames(await textOf(["jobs", job.id, "result"], { format: "pgn" })).map(readGame);
  const standard = chapters.filter(({ root, chess960 }) => root.fen === STANDARD.fen && !chess960);
  const lines = standard.flatMap(({ root }) => linesOf(root, side, (node) => wrong.has(moveKey(node))));
  if (lines.length === 0) throw new Error(t("it-has-no-sound"));
  const cards = lines.map((moves) => {
    const { eco, name } = book.value.nameOf(playLine(STANDARD, moves)) ?? { eco: "", name: job.name };
    return { set: job.name, side, eco, name, moves, schedule: UNTRIED };
  });
  addDrills(cards);
  const held = new Set(drills.value.map(keyOf));
  if (!cards.every((card) => held.has(keyOf(card))))
    say(t("there-is-room-for-lines", { lines: t("count-lines", { count: MAX_DRILLS }) }));
  else if (standard.length < chapters.length) say(t("chapters-that-begin-from"));
  go(pageOf("openings", "drills"));
}
