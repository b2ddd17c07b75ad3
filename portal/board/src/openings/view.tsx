// The openings' pages.

import type { JSX } from "preact";

import { t } from "../language/messages";
import { Tabs } from "../training/tabs";
import { useHubList } from "./catalogue";
import { DrillsPage } from "./drills";
import { ExplorePage } from "./explore";
import { dueDrills } from "./repertoire";

const PAGES = { explore: [t("explore"), ExplorePage], drills: [t("drills"), DrillsPage] } as const;

export function OpeningsView(): JSX.Element {
  useHubList();
  return <Tabs view="openings" pages={PAGES} due={{ drills: dueDrills.value.length }} />;
}
