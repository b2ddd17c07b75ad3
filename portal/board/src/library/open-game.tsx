// An address that names a game leads on to the board.

import { COLORS } from "chessops/types";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import * as study from "../analyse/study";
import { t } from "../language/messages";
import { readFirstGame } from "../pgn/read";
import { openReview } from "../review/open";
import { fieldOf, goInPlace } from "../route";
import { useLoaded } from "../ui/use-loaded";
import type { LibraryGame } from "../wire";
import { call } from "./api";
import { Pending } from "./parts";

/** It takes this page's place in the history, so that Back does not open the game again. */
export function OpenGame({ id }: { id: string }): JSX.Element {
  const { value, fault, reload } = useLoaded(id, async () => {
    const { pgn, review } = await call<LibraryGame>(["games", id]);
    return { game: readFirstGame(pgn), review };
  });
  useEffect(() => {
    if (!value) return;
    const { game, review } = value;
    const side = COLORS.find((color) => color === fieldOf("side")) ?? "white";
    const ply = Number(fieldOf("ply"));
    goInPlace("review");
    if (review) openReview(game, review, review.build ?? t("the-hub"), side);
    else study.reopen(game, side);
    if (ply > 0) study.goToPly(ply);
  }, [value]);
  return <Pending fault={fault} retry={reload} />;
}
