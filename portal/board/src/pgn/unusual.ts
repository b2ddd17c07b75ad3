// Unpacks a file, and guesses its encoding. It is loaded only for a file that needs it.

import { analyse } from "chardet";
import { Gunzip, unzipSync } from "fflate";
import { Decompress } from "fzstd";

import { t } from "../language/messages";

const MAX_SAMPLE_LINES = 2000;
/** Small enough that no chunk unpacks to much more than the limit. */
const CHUNK_BYTES = 1024;
const SINGLE_BYTE = /^(ISO-8859-[125679]|windows-|KOI8)/;
/** A few accents pass for Chinese or Japanese with less confidence than this. */
const MIN_MULTI_BYTE_CONFIDENCE = 50;

/** `head` is the first bytes in hex. `checkSize` throws to stop a file that unpacks to too much. */
export function unpack(bytes: Uint8Array, head: string, checkSize: (bytes: number) => void): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;
  const count = (more: number): void => checkSize((size += more));
  if (head.startsWith("504b")) {
    const isWanted = (name: string): boolean => /\.pgn$/i.test(name) && !name.startsWith("__MACOSX/");
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (isWanted(name)) count(originalSize);
        return isWanted(name);
      },
    });
    for (const file of Object.values(files)) parts.push(file, Uint8Array.of(0x0a, 0x0a));
    if (parts.length === 0) throw new Error(t("this-is-a-zip"));
    return joined(parts.slice(0, -1));
  }
  if (!/^(1f8b|28b52ffd|5.2a4d18)/.test(head)) {
    throw new Error(t("this-file-is-packed"));
  }
  const keep = (part: Uint8Array): void => {
    count(part.length);
    parts.push(part);
  };
  const stream = head.startsWith("1f8b") ? new Gunzip(keep) : new Decompress(keep);
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    stream.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
  }
  return joined(parts);
}

/** For lines that are not UTF-8. Only their words that are not ASCII count: tags and moves look like English. */
export function decoderFor(lines: readonly Uint8Array[]): TextDecoder {
  const text = Array.from(joined(lines.slice(0, MAX_SAMPLE_LINES)), (byte) => String.fromCharCode(byte)).join("");
  const words = text.split(/[\s"{},]+/).filter((word) => /[\x80-\xff]/.test(word));
  const matches = analyse(Uint8Array.from(` ${words.join(" ")} `, (letter) => letter.charCodeAt(0)));
  const best = matches.find(
    ({ name, confidence }) =>
      (SINGLE_BYTE.test(name) && confidence > 0) ||
      (/^(Shift_JIS|Big5|EUC|GB)/.test(name) && confidence >= MIN_MULTI_BYTE_CONFIDENCE),
  );
  return new TextDecoder(best?.name ?? "windows-1252");
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
