// Finds what an earlier review, ours or Lichess's, wrote in a comment.

const SCORE = /\[%eval [^\]]*\]/.source;
const SWING = /\([^()→]{0,20}→[^()]{0,20}\) ?/.source;
const LABEL =
  /(?:(?:Inaccuracy|Mistake|Blunder)(?: in time trouble)?|Checkmate is now unavoidable|(?:Lost forced|Not the best) checkmate sequence)\./
    .source;
const MOVE = /(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?/.source;
const EXPLANATION = / It (?:allows|fails|gives|hangs|loses|misses)[^.]{0,99}\./.source;
const BEST = `(?:${EXPLANATION})? (?:(${MOVE}) was best|(?:Best|The best) move was (${MOVE}))\\.`;
/** A person may write "Blunder." too, so a label goes only with a review's other words and score. */
const VERDICT = new RegExp(`(?:${SWING})?${LABEL}${BEST}|${SWING}${LABEL}|${SCORE} ?${LABEL}(?= ?(?:$|\\[%))`, "g");

export interface Stripped {
  /** The comment without scores and verdicts. */
  text: string;
  hadVerdict: boolean;
  /** The move that the verdict preferred. */
  best?: string;
}

export function stripReview(comment: string): Stripped {
  if (!new RegExp(`${SCORE}|${SWING}`).test(comment)) return { text: comment, hadVerdict: false };
  const verdict = [...comment.matchAll(VERDICT)].at(-1);
  const text = comment.replace(VERDICT, " ").replace(new RegExp(SCORE, "g"), " ").trim().split(/\s+/).join(" ");
  return { text, hadVerdict: verdict !== undefined, best: verdict?.[1] ?? verdict?.[2] };
}
