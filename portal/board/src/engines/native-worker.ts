// Outpost's own engine as a worker that speaks UCI, a line to each message.

import { compile, instantiate } from "../wasm";

const print = (text: string): void =>
  text
    .trimEnd()
    .split("\n")
    .forEach((line) => postMessage(line));
const engine = compile("engine").then((module) => instantiate(module, print));

// A rejected promise would not reach the page's `onerror`.
onmessage = ({ data }: MessageEvent<string>) => void engine.then((send) => send(data)).catch(reportError);
