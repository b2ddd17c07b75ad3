// A tree as it grows: one position's moves, and the ways to steer it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { lineText, mainLine, newGame } from "../chess/game";
import { localSan } from "../chess/language";
import { turnOf } from "../chess/position";
import { flip, formatScore } from "../chess/score";
import { t } from "../language/messages";
import { changeFields } from "../library/address";
import { call } from "../library/api";
import { Card, Fault, Pending } from "../library/parts";
import { isActive } from "../library/progress";
import { useAction } from "../library/use-action";
import { usePolled } from "../library/use-polled";
import { fieldOf } from "../route";
import { Board } from "../ui/board";
import type { Job, Steering, TreeMove, TreeOptions } from "../wire";
import { showLine } from "./show-line";

/** The hub's limit. */
export const MAX_POSITIONS = 20_000;
const SHOWN_PLIES = 7;

interface Props {
  job: Job;
  tree: TreeOptions;
  onChange: () => void;
}

export function TreeCard({ job, tree, onChange }: Props): JSX.Element {
  const { busy, fault, run } = useAction();
  const nodes = mainLine(newGame(tree, [...tree.moves, ...fieldOf("line").split("-")]));
  const line = nodes.slice(tree.moves.length + 1).map(({ uci }) => uci);
  const node = nodes.at(-1) ?? newGame(tree).root;
  const root = { fen: nodes[tree.moves.length]?.fen ?? tree.fen, chess960: tree.chess960 };
  const [orientation] = useState(turnOf(root.fen));
  const show = (moves: string[]): void => changeFields({ line: moves.join("-") });
  const steer = (body: Steering): void =>
    run(() => call(["jobs", job.id, "tree"], { method: "PUT", body }).finally(onChange));
  const canSteer = job.own && job.state !== "cancelled";
  const larger = Math.min(2 * tree.positions, MAX_POSITIONS);

  const wishes = (moves: string[], name: string): JSX.Element[] =>
    (["more", "none"] as const).map((wish) => {
      const isSet = tree[wish].some((other) => other.join() === moves.join());
      return (
        <button
          class="small"
          aria-label={wish === "more" ? t("more-of-name", { name }) : t("none-of-name", { name })}
          aria-pressed={isSet}
          disabled={busy}
          onClick={() => steer({ [isSet ? "normal" : wish]: moves })}
        >
          {wish === "more" ? t("more") : t("none-of-it")}
        </button>
      );
    });
  return (
    <Card title={lineText(root, line) || t("at-the-root")}>
      <div class="tree">
        <Board
          {...{ node, orientation, chess960: tree.chess960, player: turnOf(node.fen) }}
          onMove={(uci) => show([...line, uci])}
        />
        <div class="stack">
          <Moves
            key={`${job.state} ${line.join()}`}
            {...{ job, line, fen: node.fen, show }}
            wishes={canSteer ? wishes : () => []}
          />
          <div class="row wrap">
            <button disabled={line.length === 0} onClick={() => show(line.slice(0, -1))} data-repeats>
              {t("back")}
            </button>
            <button onClick={() => showLine(tree, [...tree.moves, ...line], orientation)}>{t("analyse")}</button>
            {canSteer && line.length > 0 && wishes(line, t("this-line"))}
            {canSteer && job.state === "done" && larger > tree.positions && (
              <button class="primary" disabled={busy} onClick={() => steer({ positions: larger })}>
                {t("add-positions", { positions: t("count-positions", { count: larger - tree.positions }) })}
              </button>
            )}
          </div>
          <Fault text={fault} />
        </div>
      </div>
    </Card>
  );
}

interface MovesProps {
  job: Job;
  line: string[];
  fen: string;
  show: (line: string[]) => void;
  wishes: (line: string[], name: string) => JSX.Element[];
}

function Moves({ job, line, fen, show, wishes }: MovesProps): JSX.Element {
  const { value, fault, refresh } = usePolled(
    () => call<TreeMove[]>(["jobs", job.id, "tree"], { query: { play: line.join() } }),
    () => isActive(job),
  );
  if (!value) return <Pending fault={fault} retry={refresh} />;
  if (value.length === 0) return <p class="quiet">{t("the-tree-has-not")}</p>;
  return (
    <ul class="listed lines" aria-label={t("moves-of-the-tree")}>
      {value.map(({ uci, san, score, pv, positions }) => (
        <li key={uci}>
          <span class="outcome">{formatScore(flip(turnOf(fen), score))}</span>
          <div class="grow">
            <button class="link" onClick={() => show([...line, uci])}>
              {lineText({ fen, chess960: job.tree?.chess960 ?? false }, pv.slice(0, SHOWN_PLIES))}
            </button>
            <p class="quiet">{t("count-positions", { count: positions })}</p>
          </div>
          {wishes([...line, uci], localSan(san))}
        </li>
      ))}
    </ul>
  );
}
