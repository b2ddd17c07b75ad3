// A player's clock.

import type { Color } from "chessops/types";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { SIDE_NAMES } from "../chess/position";
import { t } from "../language/messages";
import { type Clocks, timeLeft } from "../play/match";

const LOW_MS = 10_000;

/** `1:02:03` or `2:03`; with tenths under ten seconds. */
export function formatClock(ms: number): string {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const padded = (value = 0): string => String(value).padStart(2, "0");
  const whole = hours ? `${hours}:${padded(minutes)}:${padded(seconds)}` : `${minutes ?? 0}:${padded(seconds)}`;
  return ms < LOW_MS ? `${whole}.${Math.floor((ms % 1000) / 100)}` : whole;
}

export function Clock({ clocks, color }: { clocks: Clocks; color: Color }): JSX.Element {
  const [, redraw] = useState(0);
  const running = clocks.running === color;
  useEffect(() => {
    const timer = running ? setInterval(() => redraw(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [running]);

  const left = timeLeft(clocks, color, Date.now());
  return (
    <span
      class={`clock ${running ? "running" : ""} ${left < LOW_MS ? "low" : ""}`}
      role="timer"
      aria-label={t("color-s-clock", { color: SIDE_NAMES[color] })}
    >
      {formatClock(left)}
    </span>
  );
}
