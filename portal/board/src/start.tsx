// Starts the board.

import { effect } from "@preact/signals";
import { render } from "preact";

import { App } from "./app";
import { followAddresses } from "./bring/address";
import { acceptGames } from "./bring/import";
import { acceptLaunches } from "./device/install";
import { keepOffline } from "./device/offline";
import { settings } from "./device/settings";
import { findFullStockfish } from "./engines/full";
import { connect } from "./hub/connection";
import { resumeReviews } from "./review/run";
import { loadSolidWhenWanted } from "./solid/load";
import { closeDialogsOnBack } from "./ui/dialog";
import { ignoreSecondClicks } from "./ui/double-click";
import { drawGeometricPieces } from "./ui/piece";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function dress(): void {
  const { theme, board, pieces } = settings.value;
  const system = prefersDark.matches ? "dark" : "light";
  Object.assign(document.documentElement.dataset, { theme: theme === "system" ? system : theme, board, pieces });
}

effect(dress);
prefersDark.addEventListener("change", dress);
drawGeometricPieces();
ignoreSecondClicks();
closeDialogsOnBack();
acceptGames();
acceptLaunches();
followAddresses();
void findFullStockfish();
connect();
resumeReviews();
keepOffline();
loadSolidWhenWanted();
render(<App />, document.body.appendChild(document.createElement("div")));
