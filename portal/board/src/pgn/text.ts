// Text files as people have them: UTF-8, UTF-16 or Windows-1252.

export const MAX_TEXT_MB = 10;

export function checkSize(bytes: number): void {
  if (bytes > MAX_TEXT_MB * 2 ** 20) throw new Error(`The board reads at most ${MAX_TEXT_MB} MB at a time.`);
}

export async function readText(file: Blob): Promise<string> {
  checkSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder("utf-16be").decode(bytes);

  // Line by line, because joined files mix the two encodings.
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  const windows = new TextDecoder("windows-1252");
  let text = "";
  for (let start = 0, end; start < bytes.length; start = end) {
    end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    try {
      text += utf8.decode(line);
    } catch {
      text += windows.decode(line).replace("ï»¿", "");
    }
  }
  return text;
}
