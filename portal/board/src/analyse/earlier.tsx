// The list of analyses on this device.

import type { JSX } from "preact";

import type { Entry } from "../device/records";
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
    <Dialog title="Earlier analyses">
      {others.length === 0 && <p class="quiet">What you analyse is kept here once another game takes its place.</p>}
      <ul class="games">
        {others.map((entry) => (
          <KeptItem
            key={entry.id}
            noun="analysis"
            title={entry.value.title || "Untitled"}
            details={[dateOf(entry.savedAt), entry.value.edited && "with your moves"]}
            onOpen={() => open(entry)}
            onDelete={() => analyses.remove(entry.id)}
            onRestore={() => analyses.merge([entry])}
          />
        ))}
      </ul>
    </Dialog>
  );
}
