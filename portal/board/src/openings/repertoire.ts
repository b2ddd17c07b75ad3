// The lines that the player drills, and how a move outside them is judged.

import { computed } from "@preact/signals";
import type { Color } from "chessops/types";
import * as v from "valibot";

import { playLine } from "../chess/game";
import { localSan } from "../chess/language";
import { placementOf, positionOf, STANDARD } from "../chess/position";
import { soundEntries, storedProgress } from "../device/stored";
import { sayWithUndo } from "../device/toast";
import { BROWSER, search } from "../engines/engines";
import { decimal, t } from "../language/messages";
import type { Departure, Ruling, Task } from "../training/attempt";
import { isDue, merged, Schedule, UNTRIED } from "../training/schedule";
import { today } from "../training/today";
import type { Line } from "../wire";
import { causeOf } from "../words";
import type { Opening } from "./book";
import { book } from "./catalogue";
import { lossOf, passes } from "./margin";
import { vettedRepertoire } from "./vet";

export const MAX_DRILLS = 1000;
const NODES = 200_000;
/** A set of lines may need a hundred searches. */
const VETTING_NODES = 30_000;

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
  const removed = drills.value.filter((drill) => setOf(drill) === set);
  drills.value = drills.value.filter((drill) => setOf(drill) !== set);
  sayWithUndo(
    t("removed-lines-of-name", { lines: t("count-lines", { count: removed.length }), name: removed[0]?.set ?? "" }),
    () => addDrills(removed),
  );
}

/** The drills for the position after `stem`, which is in `opening`, and what the user should know about them. */
export async function drillsFor(
  opening: Opening,
  stem: readonly string[],
  side: Color,
  signal: AbortSignal,
): Promise<{ cards: Drill[]; remark?: string }> {
  const cardsOf = (lines: string[][]): Drill[] =>
    lines.map((moves) => {
      const { eco, name } = book.value.nameOf(playLine(STANDARD, moves)) ?? opening;
      return { set: opening.name, side, eco, name, moves, schedule: UNTRIED };
    });
  try {
    const { lines, dubious } = await vettedRepertoire(book.value, stem, side, (fen) =>
      bestLine(fen, signal, VETTING_NODES),
    );
    return {
      cards: cardsOf(lines),
      remark: dubious && t("this-openings-san-loses", { san: localSan(dubious.san) }),
    };
  } catch (error) {
    const { fen } = playLine(STANDARD, stem).at(-1) ?? STANDARD;
    const cards = cardsOf(book.value.repertoire(stem, fen, side, () => false));
    return { cards, remark: t("error-the-lines-end", { error: causeOf(error) }) };
  }
}

/** A line is shown move by move the first time. */
export function drillTask({ side, moves, schedule }: Drill): Task {
  const isNew = schedule.triedAt === 0;
  const first = side === "white" ? 0 : 1;
  return {
    ...STANDARD,
    lead: moves.slice(0, first),
    solution: moves.slice(first),
    goal: isNew ? t("a-new-line-follow") : t("play-the-line-from"),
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

/**
 * The browser's Stockfish judges, so that a pawn is worth the same on every hub. The native engine
 * puts moves as sound as 1.c4 outside the margin.
 */
async function bestLine(fen: string, signal: AbortSignal, nodes = NODES): Promise<Line | undefined> {
  return (await search(BROWSER, { fen, chess960: false, moves: [], nodes }, { signal })).lines[0];
}

/** Having a name does not make a move good, so the rest of an imported list goes to the engine too. */
async function weigh(side: Color, departure: Departure, signal: AbortSignal): Promise<Ruling> {
  const { before, move } = departure;
  const title = t("san-passes", { san: localSan(move.san) });
  if (isInRepertoire(side, departure)) return { kind: "passes", title, remark: t("it-is-from-another") };
  if (book.peek().isMainMove(before.fen, move.uci)) return { kind: "passes", title, remark: t("it-is-a-main") };
  if (positionOf(move.fen).isCheckmate()) return { kind: "passes", title, remark: t("it-is-checkmate") };

  const best = await bestLine(before.fen, signal);
  if (best?.pv[0] === move.uci) return { kind: "passes", title, remark: t("it-is-the-engines") };
  const reply = await bestLine(move.fen, signal);
  if (!best || !reply) throw new Error(t("the-engine-gave-no"));

  const loss = lossOf(best.score, reply.score);
  const pawns = decimal(loss / 100, 2);
  if (passes(loss))
    return {
      kind: "passes",
      title,
      remark: loss > 0 ? t("it-is-only-pawns", { pawns }) : t("it-is-as-good"),
    };
  const remark = Number.isFinite(loss) ? t("it-is-pawns-pawns", { pawns }) : t("it-allows-a-mate");
  return { kind: "wrong", title: t("san-is-not-good", { san: localSan(move.san) }), remark };
}
