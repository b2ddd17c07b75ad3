// The native engine's levels.

import { t } from "../language/messages";

export const NATIVE_ENGINE = "outpost";

/** `docs/measurements.md` has the gaps between neighbours. The last one is not weakened. */
export const LEVELS: { name: string; elo?: number }[] = [
  { name: t("beginner"), elo: 400 },
  { name: t("novice"), elo: 750 },
  { name: t("casual"), elo: 1100 },
  { name: t("club-player"), elo: 1450 },
  { name: t("strong-club-player"), elo: 1800 },
  { name: t("expert"), elo: 2150 },
  { name: t("master"), elo: 2500 },
  { name: t("full-strength") },
];
