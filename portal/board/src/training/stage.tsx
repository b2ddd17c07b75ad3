// An attempt on the board: what is asked, how the last move did, and what can be done next.

import type { DrawShape } from "@lichess-org/chessground/draw";
import { opposite } from "chessops/util";
import { type ComponentChildren, h, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { mainLine, newGame } from "../chess/game";
import { localSan } from "../chess/language";
import { SIDE_NAMES } from "../chess/position";
import { t } from "../language/messages";
import { go } from "../route";
import { arrow, squaresOf } from "../ui/board";
import { Notice } from "../ui/controls";
import { Icon } from "../ui/icon";
import { useKeys } from "../ui/keys";
import { MoveInput } from "../ui/move-input";
import { MoveTree, Stepper } from "../ui/moves";
import { Stage } from "../ui/stage";
import { type Attempt, isFlawless } from "./attempt";

export interface Action {
  label: string;
  run: () => void;
}

interface Props {
  attempt: Attempt;
  /** Offered once the attempt has ended. */
  next?: Action;
  /** Shown first, in place of hint, solution and analysis. */
  scoreboard?: ComponentChildren;
  children?: ComponentChildren;
}

export function AttemptStage({ attempt, next, scoreboard, children }: Props): JSX.Element {
  const state = attempt.state.value;
  const { game, side } = attempt;
  const line = mainLine(game);
  const last = line.length - 1;
  const [flipped, setFlipped] = useState<Attempt>();
  // Looking back lasts until anything happens.
  const [browsing, setBrowsing] = useState({ ply: last, during: state });
  const ply = browsing.during === state ? browsing.ply : last;
  const show = (wanted: number): void => setBrowsing({ ply: Math.max(0, Math.min(wanted, last)), during: state });

  const node = line[ply] ?? game.root;
  const board = {
    node,
    chess960: game.chess960,
    orientation: flipped === attempt ? opposite(side) : side,
    player: ply === last && !state.outcome && !state.tried ? side : undefined,
    onMove: (uci: string) => void attempt.play(uci),
    shapes: ply === last ? shapesOf(attempt) : [],
  };
  return (
    <Stage
      board={board}
      below={<MoveInput {...board} />}
      controls={
        <Stepper
          step={(plies) => show(ply + plies)}
          flip={() => setFlipped(flipped === attempt ? undefined : attempt)}
        />
      }
    >
      {scoreboard}
      <div class="section stack">
        <Feedback attempt={attempt} />
        {!scoreboard && <Actions attempt={attempt} next={next} ply={ply} />}
      </div>
      {children && <div class="section stack ruled">{children}</div>}
      {last > 0 && <MoveTree root={game.root} current={node} onSelect={(chosen) => show(line.indexOf(chosen))} />}
    </Stage>
  );
}

function shapesOf({ pointer, state }: Attempt): DrawShape[] {
  const { tried, ruling, line, ply, outcome } = state.value;
  if (pointer)
    return [pointer.whole ? arrow(pointer.uci, "green") : { orig: squaresOf(pointer.uci)[0], brush: "green" }];
  const badge = (uci: string, text: string, fill: string): DrawShape[] => [
    { orig: squaresOf(uci)[1], label: { text, fill } },
  ];
  if (tried && ruling?.kind === "wrong") return badge(tried, "✗", "#d0392e");
  return outcome === "solved" ? badge(line[ply - 1] ?? "", "✓", "#2b8a5f") : [];
}

type Tone = "plain" | "good" | "bad";

function wordsFor({ state, task, side }: Attempt): [tone: Tone, title: string, remark: string] {
  const { outcome, ruling, tried, marks } = state.value;
  if (outcome === "solved") {
    const how = marks.includes("wrong") ? t("but-not-at-the") : t("with-a-hint");
    const flawless = task.showsMove === "always" ? t("next-time-it-is") : t("every-move-was-right");
    return ["good", t("solved"), isFlawless(state.value) ? (ruling?.remark ?? flawless) : how];
  }
  if (outcome) return ["bad", t("not-solved"), t("step-through-the-moves")];
  if (ruling?.kind === "right") return ["good", t("right"), ruling.remark ?? t("keep-going")];
  if (ruling) {
    const tone = ({ wrong: "bad", passes: "good", unjudged: "plain" } as const)[ruling.kind];
    return [tone, ruling.title, ruling.remark ?? t("try-again-label")];
  }
  return tried
    ? ["plain", t("checking-your-move"), task.goal]
    : ["plain", t("side-to-play", { side: SIDE_NAMES[side] }), task.goal];
}

function Feedback({ attempt }: { attempt: Attempt }): JSX.Element {
  const [tone, title, remark] = wordsFor(attempt);
  const { pointer } = attempt;
  return (
    <div class={`feedback ${tone}`} data-turn={attempt.isUsersTurn}>
      <span class="emblem cg-wrap">
        {tone === "plain" ? (
          h("piece", { class: `king ${attempt.side}` })
        ) : (
          <Icon name={tone === "good" ? "tick" : "close"} />
        )}
      </span>
      <div aria-live="polite">
        <h2>{title}</h2>
        <p class="quiet">
          {remark}{" "}
          {pointer &&
            (pointer.whole
              ? t("play-san", { san: localSan(pointer.san) })
              : t("move-the-piece-on", { uci: squaresOf(pointer.uci)[0] }))}
        </p>
      </div>
    </div>
  );
}

function Actions({ attempt, next, ply }: { attempt: Attempt; next?: Action; ply: number }): JSX.Element {
  const { outcome, line } = attempt.state.value;
  const analyse = (): void => {
    study.load(newGame(attempt.task, line), attempt.side);
    study.goToPly(ply);
    go("analyse");
  };
  const [hint, giveUp] = [() => attempt.hint(), () => attempt.giveUp()];
  useKeys(outcome ? { a: analyse, n: () => next?.run() } : { h: hint, s: giveUp });

  // Whoever types their moves is handed the button, and then the field again.
  const button = useRef<HTMLButtonElement>(null);
  const typing = useRef(false);
  useLayoutEffect(() => {
    const field = document.querySelector<HTMLElement>(".move-input input");
    if (outcome) typing.current = document.activeElement === field;
    if (typing.current) (outcome ? button.current : field)?.focus({ preventScroll: true });
  }, [attempt, outcome]);

  return outcome ? (
    <div class="row actions">
      {next && (
        <button key="next" ref={button} class="primary" onClick={next.run}>
          {next.label}
        </button>
      )}
      <button key="analyse" onClick={analyse}>
        {t("analyse")}
      </button>
    </div>
  ) : (
    <div class="row actions">
      <button key="hint" disabled={!attempt.isUsersTurn || attempt.pointer !== undefined} onClick={hint}>
        {t("hint")}
      </button>
      <button key="solution" onClick={giveUp}>
        {t("solution")}
      </button>
    </div>
  );
}

/** What stands in for something that is loading, or could not be. */
export function Waiting({ fault, retry }: { fault?: string; retry: () => void }): JSX.Element {
  if (!fault) return <p class="quiet">{t("loading")}</p>;
  return (
    <Notice tone="warn">
      {fault}{" "}
      <button class="link" onClick={retry}>
        {t("try-again")}
      </button>
    </Notice>
  );
}

export function Figures({ figures }: { figures: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
