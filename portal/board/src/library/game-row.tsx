// A game in a list, and its link.

import { COLORS } from "chessops/types";
import type { JSX } from "preact";

import { t } from "../language/messages";
import { Confirm } from "../play/game";
import { fieldOf } from "../route";
import { IconButton, Notice } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialog";
import { useLoaded } from "../ui/use-loaded";
import type { GameSummary, LibraryGame, Side } from "../wire";
import { folded, percent, wordsOf } from "../words";
import { gameAddress, sharedAddress } from "./address";
import { call } from "./api";
import { CopyField, Fault, Pending } from "./parts";
import { useAction } from "./use-action";

export const playersOf = ({ white, black }: GameSummary): string => `${white} – ${black}`;

/** The side of the player whose name has all the words of one of `names`. */
function sideOf(game: GameSummary, names: string[]): Side | undefined {
  const asked = names.map((name) => wordsOf(folded(name))).filter((words) => words.length > 0);
  return COLORS.find((side) =>
    asked.some((words) => words.every((word) => wordsOf(folded(game[side])).includes(word))),
  );
}

/** The game opens from the side of the player who goes by `names`. */
export function GameRow({ game, names }: { game: GameSummary; names: string[] }): JSX.Element {
  const { id, date, event, eco, opening, result, accuracy } = game;
  return (
    <li>
      <a href={gameAddress(id, sideOf(game, names))}>
        <strong>{playersOf(game)}</strong>
        <small>{[date, event, [eco, opening].filter(Boolean).join(" ")].filter(Boolean).join(" · ")}</small>
      </a>
      <p class="outcome">
        {result.replaceAll("1/2", "½")}
        <small>{accuracy ? `${percent(accuracy.white)} – ${percent(accuracy.black)}` : t("no-review")}</small>
      </p>
      {!fieldOf("link") && (
        <IconButton
          icon="link"
          label={t("link-to-game", { game: playersOf(game) })}
          onClick={() => openDialog(<LinkDialog game={game} />)}
        />
      )}
    </li>
  );
}

const frameOf = (link: string): string =>
  `<iframe src="${location.origin}/embed#link=${link}" width="760" height="480" title="A chess game"></iframe>`;

function LinkDialog({ game }: { game: GameSummary }): JSX.Element {
  const { value, fault, loading, reload } = useLoaded(game.id, () => call<LibraryGame>(["games", game.id]));
  const action = useAction();
  const change = (method: "PUT" | "DELETE") => () =>
    action.run(() => call(["games", game.id, "link"], { method }).then(reload));
  return (
    <Dialog title={playersOf(game)}>
      {!value && <Pending fault={fault} retry={reload} />}
      {value?.own === false && <Notice>{t("this-game-was-shared")}</Notice>}
      {value?.own && (
        <>
          <p class="quiet">{t("whoever-has-its-link")}</p>
          {value.link ? (
            <>
              <div class="row">
                <Confirm label={t("withdraw-the-link")} onConfirm={change("DELETE")} />
              </div>
              <CopyField label={t("link-to-this-game")} text={sharedAddress(value.link)} />
              <CopyField label={t("board-for-your-own")} text={frameOf(value.link)} />
            </>
          ) : (
            <button class="primary" disabled={action.busy || loading} onClick={change("PUT")}>
              {t("make-a-link")}
            </button>
          )}
        </>
      )}
      <Fault text={action.fault} />
    </Dialog>
  );
}
