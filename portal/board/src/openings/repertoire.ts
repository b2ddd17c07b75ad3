// The lines that the player drills, and how a move outside them is judged.

import { computed } from "@preact/signals";
import type { Color } from "chessops/types";
import * as v from "valibot";

import { playLine } from "../chess/game";
import { placementOf, positionOf, STANDARD } from "../chess/position";
import { soundEntries, storedProgress } from "../device/stored";
import type { Departure, Ruling, Task } from "../training/attempt";
import { linesIn } from "../training/engine";
import { isDue, merged, Schedule, UNTRIED } from "../training/schedule";
import { today } from "../training/today";
import type { Book, Opening } from "./book";
import { lossOf, passes } from "./margin";

export const MAX_DRILLS = 1000;
const NODES = 400_000;

export const Drill = v.object({
  /** The opening that it was added with. */
  set: v.string(),
  side: v.picklist(["white", "black"]),
  eco: v.string(),
  name: v.string(),
  moves: v.pipe(v.array(v.string()), v.minLength(1)),
  schedule: Schedule,
});
export type Drill = v.InferOutput<typeof Drill>;

export const drills = storedProgress("drills", soundEntries(Drill), []);
export const dueDrills = computed(() => drills.value.filter((drill) => isDue(drill, today.value)));

export const keyOf = ({ side, moves }: Drill): string => [side, ...moves].join(" ");
export const setOf = ({ side, set }: Drill): string => `${side} ${set}`;

export function addDrills(added: readonly Drill[]): void {
  drills.value = merged(drills.value, added, keyOf).slice(0, MAX_DRILLS);
}

export function removeSet(set: string): void {
  drills.value = drills.value.filter((drill) => setOf(drill) !== set);
}

/** The drills for the position after `stem`, which is in `opening`. */
export function drillsFor(book: Book, opening: Opening, stem: readonly string[], side: Color): Drill[] {
  const { fen } = playLine(STANDARD, stem).at(-1) ?? STANDARD;
  return book.repertoire(stem, fen, side).map((moves) => {
    const { eco, name } = book.nameOf(playLine(STANDARD, moves)) ?? opening;
    return { set: opening.name, side, eco, name, moves, schedule: UNTRIED };
  });
}

/** A line is shown move by move the first time. */
export function drillTask({ side, moves, schedule }: Drill): Task {
  const isNew = schedule.triedAt === 0;
  const first = side === "white" ? 0 : 1;
  return {
    ...STANDARD,
    lead: moves.slice(0, first),
    solution: moves.slice(first),
    goal: isNew ? "A new line: follow the arrows." : "Play the line from memory.",
    showsMove: isNew ? "always" : "on a miss",
    weigh: (departure, signal) => weigh(side, departure, signal),
  };
}

function isInRepertoire(side: Color, { before, move }: Departure): boolean {
  const place = placementOf(before.fen);
  const playsIt = ({ moves }: Drill): boolean =>
    [STANDARD, ...playLine(STANDARD, moves)].some(
      ({ fen }, ply) => moves[ply] === move.uci && placementOf(fen) === place,
    );
  return drills.value.some((drill) => drill.side === side && drill.moves.includes(move.uci) && playsIt(drill));
}

/** Having a name does not make a move good, so all but the player's own lines go to the engine. */
async function weigh(side: Color, departure: Departure, signal: AbortSignal): Promise<Ruling> {
  const { before, move } = departure;
  const title = `${move.san} passes`;
  if (isInRepertoire(side, departure)) return { kind: "passes", title, remark: "It is from another of your lines." };
  if (positionOf(move.fen).isCheckmate()) return { kind: "passes", title, remark: "It is checkmate." };

  const search = (fen: string): ReturnType<typeof linesIn> =>
    linesIn({ fen, chess960: false }, { nodes: NODES }, signal);
  const [best] = await search(before.fen);
  if (best?.pv[0] === move.uci) return { kind: "passes", title, remark: "It is the engine's choice." };
  const [reply] = await search(move.fen);
  if (!best || !reply) throw new Error("The engine gave no score.");

  const loss = lossOf(best.score, reply.score);
  const pawns = `${(loss / 100).toFixed(2)} pawns`;
  if (passes(loss))
    return {
      kind: "passes",
      title,
      remark: loss > 0 ? `It is only ${pawns} behind the best.` : "It is as good as the best.",
    };
  const remark = Number.isFinite(loss) ? `It is ${pawns} behind the best.` : "It allows a mate, or misses one.";
  return { kind: "wrong", title: `${move.san} is not good enough`, remark };
}
