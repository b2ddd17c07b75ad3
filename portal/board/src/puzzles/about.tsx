// What is known about a puzzle.

import type { JSX } from "preact";

import { t } from "../language/messages";
import { pageOf } from "../route";
import { Notice } from "../ui/controls";
import { openingName, themeName } from "./tags";
import { claimOf } from "./task";
import type { Puzzle } from "./wire";

/** The rating and themes would give it away, so they wait until it has `ended`. */
export function About({ puzzle, ended }: { puzzle: Puzzle; ended: boolean }): JSX.Element {
  const { proof, rating, estimated, themes, openings, game } = puzzle;
  return (
    <>
      <p class={`claim ${proof}`}>{claimOf(puzzle)}</p>
      {ended && (
        <p class="row wrap chips">
          <span>
            {estimated
              ? t("estimated-at-rating", { rating: String(rating) })
              : t("rated-rating", { rating: String(rating) })}
          </span>
          {themes.map((theme) => (
            <a href={`#${pageOf("puzzles", "rated", { theme })}`}>{themeName(theme)}</a>
          ))}
          {openings.slice(-1).map((opening) => (
            <a href={`#${pageOf("puzzles", "rated", { opening })}`}>{openingName(opening)}</a>
          ))}
          {game?.startsWith("https://") && (
            <a href={game} target="_blank" rel="noreferrer">
              {t("the-game")}
            </a>
          )}
        </p>
      )}
    </>
  );
}

export const OfflineNotice = (): JSX.Element => <Notice>{t("the-hub-cannot-be-reached-so-puzzles")}</Notice>;
