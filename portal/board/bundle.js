// Builds the board into the folder given: every file, with a .br and a .gz beside it, and `names`,
// which lists them. Further arguments are the WebAssembly modules, if there are any.
// All but the pages are served under /board/VERSION/, where VERSION changes with their content.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { build } from "esbuild";

const STOCKFISH = "node_modules/stockfish/bin/stockfish-19-lite-single";
/** Brotli's best takes seconds on a file over this size, and gains little. */
const LARGE_BYTES = 500_000;

const [folder, ...modules] = process.argv.slice(2);
if (!folder) throw new Error("usage: node bundle.js FOLDER [MODULE]...");
const read = (path) => readFileSync(join(import.meta.dirname, path));

const files = new Map();

/** Adds what `entryPoints` become to `files`, and gives esbuild's account of it. */
async function bundle(entryPoints, { define, ...options } = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints,
    outdir: "out",
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    target: ["chrome111", "firefox115", "safari16.4"],
    define: { HAS_WEBASSEMBLY: String(modules.length > 0), ...define },
    metafile: true,
    write: false,
    ...options,
  });
  for (const file of outputFiles) files.set(basename(file.path), file.contents);
  return metafile.outputs;
}

/** The files that `source` needs at once. */
function neededBy(outputs, source) {
  const needed = new Set(Object.keys(outputs).filter((path) => outputs[path].entryPoint === source));
  for (const path of needed) {
    for (const other of outputs[path].imports) if (other.kind === "import-statement") needed.add(other.path);
  }
  return [...needed].map((path) => basename(path));
}

/** Adds a language as two files: the messages that `code` uses, and the rest with the hub's sentences. */
function addMessages(language, code) {
  const messages = read(`locales/${language}.ftl`)
    .toString()
    .match(/^\w.*\n(?: .*\n)*/gm);
  const isUsed = (message) => code.includes(`"${message.split(" ")[0]}"`);
  const relayed = language === "en" ? "" : read(`locales/${language}-relayed.ftl`);
  files.set(`${language}.ftl`, Buffer.from(messages.filter(isUsed).join("")));
  files.set(`${language}-later.ftl`, Buffer.from(messages.filter((message) => !isUsed(message)).join("") + relayed));
}

/** Any site may frame the embedded board, so it is built without the code that uses the browser's storage. */
const withoutStorage = {
  name: "without-storage",
  setup: (plugin) =>
    plugin.onResolve({ filter: /\/stored$/ }, () => ({ path: join(import.meta.dirname, "src/device/unstored.ts") })),
};

/** esbuild makes a file for each set of parts that share code. If each part needs all of the start, that is one file. */
const afterStart = {
  name: "after-start",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" && path !== "./start" ? { path: join(resolveDir, path), namespace: "part" } : undefined,
    );
    plugin.onLoad({ filter: /^/, namespace: "part" }, ({ path }) => ({
      contents: `import "./src/start"; export * from ${JSON.stringify(path)};`,
      resolveDir: import.meta.dirname,
    }));
  },
};

const app = await bundle({ app: "src/main.ts" }, { splitting: true, plugins: [afterStart] });
await bundle({ app: "src/styles/index.css", feed: "src/live/feed-worker.ts" });
for (const name of ["icon.svg", "icon.png", "app.webmanifest"]) files.set(name, read(`public/${name}`));
const start = neededBy(app, "src/start.tsx");
// The reader of unusual files is imported with no messages of its own.
const startCode = Buffer.concat([...start.map((name) => files.get(name)), read("src/pgn/unusual.ts")]).toString();
for (const language of ["en", "de", "fr", "nl"]) addMessages(language, startCode);
files.set("en-relayed.ftl", read("locales/en-relayed.ftl"));
const keptOffline = [...files.keys()].filter((name) => !name.startsWith("solid-board"));
await bundle({ offline: "src/device/offline-worker.ts" }, { define: { APP_FILES: JSON.stringify(keptOffline) } });
await bundle(
  { embed: "src/library/embed-main.ts" },
  { plugins: [withoutStorage], external: ["./unusual", "./solid-board"] },
);
for (const extension of ["js", "wasm"]) files.set(`stockfish.${extension}`, read(`${STOCKFISH}.${extension}`));

const pageNames = ["index.html", "embed.html"];
if (modules.length > 0) {
  for (const path of modules) files.set(basename(path).replace("outpost_", ""), readFileSync(path));
  await bundle({
    engine: "src/engines/native-worker.ts",
    donate: "src/donate/main.ts",
    solvers: "src/solvers/main.ts",
    solver: "src/solvers/worker.ts",
  });
  pageNames.push("solvers.html");
}
const preloads = start.map((name) => `<link rel="modulepreload" href="/board/{version}/${name}" />`).join("");
const pageOf = (name) => read(`public/${name}`).toString().replace("{preloads}", preloads);
const pages = new Map(pageNames.map((name) => [name, pageOf(name)]));
const hash = [...pages.values(), ...files.values()].reduce((sum, content) => sum.update(content), createHash("sha256"));
const version = hash.digest("hex").slice(0, 12);
for (const [name, page] of pages) files.set(name, Buffer.from(page.replaceAll("{version}", version)));

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "version"), version);
writeFileSync(join(folder, "names"), [...files.keys()].join("\n"));
for (const [name, content] of files) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: content.length > LARGE_BYTES ? 5 : 11 };
  writeFileSync(join(folder, name), content);
  writeFileSync(join(folder, `${name}.br`), brotliCompressSync(content, { params }));
  writeFileSync(join(folder, `${name}.gz`), gzipSync(content, { level: 9 }));
}
