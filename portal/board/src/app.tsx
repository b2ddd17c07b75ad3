// The page: its header, the chosen view, and what floats above them.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { AnalyseView } from "./analyse/view";
import { toast } from "./device/toast";
import { HelpDialog } from "./dialogs/help";
import { SettingsDialog } from "./dialogs/settings";
import { roomId } from "./friend/room";
import { FriendView } from "./friend/view";
import { token } from "./hub/token";
import { OpeningsView } from "./openings/view";
import { PlayView } from "./play/view";
import { PuzzlesView } from "./puzzles/view";
import { ReviewView } from "./review/view";
import { route, type View } from "./route";
import { IconButton } from "./ui/controls";
import { dialog, openDialog } from "./ui/dialog";
import { useKeys } from "./ui/keys";
import { capitalised } from "./words";

const VIEWS: Record<View, () => JSX.Element> = {
  analyse: AnalyseView,
  review: ReviewView,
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
        <Toast />
      </main>
    </>
  );
}

/** A popover where there are any, which alone can show above a dialog. */
function Toast(): JSX.Element {
  const element = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (element.current && "togglePopover" in element.current) element.current.togglePopover(toast.value !== "");
  });
  return (
    <div role="status">
      <p ref={element} class="toast" popover="manual">
        {toast.value}
      </p>
    </div>
  );
}
