// A tournament's growing PGN, from a Lichess broadcast or any other address.

import { useEffect, useState } from "preact/hooks";

import type { Game } from "../chess/game";
import { t } from "../language/messages";
import { readGame } from "../pgn/read";
import { type Draft, splitGames } from "../pgn/split";
import { readText } from "../pgn/text";
import { causeOf } from "../words";
import type { FeedReply } from "./feed-worker";

export const MAX_BOARDS = 100;
const POLL_MS = 5000;
/** Lichess asks for a minute after it has refused. */
const PAUSE_MS = 60_000;
const BROADCAST = /^https:\/\/lichess\.org\/broadcast\/[^/]+\/[^/]+\/(\w{8})\b/;

export interface Feed {
  /** In the file's order. A game that has never been readable is a gap. */
  games: (Game | undefined)[];
  /** How many the file has. */
  total?: number;
  fault?: string;
}

/** Where the PGN is, given what someone has pasted. */
export function pgnAddress(typed: string): string {
  const address = typed.trim().replace(/^(?![a-z]+:\/\/)/i, "https://");
  const round = BROADCAST.exec(address)?.[1];
  if (round) return `https://lichess.org/api/broadcast/round/${round}.pgn`;
  if (!/^https?:\/\/[^\s/]+(\/|$)/i.test(address)) throw new Error(t("give-the-address-of"));
  return address;
}

/** A file that is caught half written takes no game away. */
export function updated(last: Feed, text: string): Feed {
  const drafts = splitGames(text);
  if (drafts.length === 0) throw new Error(t("there-is-no-game"));
  const read = (draft: Draft, index: number): Game | undefined => {
    try {
      return readGame(draft);
    } catch {
      return last.games[index];
    }
  };
  return { games: drafts.slice(0, MAX_BOARDS).map(read), total: drafts.length };
}

function failure(status: number): never {
  if (status) throw new Error(t("site-answered-with-status", { site: t("the-site"), status }));
  throw new Error(t("the-address-cannot-be-reached"));
}

/** The games stay while the address fails. */
export function useFeed(address: string): Feed {
  const [feed, setFeed] = useState<Feed>({ games: [] });
  useEffect(() => {
    const worker = new Worker(new URL("feed.js", import.meta.url), { type: "module" });
    let [last, lastText] = [feed, ""];
    let timer: number | undefined;
    const take = async (reply: FeedReply): Promise<void> => {
      const text = reply instanceof Blob ? await readText(reply) : failure(reply.status);
      if (text !== lastText || !text) [last, lastText] = [updated(last, text), text];
      setFeed(last);
    };
    worker.onerror = () => setFeed({ ...last, fault: t("the-hub-cannot-be-reached") });
    worker.onmessage = ({ data }: MessageEvent<FeedReply>) => {
      take(data).catch((error: unknown) => setFeed({ ...last, fault: causeOf(error) }));
      timer = setTimeout(
        () => worker.postMessage(address),
        "status" in data && data.status === 429 ? PAUSE_MS : POLL_MS,
      );
    };
    worker.postMessage(address);
    return () => {
      clearTimeout(timer);
      worker.terminate();
    };
  }, [address]);
  return feed;
}
