// Runs a review on the hub, and finishes in the browser whatever the hub leaves undone.

import { batch, computed, signal } from "@preact/signals";

import * as study from "../analyse/study";
import { type Game, historyOf, mainLine } from "../chess/game";
import { positionOf, turnOf } from "../chess/position";
import { flip } from "../chess/score";
import { settings } from "../device/settings";
import { say } from "../device/toast";
import { keepInReserve } from "../engines/browser";
import { BROWSER, type Engine, engineOrBest, search } from "../engines/engines";
import type { Provenance } from "../engines/search";
import { causeOf } from "../words";
import { exchange, isForbidden, nextId, whenWithdrawn } from "../hub/connection";
import type { Review } from "../wire";
import { type Evaluation, isError, judge, LINE_PLIES } from "./judge";
import { forget, keep, type KeptReview, keptReview, keyOf, library } from "./library";

/** A review that has not finished. */
interface Run {
  key: string;
  engine: string;
  /** One for each position; empty until it is searched. */
  evaluations: Evaluation[];
  /** Why the browser has taken over. */
  takeover?: string;
  /** Once the hub has finished it. */
  provenance?: Provenance;
}

const run = signal<Run | undefined>(undefined);
let controller = new AbortController();

const shownKey = computed(() => keyOf(study.game.value));
/** Of the game on the board. */
export const running = computed(() => (run.value?.key === shownKey.value ? run.value : undefined));
export const shown = computed(() => running.value ?? library.value.find(({ key }) => key === shownKey.value));
export const report = computed(() => shown.value && judge(study.game.value, shown.value.evaluations));

export function cancelReview(): void {
  controller.abort();
  run.value = undefined;
}

/** Reviews the game on the board, in place of any review that is running. */
export async function startReview(): Promise<void> {
  cancelReview();
  const { signal } = (controller = new AbortController());
  const game = study.game.value;
  const engine = engineOrBest(settings.value.reviewEngine) ?? BROWSER;
  const job = new Job(game, engine, settings.value.reviewNodes, signal);
  try {
    const finished = await job.finish();
    const review = { ...keptReview(game, finished.engine, finished.evaluations), provenance: finished.provenance };
    whenWithdrawn(job.reviewId, () => withdraw(review));
    batch(() => {
      keep(review);
      run.value = undefined;
    });
  } catch (error) {
    if (signal.aborted) return;
    run.value = undefined;
    say(`The review failed. ${causeOf(error)}`);
  }
}

/** A later review of the same game stays. */
function withdraw({ key, madeAt, title }: KeptReview): void {
  if (!library.value.some((kept) => kept.key === key && kept.madeAt === madeAt)) return;
  forget(key);
  say(`The hub has withdrawn its review of ${title}: it no longer believes a node that searched it.`);
}

class Job {
  readonly reviewId = nextId();
  private state: Run;

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly nodes: number,
    private readonly signal: AbortSignal,
  ) {
    run.value = this.state = { key: keyOf(game), engine: engine.name, evaluations: mainLine(game).map(() => ({})) };
  }

  async finish(): Promise<Run> {
    if (this.engine !== BROWSER) {
      try {
        const review = await this.onHub();
        const provenance = { build: review.build ?? undefined, verification: review.verification };
        return { ...this.state, evaluations: evaluationsOf(review), provenance };
      } catch (error) {
        if (this.signal.aborted || isForbidden(error)) throw error;
        const shared = this.state.evaluations.some(({ score }) => score);
        this.update({
          takeover: causeOf(error),
          engine: shared ? `${this.engine.name} and ${BROWSER.name}` : BROWSER.name,
        });
      }
    }
    await this.inBrowser();
    return this.state;
  }

  private onHub(): Promise<Review> {
    keepInReserve();
    const { reviewId } = this;
    const request = {
      type: "review.run",
      reviewId,
      engine: this.engine.id,
      ...historyOf(this.game),
      nodes: this.nodes,
    } as const;
    return exchange<Review>(request, { type: "review.cancel", reviewId }, this.signal, (message) => {
      if (!("reviewId" in message) || message.reviewId !== reviewId) return undefined;
      if (message.type === "review.done") return message.review;
      if (message.type === "review.failed") return message.error;
      if (message.type === "review.progress") this.record(message.ply, { score: message.score });
      return undefined;
    });
  }

  private async inBrowser(): Promise<void> {
    for (const [ply, { score }] of this.state.evaluations.entries()) {
      if (!score) this.record(ply, await this.evaluate(ply));
    }
    // The hub's progress has scores alone, and an error needs its better line.
    for (const { ply, best } of judge(this.game, this.state.evaluations).verdicts.filter(isError)) {
      if (best.length === 0)
        this.record(ply - 1, { ...this.state.evaluations[ply - 1], pv: (await this.evaluate(ply - 1)).pv });
    }
  }

  private async evaluate(ply: number): Promise<Evaluation> {
    const { fen } = mainLine(this.game)[ply] ?? this.game.root;
    const position = positionOf(fen);
    if (!position.hasDests()) return { score: position.isCheck() ? { mate: 0 } : { cp: 0 } };
    const history = historyOf(this.game);
    const query = { ...history, moves: history.moves.slice(0, ply), nodes: this.nodes };
    const [line] = (await search(BROWSER, query, { signal: this.signal })).lines;
    return { score: line && flip(turnOf(fen), line.score), pv: line?.pv.slice(0, LINE_PLIES) };
  }

  private record(ply: number, evaluation: Evaluation): void {
    this.update({ evaluations: this.state.evaluations.with(ply, evaluation) });
  }

  private update(change: Partial<Run>): void {
    this.signal.throwIfAborted();
    run.value = this.state = { ...this.state, ...change };
  }
}

function evaluationsOf({ startScore, moves }: Review): Evaluation[] {
  return [startScore, ...moves.map((move) => move.score)].map((score, ply) => {
    const next = moves[ply];
    return { score: score ?? undefined, pv: next?.better?.uci ?? (next?.best ? [next.best] : undefined) };
  });
}
