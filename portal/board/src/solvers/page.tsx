// The solvers' page.

import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";

import { t } from "../language/messages";
import { LanguageSwitch } from "../language/rich";
import { Form, Notice, Select } from "../ui/controls";
import { causeOf } from "../words";
import type { Shown } from "./answers";
import { PuzzleGrid } from "./grid";
import { type Kind, KINDS } from "./kinds";
import { loadSolver } from "./solve";

type KindId = keyof typeof KINDS;

const solver = loadSolver().catch(() => {
  throw new Error(t("the-solver-could-not"));
});

function Puzzle({ id }: { id: KindId }): JSX.Element {
  const kind: Kind = KINDS[id];
  const [text, setText] = useState(kind.example);
  const [{ running, shown, fault }, setState] = useState<{ running?: AbortController; shown?: Shown; fault?: string }>(
    {},
  );
  // Whatever takes a search's place ends it.
  useEffect(() => () => running?.abort(), [running]);
  const change = (next: string): void => {
    setText(next);
    setState({});
  };
  const solve = (): void => {
    const mine = new AbortController();
    const end = (state: { shown?: Shown; fault?: string }): void =>
      setState((last) => (last.running === mine ? state : last));
    setState({ running: mine });
    solver
      .then((run) => run(id, text, mine.signal))
      .then(
        (answer) => end({ shown: kind.show(answer as never) }),
        (error: unknown) => end({ fault: causeOf(error) }),
      );
  };
  return (
    <Form layout={`stack ${id}`} onSubmit={solve}>
      <p class="quiet">{kind.help}</p>
      <PuzzleGrid kind={kind} text={text} marks={shown?.marks} onChange={change} />
      <div class="row wrap">
        <button class="primary" disabled={running !== undefined}>
          {t("solve-it")}
        </button>
        <button type="button" disabled={!running} onClick={() => setState({ fault: t("cancelled") })}>
          {t("cancel")}
        </button>
        <button type="button" onClick={() => change(kind.example)}>
          {t("example")}
        </button>
      </div>
      <div class="stack answer" role="status">
        {running ? t("solving") : shown?.sentences.map((sentence) => <p>{sentence}</p>)}
      </div>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <label class="field">
        {t("as-text")}
        <textarea rows={9} value={text} spellcheck={false} onInput={(event) => change(event.currentTarget.value)} />
      </label>
    </Form>
  );
}

function SolversPage(): JSX.Element {
  const [id, setId] = useState<KindId>("sudoku");
  const options = Object.entries(KINDS).map(([id, { name }]) => [id as KindId, name] as const);
  return (
    <>
      <header class="solvers">
        <h1 class="grow">{t("solvers")}</h1>
        <a href="/#puzzles=solver">{t("back-to-chess")}</a>
        <LanguageSwitch />
      </header>
      <main class="page solvers">
        <div class="card stack">
          <Select label={t("kind-of-puzzle")} value={id} options={options} onChange={setId} />
          <Puzzle key={id} id={id} />
          <p class="quiet">{t("everything-is-solved-on")}</p>
        </div>
      </main>
    </>
  );
}

document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
// The page shows once it needs nothing more from the hub.
void Promise.allSettled([solver]).then(() => render(<SolversPage />, document.body));
