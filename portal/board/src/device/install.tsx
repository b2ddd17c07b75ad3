// The board as an installed app: the offer to install it, and the files that the system hands it.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { bringFile } from "../bring/import";
import { t } from "../language/messages";
import { SHARED } from "./shared";

/** Only some browsers have these. */
interface InstallPrompt extends Event {
  prompt(): Promise<void>;
}
interface Launching {
  launchQueue?: { setConsumer(take: (launch: { files: FileSystemFileHandle[] }) => void): void };
}

const offer = signal<InstallPrompt | undefined>(undefined);

export function acceptLaunches(): void {
  addEventListener("beforeinstallprompt", (event) => (offer.value = event as InstallPrompt));
  (window as Launching).launchQueue?.setConsumer(({ files }) => void files[0]?.getFile().then(bringFile));
  if (location.search === `?${SHARED}`) void takeShared();
}

async function takeShared(): Promise<void> {
  history.replaceState(null, "", location.pathname);
  const file = await (await caches.match(`/${SHARED}`, { cacheName: SHARED }))?.blob();
  await caches.delete(SHARED);
  if (file) bringFile(file);
}

export function InstallOffer(): JSX.Element | null {
  const install = (): void => {
    void offer.value?.prompt();
    offer.value = undefined;
  };
  return offer.value ? (
    <div class="row wrap">
      <button onClick={install}>{t("install-as-an-app")}</button>
    </div>
  ) : null;
}
