// The puzzle pages.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { t } from "../language/messages";
import { Tabs } from "../training/tabs";
import { DailyPage } from "./daily";
import { dueMistakes } from "./mining";
import { MistakesPage } from "./mistakes";
import { ProblemPage } from "./problem";
import { RatedPage } from "./rated";
import { RushPage } from "./rush";
import { starterSet } from "./source";

const PAGES = {
  daily: [t("daily"), DailyPage],
  rated: [t("rated"), RatedPage],
  rush: [t("rush"), RushPage],
  mistakes: [t("mistakes"), MistakesPage],
  solver: [t("solver"), ProblemPage],
} as const;

export function PuzzlesView(): JSX.Element {
  // Fetched while there is a hub. A page that needs it asks again, and says why it failed.
  useEffect(() => void starterSet().catch(() => undefined), []);
  return <Tabs view="puzzles" pages={PAGES} due={{ mistakes: dueMistakes.value.length }} />;
}
