// Says who is answering, or why nobody is.

import type { JSX } from "preact";

import { SettingsDialog } from "../dialogs/settings";
import { type BrowserState, browserState } from "../engines/browser";
import { language, t } from "../language/messages";
import { rich } from "../language/rich";
import { Notice } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import type { Denial } from "../wire";
import { budget, denial, isSilent, link, welcome } from "./connection";

const TAKEOVER: Record<BrowserState, string> = {
  unused: t("stockfish-in-this-browser"),
  loading: t("stockfish-is-being-loaded"),
  ready: t("stockfish-runs-in-this"),
  failed: t("there-is-no-engine"),
};
const DENIALS: Record<Denial, string> = {
  no_token: t("this-hubs-engines-need"),
  bad_token: t("this-hub-does-not-know"),
  expired: t("your-token-has-expired"),
  revoked: t("your-token-or-its"),
  node_offline: t("your-node-is-offline"),
  no_capacity: t("no-node-is-serving"),
  budget_exhausted: t("todays-search-time-is"),
};
/** As the hub calls it. Any other name is its owner's. */
const POOL_NAME = "Community pool";
const NEEDS_TOKEN: Denial[] = ["no_token", "bad_token", "expired", "revoked"];

export function HubNotice(): JSX.Element | null {
  const takeover = TAKEOVER[browserState()];
  if (link.value === "lost")
    return (
      <Notice tone="warn">
        {t("the-hub-cannot-be-reached")} {takeover}
      </Notice>
    );
  if (isSilent.value) return <Notice tone="warn">{t("the-hub-is-not")}</Notice>;
  if (!denial.value) return null;
  const resetsAt = denial.value === "budget_exhausted" && budget.value?.resetsAt;
  return (
    <Notice tone={denial.value === "no_token" ? "info" : "warn"}>
      {DENIALS[denial.value]}{" "}
      {resetsAt &&
        t("it-returns-at-time", { time: new Date(resetsAt).toLocaleTimeString(language, { timeStyle: "short" }) })}{" "}
      {NEEDS_TOKEN.includes(denial.value) && <GetToken />}
      {takeover}
    </Notice>
  );
}

export function GetToken(): JSX.Element {
  const enter = (
    <button type="button" class="link" onClick={() => openDialog(<SettingsDialog />)}>
      {t("enter-a-token")}
    </button>
  );
  return <>{rich("sign-in-or-enter", { signIn: <a href="/portal/sign-in">{t("sign-in")}</a>, enter })} </>;
}

/** The node that the token is for, and whether a stranger's may see the position. */
export function Answering(): JSX.Element | null {
  const node = denial.value ? undefined : welcome.value?.node;
  if (!node) return null;
  const minutes = budget.value && Math.ceil(budget.value.remainingMs / 60_000);
  return (
    <p class="answering">
      <strong>{node.name === POOL_NAME ? t("community-pool") : node.name}</strong>
      {node.operator && t("run-by-operator", { operator: node.operator })}
      {minutes !== undefined && ` ${t("minutes-min-left-today", { minutes })}`}
      {node.shared && ` ${t("a-strangers-machine-may")}`}
    </p>
  );
}
