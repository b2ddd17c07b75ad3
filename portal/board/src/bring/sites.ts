// A player's recent games from Lichess or chess.com, as PGN.

import * as v from "valibot";

import type { Settings } from "../device/settings";
import { t } from "../language/messages";

/** Lichess leaves out the other variants itself, so that they do not count towards the games asked for. */
const CHESS_PERF_TYPES = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";
const ANSWER_WITHIN_MS = 30_000;

type Site = Settings["site"];

const Archives = v.object({ archives: v.array(v.string()) });
const Month = v.object({ games: v.array(v.object({ pgn: v.optional(v.string()), rules: v.optional(v.string()) })) });

export interface Recent {
  pgn: string;
  /** Games of other variants. */
  skipped: number;
  /** Those that chess.com lists but does not have. */
  missingMonths: string[];
}

/** chess.com lists games by month, and is asked for at most `months` of them. */
export async function recentGames(site: Site, user: string, { games = 20, months = 3 } = {}): Promise<Recent> {
  if (!/^[\w-]{2,30}$/.test(user)) throw new Error(t("a-user-name-has"));
  const get = async (address: string, accept: string): Promise<string> => {
    const text = await request(site, address, accept);
    if (text === undefined) throw new Error(t("site-has-no-player", { site, user }));
    return text;
  };
  if (site === "Lichess") {
    const address = `https://lichess.org/api/games/user/${user}?max=${games}&clocks=true&perfType=${CHESS_PERF_TYPES}`;
    return { pgn: await get(address, "application/x-chess-pgn"), skipped: 0, missingMonths: [] };
  }

  const base = `https://api.chess.com/pub/player/${user.toLowerCase()}/games`;
  const { archives } = readJson(Archives, await get(`${base}/archives`, "application/json"));
  const recent: Recent = { pgn: "", skipped: 0, missingMonths: [] };
  const chess: string[] = [];
  // One at a time: chess.com limits parallel requests.
  for (const month of archives
    .flatMap((address) => /\d{4}\/\d\d$/.exec(address) ?? [])
    .slice(-months)
    .reverse()) {
    if (chess.length === games) break;
    const text = await request(site, `${base}/${month}`, "application/json");
    if (text === undefined) recent.missingMonths.push(month);
    for (const { pgn, rules = "chess" } of text === undefined ? [] : readJson(Month, text).games.reverse()) {
      if (!pgn || !["chess", "chess960", "oddschess"].includes(rules)) recent.skipped += 1;
      else if (chess.push(pgn) === games) break;
    }
  }
  return { ...recent, pgn: chess.join("\n\n") };
}

/** All the chapters of the public study at `address`. */
export async function studyOf(address: string): Promise<string> {
  const id = /\/study\/(\w{8})\b/.exec(address)?.[1];
  if (!id) throw new Error(t("a-studys-address-looks"));
  const pgn = await request("Lichess", `https://lichess.org/api/study/${id}.pgn`, "application/x-chess-pgn");
  if (pgn === undefined) throw new Error(t("lichess-has-no-such"));
  return pgn;
}

/** Undefined if the site has no such thing. */
async function request(site: Site, address: string, accept: string): Promise<string | undefined> {
  const unreachable = (): never => {
    throw new Error(t("site-cannot-be-reached", { site }));
  };
  const response = await fetch(address, { headers: { accept }, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(
    unreachable,
  );
  if (response.status === 404) return undefined;
  if (response.status === 429) throw new Error(t("site-asks-for-a", { site }));
  if (!response.ok) throw new Error(t("site-answered-with-status", { site, status: response.status }));
  return response.text().catch(unreachable);
}

function readJson<T>(schema: v.GenericSchema<unknown, T>, text: string): T {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (!parsed.success) throw new Error(t("chess-com-sent-something"));
  return parsed.output;
}
