// The read-only board that other sites frame: `/embed#link=KEY`.

import { signal } from "@preact/signals";
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import { type JSX, render } from "preact";
import { useMemo, useState } from "preact/hooks";

import { continuation, type Game, lineText, mainPath, nodeAt, type Path, pathTo } from "../chess/game";
import { configure } from "../device/settings";
import { ask } from "../hub/api";
import { t } from "../language/messages";
import { readFirstGame } from "../pgn/read";
import { detailsOf, titleOf } from "../pgn/title";
import { EvaluationGraph } from "../review/graphs";
import { evaluationsOf, isError, judge, type Verdict } from "../review/judge";
import { shapesFor } from "../review/shapes";
import { Explanation, KeyMoments, Summary, VerdictPhrase } from "../review/summary";
import { Board } from "../ui/board";
import { Notice } from "../ui/controls";
import { MoveTree, Stepper } from "../ui/moves";
import { useLoaded } from "../ui/use-loaded";
import type { Linked, Review } from "../wire";
import { checkedKey } from "./key";

const BETTER_PLIES = 5;

const keyInAddress = (): string => new URLSearchParams(location.hash.slice(1)).get("link") ?? "";
const link = signal(keyInAddress());

async function load(key: string): Promise<{ game: Game; review: Review | null }> {
  const linked = await ask<Linked>(`/api/v1/links/${checkedKey(key)}`);
  if (!("game" in linked)) throw new Error(t("this-link-leads-to"));
  return { game: readFirstGame(linked.game.pgn), review: linked.game.review };
}

function Embed(): JSX.Element {
  const { value, fault, loading } = useLoaded(link.value, () => load(link.value));
  if (value && !loading) return <Replay {...value} />;
  return (
    <main class="section stack">
      <h1 class="unseen">{t("a-shared-game")}</h1>
      {fault ? <Notice tone="bad">{fault}</Notice> : <p class="quiet">{t("loading-the-game")}</p>}
    </main>
  );
}

function Replay({ game, review }: { game: Game; review: Review | null }): JSX.Element {
  const [path, setPath] = useState<Path>([]);
  const [orientation, setOrientation] = useState<Color>("white");
  const report = useMemo(() => review && judge(game, evaluationsOf(review)), [game, review]);
  const [main, node] = [mainPath(game), nodeAt(game.root, path)];
  const ply = path.every((uci, index) => uci === main[index]) ? path.length : -1;
  const verdict = report?.verdicts[ply - 1];
  const cursor = { game, ply, onPly: (to: number) => setPath(main.slice(0, to)) };
  const step = (plies: number): void =>
    setPath((from) => {
      const line = [...from, ...continuation(nodeAt(game.root, from)).map(({ uci }) => uci)];
      return line.slice(0, Math.max(from.length + plies, 0));
    });
  return (
    <main class="embed">
      <div class="bar above">
        <h1 class="title">
          <strong>{titleOf(game.tags)}</strong> {detailsOf(game.tags)}
        </h1>
        <a href={`/#link=${link.value}`} target="_blank" rel="noreferrer">
          {t("open-in-outpost")}
        </a>
      </div>
      <Board node={node} chess960={game.chess960} orientation={orientation} shapes={shapesFor(verdict)} />
      <div class="controls">
        <Stepper step={step} flip={() => setOrientation(opposite)} />
      </div>
      <div class="panel">
        {report && (
          <>
            <Summary game={game} report={report} />
            <EvaluationGraph report={report} cursor={cursor} />
            <KeyMoments report={report} cursor={cursor} />
            <div class="section verdict">{verdict && <Comment verdict={verdict} chess960={game.chess960} />}</div>
          </>
        )}
        <MoveTree
          root={game.root}
          current={node}
          verdicts={report?.verdicts}
          onSelect={(chosen) => setPath(pathTo(game.root, chosen) ?? [])}
        />
      </div>
    </main>
  );
}

function Comment({ verdict, chess960 }: { verdict: Verdict; chess960: boolean }): JSX.Element {
  const better = isError(verdict) ? verdict.best.slice(0, BETTER_PLIES).map(({ uci }) => uci) : [];
  return (
    <>
      <VerdictPhrase verdict={verdict} />
      <Explanation verdict={verdict} />
      {better.length > 0 && (
        <p class="quiet">{t("better-better", { better: lineText({ fen: verdict.before.fen, chess960 }, better) })}</p>
      )}
    </>
  );
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
function followTheme(): void {
  document.documentElement.dataset.theme = prefersDark.matches ? "dark" : "light";
}

configure({ sound: false });
followTheme();
prefersDark.addEventListener("change", followTheme);
addEventListener("hashchange", () => (link.value = keyInAddress()));
render(<Embed />, document.body.appendChild(document.createElement("div")));
