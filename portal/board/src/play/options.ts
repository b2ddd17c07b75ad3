// The choices that a game against an engine and one against a friend share.

import type { Color } from "chessops/types";

import { t } from "../language/messages";
import type { Option } from "../ui/controls";
import type { TimeControl } from "./match";

export type SideChoice = Color | "random";

export const SIDES: Option<SideChoice>[] = [
  ["random", t("random")],
  ["white", t("white")],
  ["black", t("black")],
];

/** Such as "15 s" or "3 min + 2 s". */
export function controlText({ initialMs, incrementMs }: TimeControl): string {
  const initial = initialMs % 60_000 ? `${initialMs / 1000} s` : `${initialMs / 60_000} min`;
  return incrementMs ? `${initial} + ${incrementMs / 1000} s` : initial;
}

function timed(minutes: number, increment: number): Option<TimeControl> {
  const control = { initialMs: minutes * 60_000, incrementMs: increment * 1000 };
  return [control, controlText(control)];
}

export const CONTROLS: Option<TimeControl | undefined>[] = [
  [undefined, t("no-clock-label")],
  timed(0.25, 0),
  timed(1, 0),
  timed(3, 2),
  timed(5, 0),
  timed(5, 3),
  timed(10, 0),
  timed(15, 10),
  timed(30, 0),
  timed(90, 30),
];
