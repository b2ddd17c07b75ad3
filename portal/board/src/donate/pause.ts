// Why a tab should not search now.

import { computed, signal } from "@preact/signals";

/** Only some browsers tell. */
interface Battery extends EventTarget {
  charging: boolean;
}

const isOnBattery = signal(false);
const isAsleep = signal(false);

/** In English, as the hub shows it to the operator. */
export const pause = computed(() =>
  isAsleep.value ? "its tab is asleep" : isOnBattery.value ? "it is on battery" : undefined,
);

void (navigator as { getBattery?: () => Promise<Battery> }).getBattery?.().then((battery) => {
  const read = (): unknown => (isOnBattery.value = !battery.charging);
  battery.addEventListener("chargingchange", read);
  read();
});

document.addEventListener("freeze", () => (isAsleep.value = true));
document.addEventListener("resume", () => (isAsleep.value = false));
addEventListener("pagehide", () => (isAsleep.value = true));
addEventListener("pageshow", () => (isAsleep.value = false));
