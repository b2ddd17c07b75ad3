// The address's fragment: which view is shown, and the links that bring a token, a room or something shared.

import { signal } from "@preact/signals";

import { setToken } from "./hub/token";
import { t } from "./language/messages";

export const VIEW_NAMES = {
  analyse: t("view-analyse"),
  review: t("view-review"),
  library: t("library"),
  play: t("view-play"),
  friend: t("friend"),
  puzzles: t("puzzles"),
  openings: t("openings"),
};
export type View = keyof typeof VIEW_NAMES;
const VIEWS = Object.keys(VIEW_NAMES) as View[];

type Fragment = View | `${View | "room" | "link"}=${string}`;

export const route = signal<{ view: View; room?: string; fields: URLSearchParams }>({
  view: "analyse",
  fields: new URLSearchParams(),
});

/** A page of a view, such as `puzzles=rated&theme=fork`. Empty fields are left out. */
export function pageOf(view: View | "link", page: string, fields: Record<string, string | undefined> = {}): Fragment {
  const given = Object.entries(fields).map(([name, value]) =>
    value ? `&${encodeURIComponent(name)}=${encodeURIComponent(value)}` : "",
  );
  return `${view}=${encodeURIComponent(page)}${given.join("")}`;
}

/** A field of the address; empty if it has none. */
export const fieldOf = (name: string): string => route.value.fields.get(name) ?? "";

/** Like `go`, but Back does not return here. */
export function goInPlace(fragment: Fragment): void {
  history.replaceState(history.state, "", `#${fragment}`);
  follow();
}

export function go(fragment: Fragment): void {
  location.hash = fragment;
  follow();
}

function follow(): void {
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const token = fields.get("setup-token");
  if (token !== null) {
    history.replaceState(null, "", location.pathname);
    if (token) setToken(token);
  }
  const room = fields.get("room") ?? undefined;
  const named = fields.has("link") ? "library" : VIEWS.find((view) => fields.has(view));
  route.value = { view: room ? "friend" : (named ?? "analyse"), room, fields };
}

addEventListener("hashchange", follow);
follow();
