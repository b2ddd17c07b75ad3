// EPD: a FEN with operations in place of its counters.

/** The operations that are known for such even without their semicolon. */
const OPCODE = /^(am|bm|c0|ce|dm|fmvn|hmvc|id|pv|sm)\b/;

/** The FEN of an EPD, with `hmvc` and `fmvn` as its counters. Other text is left for a reader of FEN. */
export function toFen(text: string): string {
  // Word processors change dashes and quotes.
  const spaced = text.replace(/[–—−]/g, "-").replace(/[“”]/g, '"').trim().split(/\s+/).join(" ");
  // What is quoted may look like an operation.
  const unquoted = spaced.replace(/"[^"]*"?/g, "");
  const [, fields, halfmoves = "0", fullmoves = "1", operations = ""] =
    /^((?:[^ ;]+ ){3}[^ ;]+)(?: (\d+)\b)?(?: (\d+)\b)? *(.*)$/.exec(unquoted) ?? [];
  const isEpd = OPCODE.test(operations) || /^(;|(?!moves )[a-z]\S.*;)/i.test(operations);
  if (!fields || !isEpd || operations.split(" ").some((word) => word.split("/").length > 7)) return spaced;
  const operand = (opcode: string): string | undefined =>
    new RegExp(`(?:^|;) *${opcode} ([^ ;]+)`).exec(operations)?.[1];
  return `${fields} ${operand("hmvc") ?? halfmoves} ${operand("fmvn") ?? fullmoves}`;
}
