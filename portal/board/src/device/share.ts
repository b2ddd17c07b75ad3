// Ways out of the page: the clipboard and downloads.

import { t } from "../language/messages";
import { say } from "./toast";

/** `what` names the text in the message that confirms it. */
export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say(t("what-copied", { what }));
  } catch {
    // A page on plain http has no clipboard.
    prompt(t("what-to-copy", { what }), text);
  }
}

export function download(name: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
