// A player's recent games from Lichess or chess.com, as PGN.

import * as v from "valibot";

import type { Settings } from "../device/settings";

export const RECENT_GAMES = 20;
const MAX_MONTHS = 3;
const ANSWER_WITHIN_MS = 30_000;

type Site = Settings["site"];

const Archives = v.object({ archives: v.array(v.string()) });
const Month = v.object({ games: v.array(v.object({ pgn: v.optional(v.string()), rules: v.optional(v.string()) })) });

export interface Recent {
  pgn: string;
  /** Games of other variants. */
  skipped: number;
}

export async function recentGames(site: Site, user: string): Promise<Recent> {
  if (!/^[\w-]{2,30}$/.test(user)) throw new Error("A user name has 2 to 30 letters, digits, _ or -.");
  const get = (address: string, accept: string): Promise<string> => request(site, user, address, accept);
  if (site === "Lichess") {
    const address = `https://lichess.org/api/games/user/${user}?max=${RECENT_GAMES}&clocks=true`;
    return { pgn: await get(address, "application/x-chess-pgn"), skipped: 0 };
  }

  const base = `https://api.chess.com/pub/player/${user.toLowerCase()}/games`;
  const { archives } = readJson(Archives, await get(`${base}/archives`, "application/json"));
  const games = [];
  // One at a time: chess.com limits parallel requests.
  for (const month of archives
    .flatMap((address) => /\d{4}\/\d\d$/.exec(address) ?? [])
    .slice(-MAX_MONTHS)
    .reverse()) {
    if (games.length < RECENT_GAMES)
      games.push(...readJson(Month, await get(`${base}/${month}`, "application/json")).games.reverse());
  }
  const recent = games.slice(0, RECENT_GAMES);
  const chess = recent.flatMap(({ pgn, rules = "chess" }) =>
    pgn && ["chess", "chess960"].includes(rules) ? [pgn] : [],
  );
  return { pgn: chess.join("\n\n"), skipped: recent.length - chess.length };
}

async function request(site: Site, user: string, address: string, accept: string): Promise<string> {
  const unreachable = (): never => {
    throw new Error(`${site} cannot be reached.`);
  };
  const response = await fetch(address, { headers: { accept }, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(
    unreachable,
  );
  if (response.status === 404) throw new Error(`${site} has no player called ${user}.`);
  if (response.status === 429) throw new Error(`${site} asks for a pause. Try again in a minute.`);
  if (!response.ok) throw new Error(`${site} answered with status ${response.status}.`);
  return response.text().catch(unreachable);
}

function readJson<T>(schema: v.GenericSchema<unknown, T>, text: string): T {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (!parsed.success) throw new Error("chess.com sent something other than a list of games.");
  return parsed.output;
}
