// A puzzle as a task: which moves count, and what may be claimed about its answer.

import { playLine } from "../chess/game";
import { localSan } from "../chess/language";
import { ask } from "../hub/api";
import { t } from "../language/messages";
import type { Departure, Ruling, Task } from "../training/attempt";
import { judgeDefence, MAX_MOVES_LEFT } from "./mate";
import type { Attempt, Judgement, Puzzle } from "./wire";

const ALSO_MATES = t("your-move-forces-the");

export function taskOf(puzzle: Puzzle): Task {
  const { fen, lead, moves, mateIn } = puzzle;
  return {
    fen,
    chess960: false,
    lead: lead ? [lead] : [],
    solution: moves,
    goal: mateIn ? t("mate-in-matein", { mateIn }) : t("find-a-strong-move"),
    weigh: (departure) => (mateIn ? weighMate(puzzle, mateIn, departure) : Promise.resolve(weighUnproved(departure))),
  };
}

/** Only a solver's proof lets a puzzle be called one with a single answer. */
export function claimOf({ proof, mateIn }: Puzzle): string {
  if (proof === "unique") return t("proved-only-one-first", { mateIn: mateIn ?? "" });
  if (proof === "cooked") return t("the-mate-is-proved");
  return mateIn ? t("not-proved-there-may") : t("not-proved-this-line");
}

function weighUnproved({ move }: Departure): Ruling {
  if (move.san.endsWith("#")) return { kind: "right", rest: [], remark: t("any-checkmate-counts") };
  return { kind: "wrong", title: t("san-is-not-this", { san: localSan(move.san) }) };
}

async function weighMate({ proof }: Puzzle, mateIn: number, { before, move, found }: Departure): Promise<Ruling> {
  const left = mateIn - found - 1;
  const title =
    left > 0
      ? t("san-does-not-mate", { san: localSan(move.san) })
      : t("san-does-not-mate-label", { san: localSan(move.san) });
  if (left > MAX_MOVES_LEFT && found === 0 && proof === "unique") return { kind: "wrong", title };

  const attempt: Attempt = { fen: before.fen, move: move.uci, mateIn: left + 1 };
  const { verdict, line } =
    left > MAX_MOVES_LEFT ? await ask<Judgement>("/api/puzzles/judge", attempt) : judgeDefence(move.fen, left);
  if (verdict === "undecided") throw new Error(t("the-solver-reached-its"));
  if (verdict === "proven") return { kind: "right", rest: line, remark: ALSO_MATES };
  const [escape] = playLine({ fen: move.fen, chess960: false }, line);
  return {
    kind: "wrong",
    title,
    remark: escape ? t("san-defends", { san: localSan(escape.san) }) : t("it-is-stalemate"),
  };
}
