// A puzzle as a task: which moves count, and what may be claimed about its answer.

import { playLine } from "../chess/game";
import { ask } from "../hub/api";
import type { Departure, Ruling, Task } from "../training/attempt";
import { judgeDefence, MAX_MOVES_LEFT } from "./mate";
import type { Attempt, Judgement, Puzzle } from "./wire";

const ALSO_MATES = "Your move forces the mate too.";

export function taskOf(puzzle: Puzzle): Task {
  const { fen, lead, moves, mateIn } = puzzle;
  return {
    fen,
    chess960: false,
    lead: lead ? [lead] : [],
    solution: moves,
    goal: mateIn ? `Mate in ${mateIn}.` : "Find a strong move.",
    weigh: (departure) => (mateIn ? weighMate(puzzle, mateIn, departure) : Promise.resolve(weighUnproved(departure))),
  };
}

/** Only a solver's proof lets a puzzle be called one with a single answer. */
export function claimOf({ proof, mateIn }: Puzzle): string {
  if (proof === "unique") return `Proved: only one first move mates in ${mateIn ?? ""}.`;
  if (proof === "cooked") return "The mate is proved, and there is more than one way to it. Any of them counts.";
  return mateIn
    ? "Not proved: there may be other ways to mate. Any of them counts."
    : "Not proved: this line is an engine's choice, and another may be as good.";
}

function weighUnproved({ move }: Departure): Ruling {
  if (move.san.endsWith("#")) return { kind: "right", rest: [], remark: "Any checkmate counts." };
  return { kind: "wrong", title: `${move.san} is not this puzzle's move` };
}

async function weighMate({ proof }: Puzzle, mateIn: number, { before, move, found }: Departure): Promise<Ruling> {
  const left = mateIn - found - 1;
  const title = `${move.san} does not mate${left > 0 ? " in time" : ""}`;
  if (left > MAX_MOVES_LEFT && found === 0 && proof === "unique") return { kind: "wrong", title };

  const attempt: Attempt = { fen: before.fen, move: move.uci, mateIn: left + 1 };
  const { verdict, line } =
    left > MAX_MOVES_LEFT ? await ask<Judgement>("/api/puzzles/judge", attempt) : judgeDefence(move.fen, left);
  if (verdict === "undecided") throw new Error("The solver reached its limit.");
  if (verdict === "proven") return { kind: "right", rest: line, remark: ALSO_MATES };
  const [escape] = playLine({ fen: move.fen, chess960: false }, line);
  return { kind: "wrong", title, remark: escape ? `${escape.san} defends.` : "It is stalemate." };
}
