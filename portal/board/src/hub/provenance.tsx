// Which engine gave a result, and who vouches for it.

import type { JSX } from "preact";

import type { Provenance } from "../engines/search";
import type { Verification } from "../wire";

const MEANINGS: Record<Verification, string> = {
  trusted: "A machine that the hub trusts, or your own, computed or repeated this.",
  agreed: "Two volunteers' machines gave the same answer.",
  unchecked: "One volunteer's machine gave this, and no other has repeated it.",
};

export function ProvenanceNote({ build, verification }: Provenance): JSX.Element {
  return (
    <span class="provenance" title={MEANINGS[verification]}>
      {build ? `${build} · ${verification}` : verification}
    </span>
  );
}
