// Work that takes a moment, as a hook.

import { useEffect, useState } from "preact/hooks";

import { causeOf } from "../words";

export interface Loaded<T> {
  /** While the next is loading, the last one. */
  value?: T;
  fault?: string;
  loading: boolean;
  reload: () => void;
}

/** Runs `load` whenever `key` changes. An answer to an earlier key is dropped. */
export function useLoaded<T>(key: string, load: () => Promise<T>): Loaded<T> {
  const [round, setRound] = useState(0);
  const [latest, setLatest] = useState<{ asked?: string; value?: T; fault?: string }>({});
  const asked = `${round} ${key}`;
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLatest({ asked, value }),
      (error: unknown) => wanted && setLatest({ asked, fault: causeOf(error) }),
    );
    return () => (wanted = false);
  }, [asked]);
  const loading = latest.asked !== asked;
  return { value: latest.value, fault: loading ? undefined : latest.fault, loading, reload: () => setRound(round + 1) };
}
