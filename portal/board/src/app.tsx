// The page: its header, the chosen view, and what floats above them.

import type { JSX } from "preact";

import { AnalyseView } from "./analyse/view";
import { HelpDialog } from "./dialogs/help";
import { SettingsDialog } from "./dialogs/settings";
import { roomId } from "./friend/room";
import { FriendView } from "./friend/view";
import { token } from "./hub/token";
import { LibraryView } from "./library/view";
import { OpeningsView } from "./openings/view";
import { PlayView } from "./play/view";
import { PuzzlesView } from "./puzzles/view";
import { ReviewView } from "./review/view";
import { route, type View } from "./route";
import { IconButton } from "./ui/controls";
import { dialog, openDialog } from "./ui/dialog";
import { useKeys } from "./ui/keys";
import { Toast } from "./ui/toast";
import { capitalised } from "./words";

const VIEWS: Record<View, () => JSX.Element> = {
  analyse: AnalyseView,
  review: ReviewView,
  library: LibraryView,
  play: PlayView,
  friend: FriendView,
  puzzles: PuzzlesView,
  openings: OpeningsView,
};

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
        <nav aria-label="Views">
          {Object.keys(VIEWS).map((name) => (
            <a
              href={name === "friend" && roomId.value ? `#room=${roomId.value}` : `#${name}`}
              aria-current={name === view ? "page" : undefined}
            >
              {capitalised(name)}
            </a>
          ))}
        </nav>
        <a class="portal" href={token.value ? "/portal/" : "/portal/sign-in"}>
          {token.value ? "Portal" : "Sign in"}
        </a>
        <IconButton icon="help" label="Help" onClick={showHelp} />
        <IconButton icon="gear" label="Settings" onClick={() => openDialog(<SettingsDialog />)} />
      </header>
      <main>
        <Shown />
        {dialog.value}
        <Toast muted={dialog.value !== undefined} />
      </main>
    </>
  );
}
