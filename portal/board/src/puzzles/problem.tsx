// Solves a composed problem on the hub, and shows the whole solution.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { EditorDialog } from "../bring/editor";
import { toFen } from "../chess/epd";
import {
  continuation,
  type Game,
  lineText,
  newGame,
  type Node,
  nodeAt,
  type Path,
  pathTo,
  playLine,
} from "../chess/game";
import { readFen, STANDARD, type Start } from "../chess/position";
import { isSeated, RESTING } from "../friend/room";
import { ask } from "../hub/api";
import { t } from "../language/messages";
import { fieldOf, go, pageOf } from "../route";
import { Waiting } from "../training/stage";
import { Form, Notice, TextField } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { MoveTree, Stepper } from "../ui/moves";
import { Stage } from "../ui/stage";
import { useLoaded } from "../ui/use-loaded";
import { causeOf, sentence } from "../words";
import type { Branch, Composition, Solution } from "./wire";

const MAX_LISTED = 12;
const EXAMPLES: Record<string, Composition> = {
  [t("example-mate")]: { fen: "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", stipulation: "#2" },
  [t("helpmate")]: { fen: "7k/8/8/4K3/8/8/8/R7 b - - 0 1", stipulation: "h#2" },
  [t("underpromotion")]: { fen: "8/5P1k/5K2/8/8/8/8/8 w - - 0 1", stipulation: "#2" },
};

const addressOf = (problem: Composition): ReturnType<typeof pageOf> => pageOf("puzzles", "solver", problem);

/** Or why it cannot be put on a board. */
function startOf(fen: string): Start | string {
  try {
    return fen ? readFen(fen, false, { composed: true }) : STANDARD;
  } catch (error) {
    return causeOf(error);
  }
}

function gameOf(start: Start, tree: readonly Branch[]): Game {
  const grown = (node: Node, branches: readonly Branch[]): Node => ({
    ...node,
    children: branches.flatMap(({ uci, next }) =>
      playLine({ ...start, fen: node.fen }, [uci]).map((child) => grown(child, next)),
    ),
  });
  const game = newGame(start);
  return { ...game, root: grown(game.root, tree) };
}

async function solve(problem: Composition): Promise<Solution | undefined> {
  if (!problem.fen) return undefined;
  if (isSeated.value) throw new Error(RESTING);
  return ask<Solution>("/api/puzzles/solve", { ...problem, fen: toFen(problem.fen) });
}

export function ProblemPage(): JSX.Element {
  const asked = { fen: fieldOf("fen"), stipulation: fieldOf("stipulation") || "#2" };
  const [draft, setDraft] = useState(asked);
  useEffect(() => setDraft(asked), [addressOf(asked)]);
  const { value, fault, loading, reload } = useLoaded(addressOf(asked), () => solve(asked));
  // A verdict is shown only beside the problem that it is about.
  const isAsked = asked.fen !== "" && addressOf(draft) === addressOf(asked);
  const solution = isAsked && !loading ? value : undefined;

  const fen = solution?.fen ?? draft.fen;
  const start = useMemo(() => startOf(fen), [fen]);
  const isShown = typeof start !== "string";
  const game = useMemo(() => (isShown ? gameOf(start, solution?.tree ?? []) : newGame(STANDARD)), [start, solution]);
  const [place, setPlace] = useState<{ game?: Game; path: Path }>({ path: [] });
  const [flipped, setFlipped] = useState(false);
  const path = place.game === game ? place.path : [];
  const node = nodeAt(game.root, path);
  const goTo = (to: Path): void => setPlace({ game, path: to });
  const step = (plies: number): void =>
    goTo([...path, ...continuation(node).map(({ uci }) => uci)].slice(0, Math.max(path.length + plies, 0)));

  const setUp = (): void =>
    openDialog(
      <EditorDialog composed from={fen || STANDARD.fen} onUse={(chosen) => setDraft({ ...draft, fen: chosen.fen })} />,
    );
  return (
    <Stage
      board={{ node, chess960: game.chess960, orientation: flipped ? "black" : "white", isEmpty: !isShown }}
      controls={<Stepper step={step} flip={() => setFlipped(!flipped)} />}
    >
      <Form layout="section stack" onSubmit={() => (isAsked ? reload() : go(addressOf(draft)))}>
        <h2>{t("solve-a-problem")}</h2>
        <div class="row fields">
          <TextField
            label={t("position-fen")}
            value={draft.fen}
            required
            maxLength={1000}
            onInput={(fen) => setDraft({ ...draft, fen })}
          />
          <button type="button" onClick={setUp}>
            {t("set-up")}
          </button>
        </div>
        <div class="row fields">
          <TextField
            label={t("stipulation")}
            value={draft.stipulation}
            required
            maxLength={16}
            onInput={(stipulation) => setDraft({ ...draft, stipulation })}
          />
          <button class="primary">{t("solve")}</button>
        </div>
      </Form>
      <div class="section stack ruled" aria-live="polite">
        {!isShown && !(isAsked && fault) && <Notice tone="warn">{t("the-board-cannot-show", { start })}</Notice>}
        {!isAsked && <Guide />}
        {isAsked && loading && <p class="quiet">{t("solving")}</p>}
        {isAsked && fault && <Waiting fault={fault} retry={reload} />}
        {solution && <Verdict solution={solution} game={game} onChoose={goTo} />}
      </div>
      {game.root.children.length > 0 && (
        <MoveTree root={game.root} current={node} onSelect={(chosen) => goTo(pathTo(game.root, chosen) ?? [])} />
      )}
    </Stage>
  );
}

const STIPULATIONS = {
  "#3": t("mate-in-3-against"),
  "h#2": t("helpmate-both-sides-work"),
  "s#2": t("selfmate-force-the-other"),
  "=3 h=2": t("the-same-ending-in"),
};

function Guide(): JSX.Element {
  return (
    <>
      <dl class="keys">
        {Object.entries(STIPULATIONS).map(([signs, meaning]) => (
          <>
            <dt>
              {signs.split(" ").map((sign) => (
                <kbd>{sign}</kbd>
              ))}
            </dt>
            <dd class="quiet">{meaning}</dd>
          </>
        ))}
      </dl>
      <p class="row wrap chips">
        <span>{t("examples")}</span>
        {Object.entries(EXAMPLES).map(([name, problem]) => (
          <a href={`#${addressOf(problem)}`}>{name}</a>
        ))}
      </p>
      {HAS_WEBASSEMBLY && <a href="/solvers">{t("solvers-for-sudoku-mazes")}</a>}
    </>
  );
}

/** Only a search that has tried everything may say how many solutions there are. */
function headline({ verdict, solutions, complete }: Solution): string {
  if (verdict === "refuted") return t("proved-there-is-no");
  if (verdict === "undecided") return t("undecided-within-the-hubs");
  if (!complete) return t("solved-with-at-least", { solutions: t("count-solutions", { count: solutions.length }) });
  return solutions.length === 1
    ? t("proved-one-solution")
    : t("proved-solutions", { solutions: t("count-solutions", { count: solutions.length }) });
}

interface VerdictProps {
  solution: Solution;
  game: Game;
  onChoose: (path: Path) => void;
}

function Verdict({ solution, game, onChoose }: VerdictProps): JSX.Element {
  const { solutions, warnings, verdict, nodes } = solution;
  const start = { fen: game.root.fen, chess960: game.chess960 };
  return (
    <>
      <h3>{headline(solution)}</h3>
      {warnings.map(({ message }) => (
        <Notice tone="warn">{sentence(message)}</Notice>
      ))}
      {solutions.length > 0 && (
        <div class="row wrap">
          {solutions.slice(0, MAX_LISTED).map((line) => (
            <button class="small" onClick={() => onChoose(pathTo(game.root, nodeAt(game.root, line.split(" "))) ?? [])}>
              {lineText(start, line.split(" "))}
            </button>
          ))}
          {solutions.length > MAX_LISTED && (
            <span class="quiet">{t("and-solutions-more", { solutions: solutions.length - MAX_LISTED })}</span>
          )}
        </div>
      )}
      <p class="claim">
        {t("positions-searched-label", { positions: t("count-positions", { count: nodes }) })}
        {verdict === "undecided" && ` ${t("on-your-own-machine")}`}
      </p>
    </>
  );
}
