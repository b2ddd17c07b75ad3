// Says who is answering, or why nobody is.

import type { JSX } from "preact";

import { SettingsDialog } from "../dialogs/settings";
import { type BrowserState, browserState } from "../engines/browser";
import { Notice } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import type { Denial } from "../wire";
import { budget, denial, isSilent, link, welcome } from "./connection";

const TAKEOVER: Record<BrowserState, string> = {
  unused: "Stockfish in this browser can stand in.",
  loading: "Stockfish is being loaded, to run in this browser.",
  ready: "Stockfish runs in this browser meanwhile.",
  failed: "There is no engine meanwhile, as the browser's own did not load.",
};
const DENIALS: Record<Denial, string> = {
  no_token: "This hub's engines need a token.",
  bad_token: "This hub does not know your token.",
  expired: "Your token has expired.",
  revoked: "Your token or its node has been revoked.",
  node_offline: "Your node is offline.",
  no_capacity: "No node is serving the pool.",
  budget_exhausted: "Today's search time is used up.",
};
const NEEDS_TOKEN: Denial[] = ["no_token", "bad_token", "expired", "revoked"];

export function HubNotice(): JSX.Element | null {
  const takeover = TAKEOVER[browserState.value];
  if (link.value === "lost") return <Notice tone="warn">The hub cannot be reached. {takeover}</Notice>;
  if (isSilent.value) return <Notice tone="warn">The hub is not answering.</Notice>;
  if (!denial.value) return null;
  const resetsAt = denial.value === "budget_exhausted" && budget.value?.resetsAt;
  return (
    <Notice tone={denial.value === "no_token" ? "info" : "warn"}>
      {DENIALS[denial.value]}{" "}
      {resetsAt && `It returns at ${new Date(resetsAt).toLocaleTimeString([], { timeStyle: "short" })}. `}
      {NEEDS_TOKEN.includes(denial.value) && (
        <>
          <a href="/portal/sign-in">Sign in</a> or{" "}
          <button type="button" class="link" onClick={() => openDialog(<SettingsDialog />)}>
            enter a token
          </button>
          .{" "}
        </>
      )}
      {takeover}
    </Notice>
  );
}

/** The node that the token is for, and whether a stranger's may see the position. */
export function Answering(): JSX.Element | null {
  const node = denial.value ? undefined : welcome.value?.node;
  if (!node) return null;
  const minutes = budget.value && Math.ceil(budget.value.remainingMs / 60_000);
  return (
    <p class="answering">
      <strong>{node.name}</strong>
      {node.operator && `, run by ${node.operator}`}
      {minutes !== undefined && ` · ${minutes} min left today`}
      {node.shared && " · A stranger's machine may see your positions, but not who you are."}
    </p>
  );
}
