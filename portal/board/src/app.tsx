// The page: its header, the chosen view, and what floats above them.

import type { JSX } from "preact";

import { AnalyseView } from "./analyse/view";
import { HelpDialog } from "./dialogs/help";
import { SettingsDialog } from "./dialogs/settings";
import { roomId } from "./friend/room";
import { token } from "./hub/token";
import { t } from "./language/messages";
import { LanguageSwitch } from "./language/rich";
import { route, type View, VIEW_NAMES } from "./route";
import { IconButton } from "./ui/controls";
import { dialog, openDialog } from "./ui/dialog";
import { useKeys } from "./ui/keys";
import { lazy } from "./ui/lazy";
import { Toast } from "./ui/toast";

const LATER_VIEWS = {
  review: lazy(async () => (await import("./review/view")).ReviewView),
  library: lazy(async () => (await import("./library/view")).LibraryView),
  play: lazy(async () => (await import("./play/view")).PlayView),
  friend: lazy(async () => (await import("./friend/view")).FriendView),
  puzzles: lazy(async () => (await import("./puzzles/view")).PuzzlesView),
  openings: lazy(async () => (await import("./openings/view")).OpeningsView),
};
const VIEWS: Record<View, (props: object) => JSX.Element> = {
  analyse: AnalyseView,
  ...LATER_VIEWS,
};

// Whoever uses the board would miss them if the hub went away.
for (const gesture of ["pointerdown", "keydown"]) {
  addEventListener(gesture, () => Object.values(LATER_VIEWS).forEach((view) => view.fetch()), { once: true });
}

const showHelp = (): void => openDialog(<HelpDialog />);

export function App(): JSX.Element {
  const { view } = route.value;
  const Shown = VIEWS[view];
  useKeys({ "?": showHelp });
  return (
    <>
      <header>
        <h1>
          <img src={new URL("icon.svg", import.meta.url).href} alt="" width={26} height={26} />
          <span>Outpost</span>
        </h1>
        <nav aria-label={t("views")}>
          {Object.entries(VIEW_NAMES).map(([name, label]) => (
            <a
              href={name === "friend" && roomId.value ? `#room=${roomId.value}` : `#${name}`}
              aria-current={name === view ? "page" : undefined}
            >
              {label}
            </a>
          ))}
          <LanguageSwitch />
        </nav>
        <a class="portal" href={token.value ? "/portal/" : "/portal/sign-in"}>
          {token.value ? t("portal") : t("sign-in")}
        </a>
        <IconButton icon="help" label={t("help")} onClick={showHelp} />
        <IconButton icon="gear" label={t("settings")} onClick={() => openDialog(<SettingsDialog />)} />
      </header>
      <main>
        <Shown />
        {dialog.value}
        <Toast muted={dialog.value !== undefined} />
      </main>
    </>
  );
}
