// Starting a job: the games, the effort and the cost.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { ENCODINGS } from "../bring/import";
import { recentGames, studyOf } from "../bring/sites";
import { LANGUAGE_CODES, LANGUAGES } from "../chess/language";
import { newId } from "../device/records";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { BROWSER, engines as allEngines, isHuman, strongEngines } from "../engines/engines";
import { Answering } from "../hub/notice";
import { effortsWith } from "../review/start";
import { go, pageOf } from "../route";
import { FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import type { Job, JobEstimate, OwnSide } from "../wire";
import { counted } from "../words";
import { call, MAX_TEXT_CHARACTERS } from "./api";
import { Card, duration, Fault, Pending, Problems } from "./parts";
import { useAction } from "./use-action";

/** The hub's limit. */
const MAX_FILE_MIB = 64;
/** The cost grows with the nodes, so the file is sent for one estimate and not for each effort. */
const ESTIMATED_NODES = 1_000_000;
const NO_REVIEW = 0;
const SITE_GAMES = [20, 100, 300];
const SITE_MONTHS = 12;
const TASKS: [OwnSide | undefined, string][] = [
  [undefined, "Review the games"],
  ["white", "Check a repertoire for White"],
  ["black", "Check a repertoire for Black"],
  ["both", "Check every move of every line"],
];
const RATINGS = [1100, 1300, 1500, 1700, 1900];

interface Chosen {
  id: string;
  name: string;
  file: Blob;
}

/** The games that are chosen but not yet handed over. */
const chosen = signal<Chosen | undefined>(undefined);

function choose(name: string, file: Blob): void {
  chosen.value = { id: newId(), name: Array.from(name).slice(0, MAX_TEXT_CHARACTERS).join(""), file };
}

export function chooseFile(file: File): void {
  if (file.size > MAX_FILE_MIB * 2 ** 20) say(`A file may have ${MAX_FILE_MIB} MiB. Compress or split it.`);
  else choose(file.name.replace(/(\.(pgn|txt|zip|gz|zst|bz2))+$/i, ""), file);
}

export function NewJob(): JSX.Element {
  return (
    <Card title="Review games, or check a repertoire">
      {chosen.value ? <Order key={chosen.value.id} {...chosen.value} /> : <Source />}
    </Card>
  );
}

function Source(): JSX.Element {
  const [games, setGames] = useState(100);
  const { busy, fault, run } = useAction();
  const [address, setAddress] = useState("");
  const { site, siteUser } = settings.value;
  const fetchGames = async (): Promise<void> => {
    const user = siteUser.trim();
    const { pgn, skipped, missingMonths } = await recentGames(site, user, { games, months: SITE_MONTHS });
    if (!pgn.trim()) throw new Error(`${user} has no games of chess on ${site}.`);
    if (skipped > 0) say(`Games left out as other variants: ${skipped}.`);
    if (missingMonths.length > 0) say(`${site} does not have the games of ${missingMonths.join(" or ")}.`);
    choose(`${user} on ${site}`, new Blob([pgn]));
  };
  return (
    <>
      <div class="drop">
        <p class="quiet">Drop a PGN file here, plain or compressed. The hub works on after you close this page.</p>
        <FileButton label="Choose a file" onFile={chooseFile} />
      </div>
      <Form layout="row fields wrap" onSubmit={() => run(fetchGames)}>
        <Select
          label="Site"
          value={site}
          options={(["Lichess", "chess.com"] as const).map((name) => [name, name])}
          onChange={(name) => configure({ site: name })}
        />
        <TextField
          label="User name"
          value={siteUser}
          required
          maxLength={30}
          onInput={(name) => configure({ siteUser: name })}
        />
        <Select
          label="Latest"
          value={games}
          options={SITE_GAMES.map((count) => [count, counted(count, "game")])}
          onChange={setGames}
        />
        <button disabled={busy}>{busy ? "Fetching…" : "Fetch"}</button>
      </Form>
      <Form
        layout="row fields"
        onSubmit={() => run(async () => choose("Lichess study", new Blob([await studyOf(address)])))}
      >
        <TextField
          label="Address of a public Lichess study"
          value={address}
          required
          maxLength={200}
          onInput={setAddress}
        />
        <button disabled={busy}>Get study</button>
      </Form>
      <Fault text={fault} />
    </>
  );
}

function Order({ name: givenName, file }: Chosen): JSX.Element {
  const [name, setName] = useState(givenName);
  const usual = settings.value.reviewNodes;
  const [effort, setEffort] = useState(usual);
  const [side, setSide] = useState<OwnSide>();
  const [rating, setRating] = useState(0);
  const nodes = side ? effort || usual : effort;
  const task = side ? { kind: "repertoire", side, rating: side === "both" ? 0 : rating } : { kind: "review" };
  const [wanted, setWanted] = useState<string | undefined>(settings.value.reviewEngine);
  const [reading, setReading] = useState({ notation: "en", encoding: "" });
  const { busy, fault, run } = useAction();
  const engines = strongEngines.value.filter((engine) => engine !== BROWSER);
  const engine = (engines.find(({ id }) => id === wanted) ?? engines[0])?.id;

  const estimate = useLoaded(JSON.stringify([reading, side]), () =>
    call<JobEstimate>(["estimate"], {
      method: "POST",
      query: { kind: task.kind, side, nodes: ESTIMATED_NODES, ...reading },
      body: file,
    }),
  );
  const query = { name, ...reading, ...(nodes === NO_REVIEW ? { kind: "import" } : { ...task, engine, nodes }) };
  // The same order has the same key, so neither a second press nor a try after a lost answer makes another job.
  const idempotencyKey = useMemo(newId, [JSON.stringify(query)]);
  const start = async (): Promise<void> => {
    const { id } = await call<Job>(["jobs"], { method: "POST", query, body: file, idempotencyKey });
    chosen.value = undefined;
    go(pageOf("library", "jobs", { job: id }));
  };

  const known = estimate.loading ? undefined : estimate.value;
  return (
    <Form onSubmit={() => run(start)}>
      <TextField label="Name" value={name} maxLength={MAX_TEXT_CHARACTERS} onInput={setName} />
      <div class="row fields wrap">
        <Select label="Task" value={side} options={TASKS} onChange={setSide} />
        {side && side !== "both" && allEngines.value.some(isHuman) && (
          <Select
            label="Opponents"
            value={rating}
            options={[[0, "Any"], ...RATINGS.map((each) => [each, `Rated about ${each}`] as const)]}
            onChange={setRating}
          />
        )}
        <Select
          label="Effort"
          value={nodes}
          options={side ? effortsWith(usual) : [...effortsWith(usual), [NO_REVIEW, "None: only keep the games"]]}
          onChange={setEffort}
        />
        {nodes !== NO_REVIEW && engines.length > 1 && (
          <Select
            label="Engine"
            value={engine}
            options={engines.map(({ id, name }) => [id, name])}
            onChange={setWanted}
          />
        )}
      </div>
      <details>
        <summary>Notation and encoding</summary>
        <div class="row fields">
          <Select
            label="Notation"
            value={reading.notation}
            options={LANGUAGE_CODES.map((code) => [code, LANGUAGES[code].name])}
            onChange={(notation) => setReading({ ...reading, notation })}
          />
          <Select
            label="Encoding"
            value={reading.encoding}
            options={Object.entries(ENCODINGS)}
            onChange={(encoding) => setReading({ ...reading, encoding })}
          />
        </div>
      </details>
      {estimate.loading && <Notice>The hub is reading the file…</Notice>}
      {estimate.fault && <Pending fault={estimate.fault} retry={estimate.reload} />}
      {known && <Cost estimate={known} nodes={nodes} hasGames={!side} />}
      {known && <Problems noun={side ? "line" : "game"} {...known} />}
      <Fault text={fault} />
      <div class="row">
        <button class="primary" disabled={busy || !known?.items}>
          {busy ? "Sending…" : "Start"}
        </button>
        <button type="button" disabled={busy} onClick={() => (chosen.value = undefined)}>
          Choose other games
        </button>
      </div>
      {nodes !== NO_REVIEW && <Answering />}
    </Form>
  );
}

function Cost({ estimate, nodes, hasGames }: { estimate: JobEstimate; nodes: number; hasGames: boolean }): JSX.Element {
  const { items, positions, costMs, slots, budget } = estimate;
  if (items === 0) return <Notice tone="warn">No game in this file can be read.</Notice>;
  if (nodes === NO_REVIEW) return <Notice>{counted(items, "game")}. Keeping them costs no search time.</Notice>;
  const seconds = ((costMs ?? 0) * nodes) / ESTIMATED_NODES / 1000;
  const left = budget && budget.remainingMs / 1000;
  const isShort = left !== null && left < seconds;
  return (
    <Notice tone={isShort || slots === 0 ? "warn" : "info"}>
      {hasGames && `${counted(items, "game")} with `}
      {counted(positions, "position")} cost about <strong>{duration(seconds)}</strong> of search time, at a million
      nodes a second. {slots === 0 && "No node serves you now, so the job will wait for one. "}
      {slots > 1 && `With ${slots} searches at once, that takes about ${duration(seconds / slots)}. `}
      {left !== null && `You have ${left > 0 ? duration(left) : "none"} left today. `}
      {isShort && "The rest is done on idle nodes, or when your time returns."}
    </Notice>
  );
}
