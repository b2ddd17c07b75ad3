// Many games as small boards, with a quick evaluation of each.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type Game, historyOf, mainLine, type Node } from "../chess/game";
import { positionOf, turnOf } from "../chess/position";
import { flip, formatScore } from "../chess/score";
import { engineOrBest, searchAnywhere } from "../engines/engines";
import { tagOf } from "../pgn/read";
import { titleOf } from "../pgn/title";
import { squaresOf } from "../ui/board";
import { Ground } from "../ui/ground";

const QUICK_NODES = 100_000;

export interface LiveBoard {
  game: Game;
  address: string;
  isEvaluated: boolean;
}

const lastNode = (game: Game): Node => mainLine(game).at(-1) ?? game.root;

export const resultOf = (game: Game): string => tagOf(game.tags, "Result").replace("*", "");

export function Overview({ boards }: { boards: LiveBoard[] }): JSX.Element {
  const isOpen = ({ game, isEvaluated }: LiveBoard): boolean =>
    isEvaluated && !resultOf(game) && !positionOf(lastNode(game).fen).isEnd();
  const scores = useScores(boards.filter(isOpen).map(({ game }) => game));
  return (
    <ul class="live-boards">
      {boards.map(({ game, address, isEvaluated }) => {
        const { fen, uci } = lastNode(game);
        return (
          <li key={address} data-fen={fen}>
            <a href={address}>
              <Ground
                config={{ fen, lastMove: uci ? squaresOf(uci) : undefined, viewOnly: true, coordinates: false }}
                changes={[fen]}
              />
              <span class="row">
                <span class="grow">{titleOf(game.tags)}</span>{" "}
                <strong>{resultOf(game) || (isEvaluated && scores[fen])}</strong>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

/** By FEN. One search runs at a time, however many boards there are. */
function useScores(games: Game[]): Record<string, string> {
  const [scores, setScores] = useState<Record<string, string>>({});
  const engine = engineOrBest("");
  const next = games.find((game) => !(lastNode(game).fen in scores));
  const fen = next && lastNode(next).fen;
  useEffect(() => {
    if (!next || !fen || !engine) return undefined;
    const ended = new AbortController();
    const shown = new Set(games.map((game) => lastNode(game).fen));
    const stillShown = Object.fromEntries(Object.entries(scores).filter(([scored]) => shown.has(scored)));
    const keep = (text: string): unknown => ended.signal.aborted || setScores({ ...stillShown, [fen]: text });
    searchAnywhere(engine, { ...historyOf(next), nodes: QUICK_NODES }, ended, () => undefined).then(
      ({ lines: [best] }) => keep(best ? formatScore(flip(turnOf(fen), best.score)) : ""),
      () => keep(""),
    );
    return () => ended.abort();
  }, [fen, engine?.id]);
  return scores;
}
