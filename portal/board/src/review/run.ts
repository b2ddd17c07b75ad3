// Runs a review on the hub, and finishes in the browser whatever the hub leaves undone.

import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";

import * as study from "../analyse/study";
import { type Game, historyOf, keyOf, mainLine } from "../chess/game";
import { positionOf, turnOf } from "../chess/position";
import { flip } from "../chess/score";
import { newId } from "../device/records";
import { settings } from "../device/settings";
import { say } from "../device/toast";
import { keepInReserve } from "../engines/browser";
import { BROWSER, type Engine, engineOrBest, isLocal, search } from "../engines/engines";
import type { Provenance } from "../engines/search";
import { exchange, isForbidden, link, nextId, whenWithdrawn } from "../hub/connection";
import { t } from "../language/messages";
import { readFirstGame } from "../pgn/read";
import { route } from "../route";
import type { Review } from "../wire";
import { causeOf } from "../words";
import { type Evaluation, isError, judge, LINE_PLIES } from "./judge";
import { findingsOf, forget, keep, type KeptReview, keptReview, library, type Unfinished, unfinished } from "./library";

const MAX_RUNNING = 4;

/** A review that has not finished. */
interface Run {
  engine: string;
  /** One for each position; empty until it is searched. */
  evaluations: Evaluation[];
  /** Why the hub is searching none of its positions. */
  waiting?: string;
  /** Why the browser has taken over. */
  takeover?: string;
  /** Once the hub has finished it. */
  provenance?: Provenance;
}

/** This tab's, by their games' keys. */
const jobs = signal(new Map<string, Job>());

export const runOf = (key: string): Run | undefined => jobs.value.get(key)?.run.value;

const shownKey = computed(() => keyOf(study.game.value));
/** Of the game on the board. */
export const running = computed(() => runOf(shownKey.value));
export const shown = computed(() => running.value ?? library.value.find(({ key }) => key === shownKey.value));
export const report = computed(() => shown.value && judge(study.game.value, shown.value.evaluations));

function end(key: string): void {
  jobs.value.get(key)?.controller.abort();
  jobs.value = new Map([...jobs.value].filter(([other]) => other !== key));
  for (const { id, value } of unfinished.all.value) if (value.key === key) unfinished.remove(id);
}

export const cancelReview = (): void => end(shownKey.value);

/** Reviews the game on the board. Reviews of other games run on. */
export async function startReview(): Promise<void> {
  const { key, title, pgn } = keptReview(study.game.value, "", []);
  if (jobs.value.has(key)) return;
  if (jobs.value.size >= MAX_RUNNING) return say(t("limit-reviews-are-running", { limit: MAX_RUNNING }));
  await carryOut({ key, title, pgn, engine: settings.value.reviewEngine, nodes: settings.value.reviewNodes });
}

async function carryOut(asked: Unfinished): Promise<void> {
  const { key, title } = asked;
  const controller = new AbortController();
  try {
    const game = readFirstGame(asked.pgn);
    const job = new Job(game, engineOrBest(asked.engine) ?? BROWSER, asked.nodes, controller);
    batch(() => {
      end(key);
      jobs.value = new Map(jobs.value).set(key, job);
      unfinished.put(newId(), asked);
    });
    const { engine, evaluations, provenance } = await job.finish();
    const kept = { ...keptReview(game, engine, evaluations), title, provenance };
    whenWithdrawn(job.reviewId, () => withdraw(kept));
    batch(() => {
      keep(kept);
      end(key);
    });
    if (key !== shownKey.value || route.value.view !== "review") say(t("the-review-of-title", { title }));
  } catch (error) {
    if (controller.signal.aborted) return;
    end(key);
    say(t("the-review-of-title-failed", { title, error: causeOf(error) }));
  }
}

/** Starts again the reviews that a reload or a closed tab cut short, once the engines are known. */
export function resumeReviews(): void {
  let resumed = false;
  effect(() => {
    if (resumed || link.value === "connecting") return;
    resumed = true;
    untracked(() => {
      const dropped = unfinished.all.value.filter(({ id }) => !unfinished.latest(id)?.tab);
      for (const { value } of dropped.slice(0, MAX_RUNNING)) {
        say(t("the-review-of-title-was", { title: value.title }));
        void carryOut(value);
      }
    });
  });
}

/** A later review of the same game stays. */
function withdraw({ key, madeAt, title }: KeptReview): void {
  if (!library.value.some((kept) => kept.key === key && kept.madeAt === madeAt)) return;
  forget(key);
  say(t("the-hub-has-withdrawn-its", { title }));
}

class Job {
  readonly reviewId = nextId();
  readonly run: Signal<Run>;
  private readonly signal: AbortSignal;

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly nodes: number,
    readonly controller: AbortController,
  ) {
    this.signal = controller.signal;
    this.run = signal({ engine: engine.name, evaluations: mainLine(game).map(() => ({})) });
  }

  private get state(): Run {
    return this.run.peek();
  }

  async finish(): Promise<Run> {
    if (!isLocal(this.engine)) {
      try {
        return { ...this.state, ...findingsOf(await this.onHub()) };
      } catch (error) {
        if (this.signal.aborted || isForbidden(error)) throw error;
        const shared = this.state.evaluations.some(({ score }) => score);
        this.update({
          waiting: undefined,
          takeover: causeOf(error),
          engine: shared ? t("first-and-second", { first: this.engine.name, second: BROWSER.name }) : BROWSER.name,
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
      if (message.type === "review.waiting") this.update({ waiting: message.cause });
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
    const [line] = (await search(isLocal(this.engine) ? this.engine : BROWSER, query, { signal: this.signal })).lines;
    return { score: line && flip(turnOf(fen), line.score), pv: line?.pv.slice(0, LINE_PLIES) };
  }

  private record(ply: number, evaluation: Evaluation): void {
    this.update({ evaluations: this.state.evaluations.with(ply, evaluation), waiting: undefined });
  }

  private update(change: Partial<Run>): void {
    this.signal.throwIfAborted();
    this.run.value = { ...this.state, ...change };
  }
}
