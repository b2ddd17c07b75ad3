// Finding an opening: the main ones, all of them by ECO volume, and the results of a search.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { lineText, playLine } from "../chess/game";
import { STANDARD } from "../chess/position";
import { t } from "../language/messages";
import { rich } from "../language/rich";
import { squaresOf } from "../ui/board";
import { Ground } from "../ui/ground";
import { familyOf, type Opening } from "./book";
import { book, builtIn, imported } from "./catalogue";
import { FEATURED } from "./main-lines";
import { Title } from "./name";

const PAGE_LENGTH = 40;
const VOLUMES = {
  A: t("flank-openings-dutch-and"),
  B: t("semi-open-games"),
  C: t("e4-e5-and-the"),
  D: t("d4-d5-and-the"),
  E: t("indian-defences"),
};

interface Choosing {
  onChoose: (opening: Opening) => void;
}

export function Directory({ onChoose }: Choosing): JSX.Element {
  const featured = FEATURED.flatMap((name) => builtIn.value.find((opening) => opening.name === name) ?? []);
  return (
    <div class="section stack">
      <h2>{t("main-openings")}</h2>
      <div class="cards">
        {featured.map((opening) => (
          <Card opening={opening} onChoose={onChoose} />
        ))}
      </div>
      <h2>{t("all-openings", { openings: t("count-openings", { count: book.value.openings.length }) })}</h2>
      <div>
        {Object.entries(VOLUMES).map(([letter, subject]) => (
          <Volume letter={letter} subject={subject} onChoose={onChoose} />
        ))}
      </div>
      <ShortList />
    </div>
  );
}

function Card({ opening, onChoose }: { opening: Opening } & Choosing): JSX.Element {
  const last = useMemo(() => playLine(STANDARD, opening.moves).at(-1), [opening]);
  const config = {
    fen: last?.fen,
    lastMove: last && squaresOf(last.uci),
    viewOnly: true,
    coordinates: false,
    drawable: { visible: false },
  };
  return (
    <button onClick={() => onChoose(opening)}>
      <Ground config={config} changes={[]} />
      {opening.name.split(": ").at(-1)}
    </button>
  );
}

/** Each family of a volume, by its shortest line. */
function Volume({ letter, subject, onChoose }: { letter: string; subject: string } & Choosing): JSX.Element {
  const [open, setOpen] = useState(false);
  const inVolume = open ? book.value.openings.filter(({ eco }) => eco.startsWith(letter)) : [];
  const families = new Map(inVolume.toReversed().map((opening) => [familyOf(opening), opening]));
  const listed = [...families.values()].sort((a, b) => a.eco.localeCompare(b.eco) || a.name.localeCompare(b.name));
  return (
    <details class="volume" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="eco">{letter}</span> {subject}
      </summary>
      <Entries openings={listed} onChoose={onChoose} />
    </details>
  );
}

function Entries({ openings, onChoose }: { openings: Opening[] } & Choosing): JSX.Element {
  return (
    <ul class="games entries">
      {openings.map((opening) => (
        <li>
          <button onClick={() => onChoose(opening)}>
            <span>
              <Title opening={opening} />
            </span>
            <small>{lineText(STANDARD, opening.moves)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Results({ query, onChoose }: { query: string } & Choosing): JSX.Element {
  const [length, setLength] = useState(PAGE_LENGTH);
  const found = book.value.search(query);
  return (
    <>
      <p class="section quiet" role="status">
        {found.length > 0 ? t("count-openings", { count: found.length }) : t("no-opening-has-that")}
      </p>
      <Entries openings={found.slice(0, length)} onChoose={onChoose} />
      <div class="section stack">
        {found.length > length && <button onClick={() => setLength(length + PAGE_LENGTH)}>{t("show-more")}</button>}
        <ShortList />
      </div>
    </>
  );
}

function ShortList(): JSX.Element | null {
  if (imported.value?.length !== 0) return null;
  return <p class="claim">{rich("this-hub-has-only", { command: <code>{"outpost-hub openings import"}</code> })}</p>;
}
