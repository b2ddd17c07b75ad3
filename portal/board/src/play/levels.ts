// The native engine's levels.

export const NATIVE_ENGINE = "outpost";

/** `docs/measurements.md` has the gaps between neighbours. The last one is not weakened. */
export const LEVELS: { name: string; elo?: number }[] = [
  { name: "Beginner", elo: 400 },
  { name: "Novice", elo: 750 },
  { name: "Casual", elo: 1100 },
  { name: "Club player", elo: 1450 },
  { name: "Strong club player", elo: 1800 },
  { name: "Expert", elo: 2150 },
  { name: "Master", elo: 2500 },
  { name: "Full strength" },
];
