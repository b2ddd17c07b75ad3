// The openings' pages.

import type { JSX } from "preact";

import { Tabs } from "../training/tabs";
import { useHubList } from "./catalogue";
import { DrillsPage } from "./drills";
import { ExplorePage } from "./explore";
import { dueDrills } from "./repertoire";

const PAGES = { explore: ExplorePage, drills: DrillsPage };

export function OpeningsView(): JSX.Element {
  useHubList();
  return <Tabs view="openings" pages={PAGES} due={{ drills: dueDrills.value.length }} />;
}
