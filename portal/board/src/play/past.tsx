// The games that were played on this device, here and against friends.

import type { Color } from "chessops/types";
import type { JSX } from "preact";

import * as study from "../analyse/study";
import type { Ending } from "../chess/ending";
import type { Game } from "../chess/game";
import type { Entry, Records } from "../device/records";
import { say } from "../device/toast";
import { friendGames, gameOfRecord } from "../friend/records";
import { t } from "../language/messages";
import { go } from "../route";
import { KeptItem } from "../ui/kept-item";
import { dateOf } from "../words";
import { gameOf, isLegal, nameOf } from "./match";
import { matches, showMatch } from "./table";

interface Played {
  side: Color;
  moves: unknown[];
  ending?: Ending;
}

interface Row {
  savedAt: number;
  item: JSX.Element;
}

function row<T extends Played>(records: Records<T>, entry: Entry<T>, title: string, onOpen: () => void): Row {
  const { id, savedAt, value } = entry;
  const item = (
    <KeptItem
      key={id}
      name={t("the-game-of-title", { title })}
      title={title}
      details={[
        value.ending?.text ?? t("unfinished"),
        t("count-moves", { count: Math.ceil(value.moves.length / 2) }),
        dateOf(savedAt),
      ]}
      onOpen={onOpen}
      onDelete={value.ending || !entry.tab ? () => records.remove(id) : undefined}
      onRestore={() => records.merge([entry])}
    />
  );
  return { savedAt, item };
}

function analyse(game: Game, side: Color): void {
  study.reopen(game, side);
  go("analyse");
}

/** A finished game opens on the analysis board, and any other where it is played. */
export function PastGames(): JSX.Element | null {
  const here = matches.all.value.map((entry) => {
    const { id, value } = entry;
    return row(matches, entry, `${nameOf(value, "white")} – ${nameOf(value, "black")}`, () => {
      if (!isLegal(value)) return say(t("this-game-is-damaged"));
      if (value.ending) return analyse(gameOf(value), value.side);
      showMatch(id);
      go("play");
    });
  });
  const withFriends = friendGames.all.value.map((entry) => {
    const { value } = entry;
    return row(friendGames, entry, `${value.white} – ${value.black}`, () =>
      value.ending ? analyse(gameOfRecord(value), value.side) : go(`room=${value.roomId}`),
    );
  });
  const rows = [...here, ...withFriends].sort((a, b) => b.savedAt - a.savedAt);
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{t("your-games")}</h3>
      <ul class="games">{rows.map(({ item }) => item)}</ul>
    </>
  );
}
