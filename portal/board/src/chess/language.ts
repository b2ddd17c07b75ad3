// The letters that languages have for the pieces.

import { language } from "../language/messages";

/** King, queen, rook, bishop, knight and, in English, pawn. */
const LETTERS = { en: "KQRBNP", de: "KDTLS", fr: "RDTFC", nl: "KDTLP", es: "RDTAC", it: "RDTAC" };
export type Language = keyof typeof LETTERS;
export const LANGUAGE_CODES = Object.keys(LETTERS) as Language[];

export const languageName = (code: Language): string =>
  new Intl.DisplayNames(language, { type: "language" }).of(code) ?? code;

/** Undefined if the word has a letter that is no piece here: R is a king in French. */
export function toEnglish(word: string, written: Language): string | undefined {
  const letters = LETTERS[written];
  if (letters.startsWith("R") && word.startsWith("r")) return undefined;
  const english = word.replace(/[A-NP-Z]/g, (letter) => LETTERS.en[letters.indexOf(letter)] ?? "\0");
  return english.includes("\0") ? undefined : english;
}

/** Moves in SAN, with the piece letters of the page's language. */
export const localSan = (moves: string): string =>
  moves.replace(/[KQRBN]/g, (letter) => LETTERS[language].charAt(LETTERS.en.indexOf(letter)));
