// The choices that a game against an engine and one against a friend share.

import type { Color } from "chessops/types";

import type { Option } from "../ui/controls";
import type { TimeControl } from "./match";

export type SideChoice = Color | "random";

export const SIDES: Option<SideChoice>[] = [
  ["random", "Random"],
  ["white", "White"],
  ["black", "Black"],
];

const timed = (minutes: number, increment: number): Option<TimeControl> => [
  { initialMs: minutes * 60_000, incrementMs: increment * 1000 },
  `${minutes < 1 ? `${minutes * 60} s` : `${minutes} min`}${increment ? ` + ${increment} s` : ""}`,
];

export const CONTROLS: Option<TimeControl | undefined>[] = [
  [undefined, "No clock"],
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
