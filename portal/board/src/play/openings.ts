// A small book, so that an engine does not open every game alike.

const LINES = [
  "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6", // Ruy Lopez
  "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6", // Italian
  "e2e4 e7e5 g1f3 b8c6 d2d4 e5d4 f3d4 g8f6", // Scotch
  "e2e4 e7e5 g1f3 g8f6 f3e5 d7d6 e5f3 f6e4", // Petrov
  "e2e4 e7e5 b1c3 g8f6 f2f4 d7d5", // Vienna
  "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6", // Open Sicilian
  "e2e4 c7c5 g1f3 b8c6 f1b5 g7g6", // Rossolimo
  "e2e4 c7c5 c2c3 g8f6 e4e5 f6d5", // Alapin
  "e2e4 e7e6 d2d4 d7d5 b1c3 f8b4", // French
  "e2e4 c7c6 d2d4 d7d5 e4e5 c8f5", // Caro-Kann
  "e2e4 d7d5 e4d5 d8d5 b1c3 d5a5", // Scandinavian
  "e2e4 d7d6 d2d4 g8f6 b1c3 g7g6", // Pirc
  "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6", // Queen's Gambit Declined
  "d2d4 d7d5 c2c4 c7c6 g1f3 g8f6", // Slav
  "d2d4 d7d5 c2c4 d5c4 g1f3 g8f6", // Queen's Gambit Accepted
  "d2d4 d7d5 c1f4 g8f6 e2e3 c7c5", // London
  "d2d4 g8f6 c2c4 e7e6 b1c3 f8b4", // Nimzo-Indian
  "d2d4 g8f6 c2c4 e7e6 g2g3 d7d5", // Catalan
  "d2d4 g8f6 c2c4 g7g6 b1c3 f8g7 e2e4 d7d6", // King's Indian
  "d2d4 g8f6 c2c4 g7g6 b1c3 d7d5", // Grünfeld
  "d2d4 f7f5 g2g3 g8f6 f1g2 g7g6", // Dutch
  "c2c4 e7e5 b1c3 g8f6 g2g3 d7d5", // English
  "c2c4 c7c5 g1f3 g8f6 b1c3 b8c6", // Symmetrical English
  "g1f3 d7d5 g2g3 g8f6 f1g2 e7e6", // Réti
  "g1f3 g8f6 c2c4 b7b6 g2g3 c8b7", // Queen's Indian
];

export const OPENINGS = LINES.map((line) => line.split(" "));

/** The next move of a random line that begins with `moves`. */
export function bookMove(moves: readonly string[]): string | undefined {
  const lines = OPENINGS.filter((line) => line.length > moves.length && moves.every((uci, ply) => uci === line[ply]));
  return lines[Math.floor(Math.random() * lines.length)]?.[moves.length];
}
