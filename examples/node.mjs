// Analyses a position, then reviews a PGN file as a job. It needs Node.js 20 and the hub's module:
//   curl -O https://chess.example.org/api/v1/outpost.mjs
//   OUTPOST_HUB=https://chess.example.org OUTPOST_TOKEN=dc1_... node node.mjs games.pgn

import { readFile } from "node:fs/promises";

import { Outpost } from "./outpost.mjs";

const { OUTPOST_HUB = "http://127.0.0.1:8580", OUTPOST_TOKEN } = process.env;
const hub = new Outpost({ hub: OUTPOST_HUB, token: OUTPOST_TOKEN });

const onLines = ([best]) => console.log(`depth ${best.depth}: ${best.san.join(" ")}`);
const analysis = await hub.analyse({ moves: ["e4", "e5"], depth: 8 }, { onLines });
console.log(`best move: ${analysis.san}`);

const job = await hub.createJob(await readFile(process.argv[2]), { kind: "review", nodes: 20_000 });
await hub.waitForJob(job.id);
for await (const { tags, accuracy } of hub.results(job.id)) {
  console.log(`${tags.White} - ${tags.Black}: ${accuracy.white}% and ${accuracy.black}%`);
}
