// The Fluent files of the board and of the portal, against each other and against the code.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { parse } from "@fluent/syntax";

import { speak, t } from "../src/language/messages";
import { learnPatterns, relayed } from "../src/language/relayed";

const TRANSLATIONS = ["de", "fr", "nl"] as const;
const ROOT = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

function sources(...folders) {
  const paths = folders.flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  return paths
    .filter((path) => /\.(rs|tsx?)$/.test(path))
    .map(read)
    .join("\n");
}

/** Each message's text, by its id. */
function messagesIn(path) {
  const source = read(path);
  const entries = parse(source, {}).body.filter(({ type }) => !type.endsWith("Comment"));
  assert.deepEqual(
    entries.filter(({ type }) => type !== "Message"),
    [],
    path,
  );
  const messages = new Map(entries.map(({ id, value }) => [id.name, source.slice(value.span.start, value.span.end)]));
  assert.equal(messages.size, entries.length, `${path} has an id twice`);
  return messages;
}

const variablesOf = (text) => [...text.matchAll(/\$(\w+)/g)].map(([, name]) => name);

for (const [locales, folder] of [
  ["portal/board/locales", "portal/board/src"],
  ["portal/locales", "portal/src"],
]) {
  test(`every language of ${locales} has exactly the messages that the code uses, and the variables that it gives`, () => {
    const code = sources(folder).replace(/^\s*\/\/.*/gm, "");
    const uses = [...code.matchAll(/\b(?:t|rich|fill!)\(\s*"([\w-]+)"/g)];
    const used = [...new Set(uses.map(([, id]) => id))].sort();
    for (const language of ["en", ...TRANSLATIONS]) {
      const messages = messagesIn(`${locales}/${language}.ftl`);
      assert.deepEqual([...messages.keys()].sort(), used, language);
      for (const { 0: call, 1: id, index } of uses) {
        const given =
          code
            .slice(index + call.length, index + 700)
            .match(/^,[^;]*/)?.[0]
            .match(/\w+/g) ?? [];
        assert.deepEqual(
          variablesOf(messages.get(id)).filter((name) => !given.includes(name)),
          [],
          `${language}: ${id}`,
        );
      }
    }
  });
}

test("every relayed sentence is one that the hub says, and is in every language", () => {
  const english = messagesIn("portal/board/locales/en-relayed.ftl");
  const folders = [
    "hub/src",
    "hub/core/src",
    "protocol/src",
    "formats/src",
    "engine/solvers/src",
    "portal/board/src/donate",
  ];
  const code = sources(...folders)
    .replace(/\\\n\s*/g, "")
    .toLowerCase();
  // The hub puts its sentences together at these places.
  const joints = /\{.*?\}|[:,.]|\b(?:mate|link|row|column|box|pawn|knight|bishop|rook|queen|king)s?\b/;
  const pieces = [...english.values()].flatMap((text) => text.toLowerCase().split(joints));
  assert.deepEqual(
    pieces.filter((piece) => !code.includes(piece.trim())),
    [],
  );
  for (const language of TRANSLATIONS) {
    const messages = messagesIn(`portal/board/locales/${language}-relayed.ftl`);
    assert.deepEqual([...messages.keys()], [...english.keys()]);
    for (const [id, text] of messages) {
      assert.deepEqual(
        variablesOf(text).filter((name) => !variablesOf(english.get(id)).includes(name)),
        [],
        id,
      );
    }
  }
});

test("plurals, numbers, piece letters and the hub's sentences follow the language", () => {
  const use = (code) =>
    speak(
      code,
      [code, `${code}-relayed`].map((name) => read(`portal/board/locales/${name}.ftl`)),
    );
  learnPatterns(read("portal/board/locales/en-relayed.ftl"));
  use("fr");
  assert.deepEqual(
    [0, 1, 2].map((count) => t("count-games", { count })),
    ["0 partie", "1 partie", "2 parties"],
  );
  use("de");
  assert.deepEqual(
    [0, 1, 1200].map((count) => t("count-games", { count })),
    ["0 Partien", "1 Partie", "1.200 Partien"],
  );
  assert.equal(
    relayed("It allows Nc7+, which forks the king and the rook."),
    "Das lässt Sc7+ zu, was den König und den Turm gabelt.",
  );
  assert.equal(relayed("It loses material after Bxf6 gxf6 Rxd5."), "Das verliert Material nach Lxf6 gxf6 Txd5.");
  assert.equal(relayed("a sentence of a later hub, and so on"), "a sentence of a later hub, and so on");
});
