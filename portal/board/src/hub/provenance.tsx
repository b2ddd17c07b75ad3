// Which engine gave a result, and who vouches for it.

import type { JSX } from "preact";

import type { Provenance } from "../engines/search";
import { t } from "../language/messages";
import type { Verification } from "../wire";

const NAMES: Record<Verification, string> = { trusted: t("trusted"), agreed: t("agreed"), unchecked: t("unchecked") };
const MEANINGS: Record<Verification, string> = {
  trusted: t("a-machine-that-the"),
  agreed: t("two-volunteers-machines-gave"),
  unchecked: t("one-volunteers-machine-gave"),
};

export function ProvenanceNote({ build, verification }: Provenance): JSX.Element {
  return (
    <span class="provenance" title={MEANINGS[verification]}>
      {[build, NAMES[verification]].filter(Boolean).join(" · ")}
    </span>
  );
}
