// The page's words, in Fluent. They are loaded before any other module runs, so constants may use them.

import { FluentBundle, FluentResource } from "@fluent/bundle";

export const PAGE_LANGUAGES = { en: "English", de: "Deutsch", fr: "Français", nl: "Nederlands" };
export type PageLanguage = keyof typeof PAGE_LANGUAGES;

type Values = Record<string, string | number>;

export let language: PageLanguage = "en";
let bundle = new FluentBundle(language);

export function bundleOf(code: PageLanguage, sources: readonly string[]): FluentBundle {
  const made = new FluentBundle(code, { useIsolating: false });
  for (const source of sources) made.addResource(new FluentResource(source));
  return made;
}

export function addMessages(source: string): void {
  bundle.addResource(new FluentResource(source));
}

export function speak(code: PageLanguage, sources: readonly string[]): void {
  [language, bundle] = [code, bundleOf(code, sources)];
}

/** The message with this id. A test finds any that is missing. */
export function t(id: string, values?: Values): string {
  const pattern = bundle.getMessage(id)?.value;
  return pattern ? bundle.formatPattern(pattern, values, []) : id;
}

/** A number with exactly so many decimals. */
export const decimal = (value: number, digits = 0): string =>
  value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A number from 0 to 100. */
export const percentage = (value: number, digits = 0): string => t("percentage", { value: decimal(value, digits) });
