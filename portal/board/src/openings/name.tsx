// The name of the opening on the board.

import type { JSX } from "preact";

import { childOf, type Game, type Node, type Path } from "../chess/game";
import { STANDARD } from "../chess/position";
import { t } from "../language/messages";
import { pageOf } from "../route";
import type { Opening } from "./book";
import { book, useHubList } from "./catalogue";

/** No named line is longer, though a transposition may take a few moves more than its line. */
const MAX_PLIES = 80;

export const explorePage = (moves: Path): ReturnType<typeof pageOf> =>
  pageOf("openings", "explore", { moves: moves.join("-") });

export const Title = ({ opening }: { opening: Opening }): JSX.Element => (
  <>
    <span class="eco">{opening.eco}</span> {opening.name}
  </>
);

/** The row is there from the first move, named or not, so that the moves below do not jump. */
export function OpeningName({ game, path }: { game: Game; path: Path }): JSX.Element | null {
  const hasMoves = game.root.children.length > 0;
  useHubList(hasMoves);
  if (!hasMoves || game.chess960) return null;
  const line: Node[] = [game.root];
  for (const uci of path.slice(0, MAX_PLIES)) line.push(childOf(line.at(-1) ?? game.root, uci) ?? game.root);
  const opening = book.value.nameOf(line);
  if (!opening && game.root.fen !== STANDARD.fen) return null;
  return (
    <p class="opening-name" title={opening?.name}>
      {opening ? (
        <a href={`#${explorePage(opening.moves)}`}>
          <Title opening={opening} />
        </a>
      ) : path.length === 0 ? (
        t("starting-position")
      ) : (
        t("no-named-opening")
      )}
    </p>
  );
}
