// The addresses of the library's pages. Those that are reached from a link keep its key.

import { fieldOf, goInPlace, pageOf, route } from "../route";

type Page = "jobs" | "games" | "report";
type Fields = Record<string, string | undefined>;

/** A link stands for its job. */
function fragmentOf(page: string, fields: Fields): ReturnType<typeof pageOf> {
  const link = fieldOf("link");
  return link ? pageOf("link", link, { ...fields, job: undefined }) : pageOf("library", page, fields);
}

const addressOf = (page: Page, fields: Fields): string => `#${fragmentOf(page, fields)}`;

export const jobAddress = (job: string): string => addressOf("jobs", { job });
export const reportAddress = (player: string, job?: string): string => addressOf("report", { job, player });

/** The games of a player, or with no name those of the token's holder. */
export const searchAddress = (name: string, job?: string): string =>
  addressOf("games", { job, list: "games", ...(name ? { name } : { mine: "true" }) });

/** The game after `ply` moves, seen from `side`. */
export const gameAddress = (game: string, side?: string, ply?: number): string =>
  addressOf("games", { game, side, ply: ply?.toString() });

/** What to send to someone. */
export const sharedAddress = (link: string, player?: string): string =>
  `${location.origin}/#${pageOf("link", link, { player })}`;

/** Stays on the page, and adds nothing to the history. */
export function changeFields(changed: Fields): void {
  const fields = { ...Object.fromEntries(route.value.fields), ...changed, library: undefined, link: undefined };
  goInPlace(fragmentOf(fieldOf("library"), fields));
}
