// What the hub holds, kept fresh by asking again.

import { useEffect, useState } from "preact/hooks";

import { causeOf } from "../words";
import { isPassing } from "./api";

const POLL_MS = { changing: 1500, resting: 20_000, failed: 5000 };

export interface Polled<T> {
  /** It stays while the hub is away, and goes if the hub refuses. */
  value?: T;
  fault?: string;
  refresh: () => void;
}

/** Asks only while the page is in sight. A refusal ends it: asking on with a wrong token would lock the address out. */
export function usePolled<T>(load: () => Promise<T>, isChanging: (value: T) => boolean): Polled<T> {
  const [round, setRound] = useState(0);
  const [latest, setLatest] = useState<{ value?: T; fault?: string }>({});
  useEffect(() => {
    const ended = new AbortController();
    const { signal } = ended;
    let timer: number | undefined;
    const poll = async (): Promise<void> => {
      try {
        const value = await load();
        if (signal.aborted) return;
        setLatest({ value });
        timer = setTimeout(pollInSight, isChanging(value) ? POLL_MS.changing : POLL_MS.resting);
      } catch (error) {
        if (signal.aborted) return;
        setLatest(({ value }) => ({ value: isPassing(error) ? value : undefined, fault: causeOf(error) }));
        if (isPassing(error)) timer = setTimeout(pollInSight, POLL_MS.failed);
      }
    };
    const pollInSight = (): void => {
      if (document.hidden) document.addEventListener("visibilitychange", pollInSight, { once: true, signal });
      else void poll();
    };
    void poll();
    return () => {
      ended.abort();
      clearTimeout(timer);
    };
  }, [round]);
  return { ...latest, refresh: () => setRound((last) => last + 1) };
}
