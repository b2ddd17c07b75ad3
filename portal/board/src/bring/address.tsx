// Brings in the position or game that the address holds: `#fen=` or `#pgn=`.

import { effect, untracked } from "@preact/signals";

import * as study from "../analyse/study";
import { newGame } from "../chess/game";
import { readFen, turnOf } from "../chess/position";
import { t } from "../language/messages";
import { goInPlace, route } from "../route";
import { openDialog } from "../ui/dialog";
import { bring, explained, ImportDialog } from "./import";

const MAX_PGN_CHARACTERS = 100_000;

export function followAddresses(): void {
  effect(() => {
    const { view, fields } = route.value;
    // Other views have fields of these names too.
    if (view === "analyse" && (fields.has("fen") || fields.has("pgn"))) untracked(() => open(fields));
  });
}

function open(fields: URLSearchParams): void {
  // Where no space is written %20, a + is a space, as in a form. Otherwise it is a check.
  const given = location.hash.includes("%20") ? fields : new URLSearchParams(location.hash.slice(1));
  // A reload must not take the place of what the user has played since.
  goInPlace("analyse");
  try {
    const pgn = given.get("pgn");
    if (pgn === null) showPosition(given.get("fen") ?? "");
    else if (pgn.length <= MAX_PGN_CHARACTERS) bring(pgn);
    else throw new Error(t("it-may-hold-limit", { limit: MAX_PGN_CHARACTERS }));
  } catch (error) {
    openDialog(<ImportDialog key={Date.now()} fault={t("the-address-cannot-be", { error: explained(error) })} />);
  }
}

/** Lichess writes a FEN's spaces as `_`. */
function showPosition(fen: string): void {
  const start = readFen(fen.replaceAll("_", " "));
  study.load(newGame(start), turnOf(start.fen));
}
