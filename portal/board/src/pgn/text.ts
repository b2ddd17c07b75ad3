// Files as people have them: in any encoding, and perhaps compressed.

import { t } from "../language/messages";
import { MAX_TEXT_MB } from "./limit";

/** How zip, gzip, zstd, bzip2, xz, 7-Zip and RAR begin, in hex. */
const PACKED = /^(504b0304|1f8b|28b52ffd|5.2a4d18|425a683|fd377a58|377abcaf|52617221)/;

export interface FileText {
  text: string;
  /** The encoding, if it had to be guessed. */
  guessed?: string;
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_TEXT_MB * 2 ** 20) throw new Error(t("the-board-reads-at", { limit: MAX_TEXT_MB }));
}

/** A bundle of its own, which most files do not need. */
const plumbing = (): Promise<typeof import("./unusual")> => import("./unusual");

/** A byte-order mark decides the encoding, then `encoding`. Failing both, it is guessed. */
export async function readFile(file: Blob, encoding?: string): Promise<FileText> {
  checkSize(file.size);
  let bytes: Uint8Array = new Uint8Array(await file.arrayBuffer());
  const head = [...bytes.subarray(0, 4)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (PACKED.test(head)) bytes = (await plumbing()).unpack(bytes, head, checkSize);

  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) encoding = "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) encoding = "utf-16be";
  if (first === 0xef && second === 0xbb && encoding) encoding = "utf-8";
  if (encoding) return { text: new TextDecoder(encoding).decode(bytes) };

  // Line by line, because joined files mix encodings.
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  const lines: (string | Uint8Array)[] = [];
  for (let start = 0, end; start < bytes.length; start = end) {
    end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    try {
      lines.push(utf8.decode(line));
    } catch {
      lines.push(line);
    }
  }
  const others = lines.filter((line) => typeof line !== "string");
  const decoder = others.length > 0 ? (await plumbing()).decoderFor(others) : undefined;
  const decoded = lines.map((line) => (typeof line === "string" ? line : decoder?.decode(line).replace("ï»¿", "")));
  return { text: decoded.join(""), guessed: decoder?.encoding };
}

export const readText = async (file: Blob): Promise<string> => (await readFile(file)).text;
