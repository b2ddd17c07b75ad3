// The controls of a donating tab, inside the portal's page.

import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";

import { findFullStockfish, fullProgram } from "../engines/full";
import { FullStockfishOffer } from "../engines/full-offer";
import { NATIVE_PROGRAM } from "../engines/program";
import { decimal, t } from "../language/messages";
import { Select } from "../ui/controls";
import { given, TabNode } from "./node";
import { pause } from "./pause";

const MAX_CORES = 16;
const CORES = Array.from({ length: Math.min(navigator.hardwareConcurrency, MAX_CORES) }, (_, index) => index + 1);

const place = document.getElementById("donation") ?? document.body;
const cores = signal(1);
const node = signal<TabNode | undefined>(undefined);

function start(): void {
  const program = fullProgram.value;
  const engine = program ? { id: "stockfish", program } : { id: "outpost", program: NATIVE_PROGRAM };
  node.peek()?.end("");
  node.value = new TabNode(place.dataset.token ?? "", engine);
}

function Donation(): JSX.Element {
  const isRunning = node.value?.hasEnded.value === false;
  return (
    <>
      <p class="note info" role="status">
        {node.value?.status.value ?? t("connecting")}
      </p>
      <dl class="stats">
        <div>
          <dt>{t("searches")}</dt>
          <dd>{decimal(given.value.searches)}</dd>
        </div>
        <div>
          <dt>{t("positions-searched")}</dt>
          <dd>{decimal(given.value.positions)}</dd>
        </div>
      </dl>
      <Select
        label={t("cores")}
        value={cores.value}
        options={CORES.map((count) => [count, String(count)])}
        onChange={(count) => (cores.value = count)}
      />
      <div class="row">
        <button class="primary" onClick={isRunning ? () => node.value?.end(t("stopped")) : start}>
          {isRunning ? t("stop") : t("start-again")}
        </button>
      </div>
      <p class="quiet">{fullProgram.value ? t("this-tab-runs-stockfish") : t("this-tab-runs-outposts")}</p>
      <FullStockfishOffer />
    </>
  );
}

render(<Donation />, place);
effect(() => node.value?.lend(cores.value, pause.value));
// A change of engine makes a new node, unless the visitor has stopped.
void findFullStockfish().then(() => fullProgram.subscribe(() => (node.peek()?.hasEnded.peek() ? undefined : start())));
