// One try at a puzzle or a line: the user's moves are judged, and the other side replies.

import { type Signal, signal } from "@preact/signals";
import type { Color } from "chessops/types";

import { type Game, mainLine, newGame, type Node, playLine } from "../chess/game";
import { localSan } from "../chess/language";
import { type Start, turnOf } from "../chess/position";
import { t } from "../language/messages";
import { causeOf } from "../words";

/** Long enough to see a move before the next thing happens. */
const REPLY_MS = 350;
const TAKE_BACK_MS = 650;

export type Mark = "right" | "helped" | "wrong";
export type Outcome = "solved" | "failed";

export type Ruling =
  /** The line goes on with `rest`, which starts with the reply. */
  | { kind: "right"; rest: string[]; remark?: string }
  /** The move is taken back. Only a wrong one costs anything; after one that passes, the line's is shown. */
  | { kind: "wrong" | "passes" | "unjudged"; title: string; remark?: string };

/** A move that is not the line's. */
export interface Departure {
  before: Node;
  move: Node;
  /** How many moves the user has made before it. */
  found: number;
}

export interface Task extends Start {
  /** The moves before the user's first. The last is played as they watch. */
  lead: string[];
  /** From the user's first move to their last. */
  solution: string[];
  /** What is asked, such as "Mate in 2". */
  goal: string;
  /** A hint shows the piece unless this says when the whole move is shown. */
  showsMove?: "on a miss" | "always";
  weigh(departure: Departure, signal: AbortSignal): Promise<Ruling>;
}

export interface Progress {
  /** The lead and the solution, as the user's choices have changed it. */
  line: string[];
  /** How much of `line` has been played. */
  ply: number;
  marks: Mark[];
  hinted: boolean;
  outcome?: Outcome;
}

export interface State extends Progress {
  /** A move that is on the board but not in the line. */
  tried?: string;
  /** On the user's latest move. */
  ruling?: Ruling;
}

interface Options {
  /** It is failed after this many wrong moves. */
  lives?: number;
  resume?: Progress;
  /** Called after each mark, hint and outcome. */
  onProgress?: (progress: Progress) => void;
}

export const missesOf = ({ marks }: Pick<Progress, "marks">): number => marks.filter((mark) => mark === "wrong").length;
export const isFlawless = ({ marks, outcome }: Progress): boolean =>
  outcome === "solved" && marks.every((mark) => mark === "right");
/** Whether it can no longer be solved at the first try. */
export const isSpoilt = (progress: Progress): boolean => progress.outcome === "failed" || missesOf(progress) > 0;

const resumed = (progress: Progress): Progress =>
  progress.outcome ? { ...progress, ply: progress.line.length } : progress;

export class Attempt {
  readonly state: Signal<State>;
  readonly side: Color;
  private pending = new AbortController();

  constructor(
    readonly task: Task,
    private readonly options: Options = {},
  ) {
    const { lead, solution } = task;
    const fresh = { line: [...lead, ...solution], ply: Math.max(lead.length - 1, 0), marks: [], hinted: false };
    const begun: Progress = options.resume ?? fresh;
    this.state = signal(resumed(begun));
    this.side = turnOf(playLine(task, lead).at(-1)?.fen ?? task.fen);
    this.playOn();
  }

  /** The moves that are on the board. */
  get game(): Game {
    const { line, ply, tried } = this.state.value;
    return newGame(this.task, [...line.slice(0, ply), ...(tried ? [tried] : [])]);
  }

  get isUsersTurn(): boolean {
    const { ply, tried, outcome } = this.state.value;
    return !outcome && !tried && (ply - this.task.lead.length) % 2 === 0;
  }

  /** The move to point at, and whether all of it or only its piece. */
  get pointer(): { uci: string; san: string; whole: boolean } | undefined {
    const { line, ply, hinted, ruling } = this.state.value;
    const { showsMove } = this.task;
    const missed = ruling?.kind === "wrong" || ruling?.kind === "passes";
    const whole = showsMove === "always" || (showsMove === "on a miss" && (hinted || missed));
    const move = this.isUsersTurn && (whole || hinted) ? playLine(this.task, line)[ply] : undefined;
    return move && { uci: move.uci, san: move.san, whole };
  }

  async play(uci: string): Promise<void> {
    if (!this.isUsersTurn) return;
    const { line, ply } = this.state.value;
    if (uci === line[ply]) return this.rule(uci, { kind: "right", rest: line.slice(ply + 1) });

    const [before, move] = mainLine(newGame(this.task, [...line.slice(0, ply), uci])).slice(ply);
    if (!before || !move) return;
    const signal = this.interrupt();
    this.update({ tried: uci, ruling: undefined });
    const ruling = await this.task
      .weigh({ before, move, found: (ply - this.task.lead.length) / 2 }, signal)
      .catch((error: unknown): Ruling => ({
        kind: "unjudged",
        title: t("san-could-not-be", { san: localSan(move.san) }),
        remark: t("error-it-does-not", { error: causeOf(error) }),
      }));
    if (!signal.aborted) this.rule(uci, ruling);
  }

  hint(): void {
    if (this.isUsersTurn) this.report({ hinted: true });
  }

  /** Fails it, and plays out the solution. */
  giveUp(): void {
    if (this.state.value.outcome) return;
    this.report({ outcome: "failed", tried: undefined, ruling: undefined });
    this.playOn();
  }

  /** Takes over what the same try has come to elsewhere, if that is not what it has itself. */
  follow(progress: Progress): void {
    const gist = ({ marks, hinted, outcome }: Progress): string => JSON.stringify([marks, hinted, outcome]);
    if (gist(progress) === gist(this.state.peek())) return;
    this.state.value = resumed(progress);
    this.playOn();
  }

  /** Stops whatever it was about to do. */
  interrupt(): AbortSignal {
    this.pending.abort();
    return (this.pending = new AbortController()).signal;
  }

  private rule(uci: string, ruling: Ruling): void {
    const { line, ply, marks, hinted } = this.state.value;
    if (ruling.kind === "right") {
      this.playOn();
      return this.report({
        line: [...line.slice(0, ply), uci, ...ruling.rest],
        ply: ply + 1,
        marks: [...marks, hinted ? "helped" : "right"],
        hinted: false,
        outcome: ruling.rest.length === 0 ? "solved" : undefined,
        tried: undefined,
        ruling,
      });
    }
    this.after(TAKE_BACK_MS, () => {
      this.update({ tried: undefined });
      this.playOn();
    });
    if (ruling.kind !== "wrong") return this.update({ ruling });
    const isLast = missesOf({ marks }) + 1 >= (this.options.lives ?? Infinity);
    this.report({ marks: [...marks, "wrong"], outcome: isLast ? "failed" : undefined, ruling });
  }

  /** Plays the moves that are not the user's to find. */
  private playOn(): void {
    this.after(this.state.peek().outcome ? TAKE_BACK_MS : REPLY_MS, () => {
      const { line, ply } = this.state.value;
      if (this.isUsersTurn || ply >= line.length) return;
      this.update({ ply: ply + 1 });
      this.playOn();
    });
  }

  private after(ms: number, step: () => void): void {
    const timer = setTimeout(step, ms);
    this.interrupt().addEventListener("abort", () => clearTimeout(timer));
  }

  private update(change: Partial<State>): void {
    this.state.value = { ...this.state.value, ...change };
  }

  private report(change: Partial<State>): void {
    this.update(change);
    const { line, ply, marks, hinted, outcome } = this.state.value;
    this.options.onProgress?.({ line, ply, marks, hinted, outcome });
  }
}
