// The address's fragment: which view is shown, and the links that bring a token or a room.

import { signal } from "@preact/signals";

import { setToken } from "./hub/token";

const VIEWS = ["analyse", "review", "play", "friend"] as const;
export type View = (typeof VIEWS)[number];

export const route = signal<{ view: View; room?: string }>({ view: "analyse" });

export function go(fragment: View | `room=${string}`): void {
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
  route.value = { view: room ? "friend" : (VIEWS.find((view) => fields.has(view)) ?? "analyse"), room };
}

addEventListener("hashchange", follow);
follow();
