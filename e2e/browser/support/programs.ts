// Starts Outpost's real programs. Each ends with the test that started it.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import type { TestContext } from "node:test";

import { cleanUp } from "./cleanup.ts";

export type Settings = Record<string, string>;

const TARGET = process.env["CARGO_TARGET_DIR"] ?? resolve(import.meta.dirname, "../../../target");
const PROGRAMS = process.env["OUTPOST_PROGRAMS"] ?? join(TARGET, "debug");

/** A running program and all that it has printed. */
export class Program {
  output = "";
  readonly exited: Promise<number | null>;

  constructor(private readonly child: ChildProcess) {
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => {
        this.output += text;
        child.emit("printed");
      });
    }
    this.exited = once(child, "close").then(() => child.exitCode);
  }

  /** The first text that it prints that matches `pattern`. */
  async printed(pattern: RegExp): Promise<string> {
    for (let running = true; ; ) {
      const match = pattern.exec(this.output);
      if (match) return match[0];
      if (!running) throw new Error(`it ended without printing ${pattern}:\n${this.output}`);
      running = await Promise.race([once(this.child, "printed").then(() => true), this.exited.then(() => false)]);
    }
  }

  /** Stops it, with whatever its shell started. */
  async stop(): Promise<void> {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid, "SIGTERM");
    await this.exited;
  }
}

/** A computer with an empty home folder and Outpost's programs on its PATH. */
export class Machine {
  readonly home = mkdtempSync(join(tmpdir(), "outpost-browser-"));
  private readonly running: Program[] = [];

  constructor(test: TestContext) {
    cleanUp(test, async () => {
      await Promise.all(this.running.map((program) => program.stop()));
      rmSync(this.home, { recursive: true });
    });
  }

  /** Starts `command` in a shell, as if it had been pasted. */
  start(command: string, settings: Settings = {}): Program {
    const env = this.environment(settings);
    const program = new Program(spawn("sh", ["-c", command], { cwd: this.home, env, detached: true }));
    this.running.push(program);
    return program;
  }

  /** Runs `outpost-hub admin` on this machine's hub. */
  admin(...words: string[]): Record<string, string> {
    const options = { env: this.environment({}), encoding: "utf8" } as const;
    return JSON.parse(execFileSync("outpost-hub", ["--json", "admin", ...words], options)) as Record<string, string>;
  }

  /** Starts a hub on a free port of loopback. It has no Lichess unless `settings` names one. */
  async startHub(settings: Settings = {}): Promise<Hub> {
    const program = this.start("outpost-hub", { PORT: "0", LICHESS_URL: "off", ...settings });
    return { program, address: await program.printed(/(?<=listening on )\S+(?=\n)/) };
  }

  private environment(settings: Settings): Settings {
    return {
      PATH: [PROGRAMS, process.env["PATH"]].join(delimiter),
      HOME: this.home,
      ENGINES_CONFIG: resolve(import.meta.dirname, "native-only.json"),
      MAIA: "off",
      NODE_CPUS: "1",
      NODE_PRIORITY: "normal",
      ...settings,
    };
  }
}

export interface Hub {
  program: Program;
  /** Where it listens, such as `http://127.0.0.1:40000`. */
  address: string;
}
