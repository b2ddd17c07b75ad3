// Public test data and outside programs, by the rules of the `outpost-test-support` crate.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { TestContext } from "node:test";

const FOLDER = process.env["OUTPOST_TEST_DATA"] ?? resolve(import.meta.dirname, "../../../../shared/data");

/** Skips the test, and records why for `scripts/test`. */
function skip(t: TestContext, reason: string): undefined {
  t.skip(reason);
  const log = process.env["OUTPOST_SKIP_LOG"];
  if (log) appendFileSync(log, `${reason}\t${t.name}\n`);
}

/** A file or folder of the test data, if there is test data at all. Fails if only this part is missing. */
export function findData(name: string): string | undefined {
  if (!existsSync(FOLDER)) return undefined;
  const path = join(FOLDER, name);
  assert.ok(existsSync(path), `the test data lacks ${path}`);
  return path;
}

/** As `findData`, and skips the test if there is no test data. */
export function data(t: TestContext, name: string): string | undefined {
  return findData(name) ?? skip(t, "the test-data folder is absent");
}

/** A Python that has python-chess. Without it the test is skipped, or fails if tools are required. */
export function pythonChess(t: TestContext): string | undefined {
  const python = process.env["OUTPOST_PYTHON"] ?? "python3";
  if (spawnSync(python, ["-c", "import chess"]).status === 0) return python;
  assert.ok(!process.env["OUTPOST_REQUIRE_TOOLS"], "python-chess is not installed");
  return skip(t, "python-chess is not installed");
}
