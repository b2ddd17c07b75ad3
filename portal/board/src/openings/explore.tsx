// Moving through the book: the opening's name, where it goes on, and the ways to study it.

import { type Color, COLORS } from "chessops/types";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { lineText, mainLine, mainPath, newGame, type Path } from "../chess/game";
import { localSan } from "../chess/language";
import { moveNumber, SIDE_NAMES, STANDARD, turnOf } from "../chess/position";
import { t } from "../language/messages";
import { openingTag, useTags } from "../puzzles/tags";
import { fieldOf, go, goInPlace, pageOf } from "../route";
import { arrow } from "../ui/board";
import { Notice } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { MoveInput } from "../ui/move-input";
import { Stepper } from "../ui/moves";
import { Stage } from "../ui/stage";
import { familyOf, type Opening } from "./book";
import { Directory, Results } from "./browse";
import { book } from "./catalogue";
import { drillOpening } from "./drills";
import { explorePage, Title } from "./name";

/** Keeps the address short; every named line ends long before. */
const MAX_PLIES = 80;

export function ExplorePage(): JSX.Element {
  const game = newGame(STANDARD, fieldOf("moves").split("-", MAX_PLIES));
  const [line, path] = [mainLine(game), mainPath(game)];
  const node = line.at(-1) ?? game.root;
  const [query, setQuery] = useState("");
  const [flipped, setFlipped] = useState(false);
  const [pointed, setPointed] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => field.current?.focus() });
  const continuations = useMemo(() => book.value.continuations(node.fen), [book.value, node.fen]);

  // Forward retraces the moves that were stepped back over, and then follows the main line.
  const furthest = useRef<Path>([]);
  if (!path.every((uci, ply) => uci === furthest.current[ply])) furthest.current = path;
  const show = (moves: Path): void => {
    setQuery("");
    setPointed(undefined);
    goInPlace(explorePage(moves));
  };
  const step = (plies: number): void => {
    const onward = continuations.slice(0, 1).map((next) => next.node.uci);
    const ahead = furthest.current.length > path.length ? furthest.current : [...path, ...onward];
    show(ahead.slice(0, Math.max(path.length + plies, 0)));
  };
  const choose = ({ moves }: Opening): void => {
    setQuery("");
    go(explorePage(moves));
    scrollTo(0, 0);
  };

  const board = {
    node,
    chess960: false,
    orientation: flipped ? ("black" as const) : ("white" as const),
    player: turnOf(node.fen),
    onMove: (uci: string) => show([...path, uci]),
    shapes: continuations.flatMap((next) => (next.node.uci === pointed ? arrow(pointed, "paleBlue") : [])),
  };
  const press = (event: KeyboardEvent): void => {
    const first = event.key === "Enter" && book.value.search(query)[0];
    if (first) choose(first);
    if (first || event.key === "Escape") field.current?.blur();
  };
  return (
    <Stage
      board={board}
      below={<MoveInput {...board} />}
      controls={<Stepper step={step} flip={() => setFlipped(!flipped)} />}
    >
      <div class="section search">
        <input
          ref={field}
          aria-label={t("search-the-openings")}
          placeholder={t("search-by-name-or")}
          value={query}
          maxLength={100}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={press}
        />
      </div>
      {query.trim() ? (
        <Results key={query} query={query} onChoose={choose} />
      ) : path.length === 0 ? (
        <Directory onChoose={choose} />
      ) : (
        <>
          <Heading key={path.join()} opening={book.value.nameOf(line)} path={path} side={board.orientation} />
          <ul
            class="games entries"
            aria-label={t("continuations")}
            data-repeats
            onPointerLeave={() => setPointed(undefined)}
          >
            {continuations.map(({ node: { uci, san }, opening, lines }) => (
              <li>
                <button class="continuation" onClick={() => board.onMove(uci)} onPointerEnter={() => setPointed(uci)}>
                  <strong>{moveNumber(node.fen) + localSan(san)}</strong>
                  <span>{opening?.name}</span>
                  <small>{lines > 0 ? t("count-lines", { count: lines }) : t("transposes")}</small>
                </button>
              </li>
            ))}
          </ul>
          {continuations.length === 0 && <p class="empty">{t("the-book-ends-here")}</p>}
        </>
      )}
    </Stage>
  );
}

function Heading({ opening, path, side }: { opening?: Opening; path: Path; side: "white" | "black" }): JSX.Element {
  const { openings: filed } = useTags();
  const tags = opening ? [opening.name, familyOf(opening)].map(openingTag) : [];
  const [puzzles] = tags.flatMap((tag) => filed.filter(({ name }) => name === tag));
  /** The side whose lines are being checked. Leaving the position gives that up. */
  const [drilling, setDrilling] = useState<Color>();
  useEffect(() => {
    if (!drilling || !opening) return undefined;
    const controller = new AbortController();
    void drillOpening(opening, path, drilling, controller.signal).then(() => setDrilling(undefined));
    return () => controller.abort();
  }, [drilling]);
  const analyse = (): void => {
    study.load(newGame(STANDARD, path), side);
    study.goToPly(path.length);
    go("analyse");
  };
  return (
    <div class="section stack">
      <div aria-live="polite">
        <h2>{opening ? <Title opening={opening} /> : t("no-named-opening")}</h2>
        <p class="quiet">{lineText(STANDARD, path)}</p>
      </div>
      <div class="row actions">
        {opening &&
          COLORS.map((color) => (
            <button class="primary" disabled={drilling !== undefined} onClick={() => setDrilling(color)}>
              {t("drill-as-color", { color: SIDE_NAMES[color] })}
            </button>
          ))}
        <button onClick={analyse}>{t("analyse")}</button>
      </div>
      {drilling && <Notice>{t("stockfish-is-checking-the")}</Notice>}
      {puzzles && (
        <a href={`#${pageOf("puzzles", "rated", { opening: puzzles.name })}`}>
          {t("puzzles-from-this-opening", { puzzles: t("count-puzzles", { count: puzzles.count }) })}
        </a>
      )}
    </div>
  );
}
