// Builds the board into the folder given: every file, with a .br and a .gz beside it.
// All but the pages are served under /board/VERSION/, where VERSION changes with their content.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { build } from "esbuild";

const STOCKFISH = "node_modules/stockfish/bin/stockfish-19-lite-single";
/** Brotli's best takes seconds on a file over this size, and gains little. */
const LARGE_BYTES = 500_000;

const folder = process.argv[2];
if (!folder) throw new Error("usage: node bundle.js FOLDER");
const read = (path) => readFileSync(join(import.meta.dirname, path));

async function bundle(entryPoints, plugins = []) {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints,
    plugins,
    external: ["./unusual.js"],
    outdir: "out",
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    write: false,
  });
  return outputFiles.map((file) => [basename(file.path), file.contents]);
}

/** Any site may frame the embedded board, so it is built without the code that uses the browser's storage. */
const withoutStorage = {
  name: "without-storage",
  setup: (plugin) =>
    plugin.onResolve({ filter: /\/stored$/ }, () => ({ path: join(import.meta.dirname, "src/device/unstored.ts") })),
};

const files = new Map([
  ...(await bundle({ app: "src/main.tsx", offline: "src/device/offline-worker.ts", unusual: "src/pgn/unusual.ts" })),
  ...(await bundle({ embed: "src/library/embed.tsx" }, [withoutStorage])),
  ["icon.svg", read("public/icon.svg")],
  ["icon.png", read("public/icon.png")],
  ["app.webmanifest", read("public/app.webmanifest")],
  ["stockfish.js", read(`${STOCKFISH}.js`)],
  ["stockfish.wasm", read(`${STOCKFISH}.wasm`)],
]);
const pages = new Map(["index.html", "embed.html"].map((name) => [name, read(`public/${name}`).toString()]));
const hash = [...pages.values(), ...files.values()].reduce((sum, content) => sum.update(content), createHash("sha256"));
const version = hash.digest("hex").slice(0, 12);
for (const [name, page] of pages) files.set(name, Buffer.from(page.replaceAll("{version}", version)));

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "version"), version);
for (const [name, content] of files) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: content.length > LARGE_BYTES ? 5 : 11 };
  writeFileSync(join(folder, name), content);
  writeFileSync(join(folder, `${name}.br`), brotliCompressSync(content, { params }));
  writeFileSync(join(folder, `${name}.gz`), gzipSync(content, { level: 9 }));
}
