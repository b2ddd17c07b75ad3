// Drops the second click of a double click, which would otherwise press a control again, or
// whatever the first click has put in its place.

const CONTROLS = "button, a[href], summary, select, label.button, label.check";
/** Marks a group of controls that are meant to be pressed in quick succession. */
const REPEATS = "[data-repeats]";
/** Not every browser counts taps as it does clicks. */
const DOUBLE_TAP = { ms: 350, pixels: 24 };

export function ignoreSecondClicks(): void {
  let last: { press: PointerEvent; repeats: boolean } | undefined;
  let isSecondTap = false;
  let isAllowed = false;

  const note = (press: PointerEvent): void => {
    const repeats = press.target instanceof Element && press.target.closest(REPEATS) !== null;
    isSecondTap =
      press.pointerType === "touch" &&
      last !== undefined &&
      press.timeStamp - last.press.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(press.clientX - last.press.clientX, press.clientY - last.press.clientY) < DOUBLE_TAP.pixels;
    isAllowed = repeats && last?.repeats === true;
    last = { press, repeats };
  };
  const drop = (event: MouseEvent): void => {
    // A key's click has no count.
    const isSecond = event.detail > (isSecondTap ? 0 : 1);
    if (!isSecond || isAllowed || !(event.target instanceof Element && event.target.closest(CONTROLS))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", note, { capture: true });
  addEventListener("mousedown", drop, { capture: true });
  addEventListener("click", drop, { capture: true });
}
