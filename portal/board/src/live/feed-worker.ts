// Fetches a tournament's file. This worker may reach any address, which the page may not.

import { MAX_TEXT_MB } from "../pgn/limit";

const ANSWER_WITHIN_MS = 30_000;

/** A file that is too large comes back cut off just past the limit. A status of 0 is no answer. */
export type FeedReply = Blob | { status: number };

async function download(address: string): Promise<FeedReply> {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const response = await fetch(address, {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    cache: "no-cache",
    signal,
  });
  if (!response.ok) return { status: response.status };
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      if ((size += chunk.length) > MAX_TEXT_MB * 2 ** 20) stream.terminate();
    },
  });
  return new Response(response.body?.pipeThrough(limit)).blob();
}

onmessage = async ({ data }: MessageEvent<string>) => postMessage(await download(data).catch(() => ({ status: 0 })));
