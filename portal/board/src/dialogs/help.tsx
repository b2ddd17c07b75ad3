// How the board is used.

import type { JSX } from "preact";

import { t } from "../language/messages";
import { rich } from "../language/rich";
import { Dialog } from "../ui/dialog";

const KEYS = {
  "← →": t("previous-and-next-move"),
  "↑ ↓": t("switch-between-variations"),
  [t("home-end-keys")]: t("first-and-last-move"),
  [t("space-key")]: t("play-the-engines-move"),
  M: t("type-a-move-such"),
  F: t("flip-the-board"),
  L: t("engine-on-or-off"),
  [t("delete-key")]: t("delete-from-this-move"),
  [t("undo-keys")]: t("undo-and-redo"),
  [t("paste-key")]: t("paste-a-fen-or"),
  "H S": t("in-a-puzzle-or"),
  "N A": t("after-it-the-next"),
  "/": t("search-the-openings"),
  "?": t("this-help"),
};

export function HelpDialog(): JSX.Element {
  return (
    <Dialog title={t("help")}>
      <p>{t("drag-a-piece-or")}</p>
      <dl class="keys">
        {Object.entries(KEYS).map(([keys, action]) => (
          <>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </>
        ))}
      </dl>
      <p class="quiet">
        {rich("nodes-and-tokens-are", { portal: <a href="/portal/">{t("the-portal")}</a> })} {t("the-board-is-free")}
      </p>
      <p class="quiet">{t("the-german-french-and")}</p>
    </Dialog>
  );
}
