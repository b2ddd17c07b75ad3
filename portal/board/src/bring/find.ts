// Finds games in a file by their tags.

import type { Draft } from "../pgn/split";
import { folded, wordsOf } from "../words";

/** Gives a search for the games whose tags have every word of a text, in any order. */
export function finderOf(drafts: readonly Draft[]): (text: string) => Draft[] {
  const index = drafts.map((draft) => ({ draft, tags: folded([...draft.tags.values()].join(" ")) }));
  return (text) => {
    const wanted = wordsOf(folded(text)).filter((word) => word !== "vs");
    return index.filter(({ tags }) => wanted.every((word) => tags.includes(word))).map(({ draft }) => draft);
  };
}
