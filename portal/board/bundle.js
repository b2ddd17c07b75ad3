// Builds the board into the folder given: every file, with a .br and a .gz beside it.
// All but index.html are served under /board/VERSION/, where VERSION changes with their content.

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

const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { app: "src/main.tsx", offline: "src/device/offline-worker.ts", unusual: "src/pgn/unusual.ts" },
  external: ["./unusual.js"],
  outdir: "out",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  write: false,
});
const files = new Map([
  ...outputFiles.map((file) => [basename(file.path), file.contents]),
  ["icon.svg", read("public/icon.svg")],
  ["icon.png", read("public/icon.png")],
  ["app.webmanifest", read("public/app.webmanifest")],
  ["stockfish.js", read(`${STOCKFISH}.js`)],
  ["stockfish.wasm", read(`${STOCKFISH}.wasm`)],
]);
const page = read("public/index.html").toString();
const hash = [page, ...files.values()].reduce((sum, content) => sum.update(content), createHash("sha256"));
const version = hash.digest("hex").slice(0, 12);
files.set("index.html", Buffer.from(page.replaceAll("{version}", version)));

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "version"), version);
for (const [name, content] of files) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: content.length > LARGE_BYTES ? 5 : 11 };
  writeFileSync(join(folder, name), content);
  writeFileSync(join(folder, `${name}.br`), brotliCompressSync(content, { params }));
  writeFileSync(join(folder, `${name}.gz`), gzipSync(content, { level: 9 }));
}
