// The puzzle pages.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { Tabs } from "../training/tabs";
import { DailyPage } from "./daily";
import { dueMistakes } from "./mining";
import { MistakesPage } from "./mistakes";
import { ProblemPage } from "./problem";
import { RatedPage } from "./rated";
import { RushPage } from "./rush";
import { starterSet } from "./source";

const PAGES = { daily: DailyPage, rated: RatedPage, rush: RushPage, mistakes: MistakesPage, solver: ProblemPage };

export function PuzzlesView(): JSX.Element {
  // Fetched while there is a hub. A page that needs it asks again, and says why it failed.
  useEffect(() => void starterSet().catch(() => undefined), []);
  return <Tabs view="puzzles" pages={PAGES} due={{ mistakes: dueMistakes.value.length }} />;
}
