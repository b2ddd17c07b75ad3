// The letters that languages have for the pieces.

/** King, queen, rook, bishop, knight and, in English, pawn. */
export const LANGUAGES = {
  en: { name: "English", letters: "KQRBNP" },
  de: { name: "German", letters: "KDTLS" },
  fr: { name: "French", letters: "RDTFC" },
  nl: { name: "Dutch", letters: "KDTLP" },
  es: { name: "Spanish", letters: "RDTAC" },
  it: { name: "Italian", letters: "RDTAC" },
};
export type Language = keyof typeof LANGUAGES;
export const LANGUAGE_CODES = Object.keys(LANGUAGES) as Language[];

/** Undefined if the word has a letter that is no piece here: R is a king in French. */
export function toEnglish(word: string, language: Language): string | undefined {
  const { letters } = LANGUAGES[language];
  if (letters.startsWith("R") && word.startsWith("r")) return undefined;
  const english = word.replace(/[A-NP-Z]/g, (letter) => LANGUAGES.en.letters[letters.indexOf(letter)] ?? "\0");
  return english.includes("\0") ? undefined : english;
}
