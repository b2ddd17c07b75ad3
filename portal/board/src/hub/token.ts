// The player token that this device holds. An empty one is none.

import * as v from "valibot";

import { stored } from "../device/stored";
import { say } from "../device/toast";
import { t } from "../language/messages";

const MAX_LENGTH = 256;

export const token = stored("token", v.pipe(v.string(), v.maxLength(MAX_LENGTH)), "");

/** Takes a token, or a whole setup link. */
export function setToken(text: string): void {
  const fragment = text.split("#")[1] ?? "";
  const given = (new URLSearchParams(fragment).get("setup-token") ?? text).trim();
  if (given.length > MAX_LENGTH) say(t("a-token-has-at", { limit: MAX_LENGTH }));
  else token.value = given;
}

export const setupLink = (): string => `${location.origin}/#setup-token=${encodeURIComponent(token.value)}`;
