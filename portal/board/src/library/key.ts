// Ids and the keys of links, which come from the page's address and go into the hub's.

import { t } from "../language/messages";

/** Throws unless it can only be one segment of a path. */
export function checkedKey(text: string): string {
  if (!/^[\w-]{1,100}$/.test(text)) throw new Error(t("this-address-is-damaged"));
  return text;
}
