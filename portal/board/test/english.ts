// Gives the modules under test their messages, as a page does before it loads them.

import { readFileSync } from "node:fs";

import { speak } from "../src/language/messages";

speak("en", [readFileSync(new URL("../locales/en.ftl", import.meta.url), "utf8")]);
