// Turns a report's positions into puzzles of this device.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { say } from "../../device/toast";
import { t } from "../../language/messages";
import { readFirstGame } from "../../pgn/read";
import { titleOf } from "../../pgn/title";
import { addMistakes, type Mistake, puzzleFrom } from "../../puzzles/mining";
import { evaluationsOf, judge } from "../../review/judge";
import { go } from "../../route";
import type { LibraryGame, TrainingPosition } from "../../wire";
import { call } from "../api";
import { Fault } from "../parts";
import { useAction } from "../use-action";

/** From the whole game, so that it is the same puzzle as the game's own review would give. */
async function puzzlesOf({ game: id, ply }: TrainingPosition, signal: AbortSignal): Promise<Mistake[]> {
  const { pgn, review } = await call<LibraryGame>(["games", id]);
  signal.throwIfAborted();
  const game = readFirstGame(pgn);
  const error = review && judge(game, evaluationsOf(review)).verdicts[ply - 1];
  return error ? puzzleFrom(game, titleOf(game.tags), error, signal) : [];
}

export function Train({ positions }: { positions: TrainingPosition[] }): JSX.Element {
  const [done, setDone] = useState(0);
  const { busy, fault, run } = useAction();
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);

  const train = async (): Promise<void> => {
    let made = 0;
    for (const [index, position] of positions.entries()) {
      setDone(index);
      const puzzles = await puzzlesOf(position, leaving.signal);
      addMistakes(puzzles);
      made += puzzles.length;
    }
    if (made === 0) return say(t("no-position-makes-a"));
    const rest = made < positions.length ? ` ${t("in-the-others-several")}` : "";
    say(
      t("puzzles-from-positions", {
        puzzles: t("count-puzzles", { count: made }),
        positions: t("count-positions", { count: positions.length }),
      }) + rest,
    );
    go("puzzles=mistakes");
  };
  return (
    <div class="stack unprinted">
      <div class="row">
        <button class="primary" disabled={busy} onClick={() => run(train)}>
          {busy ? t("checking-done-of-count", { done: done + 1, count: positions.length }) : t("train-these-positions")}
        </button>
      </div>
      <Fault text={fault} />
    </div>
  );
}
