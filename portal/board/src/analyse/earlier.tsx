// The list of analyses on this device.

import type { JSX } from "preact";

import type { Entry } from "../device/records";
import { t } from "../language/messages";
import { closeDialog, Dialog } from "../ui/dialog";
import { KeptItem } from "../ui/kept-item";
import { dateOf } from "../words";
import { analyses, type Analysis } from "./records";
import * as study from "./study";

export function AnalysesDialog(): JSX.Element {
  const others = analyses.all.value.filter((entry) => !study.isOnBoard(entry));
  const open = (entry: Entry<Analysis>): void => {
    study.openRecord(entry);
    closeDialog();
  };
  return (
    <Dialog title={t("earlier-analyses")}>
      {others.length === 0 && <p class="quiet">{t("what-you-analyse-is")}</p>}
      <ul class="games">
        {others.map((entry) => (
          <KeptItem
            key={entry.id}
            name={t("the-analysis-of-title", { title: entry.value.title || t("untitled") })}
            title={entry.value.title || t("untitled")}
            details={[dateOf(entry.savedAt), entry.value.edited && t("with-your-moves")]}
            onOpen={() => open(entry)}
            onDelete={() => analyses.remove(entry.id)}
            onRestore={() => analyses.merge([entry])}
          />
        ))}
      </ul>
    </Dialog>
  );
}
