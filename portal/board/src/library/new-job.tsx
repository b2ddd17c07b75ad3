// Starting a job: the games, the effort and the cost.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { ENCODINGS } from "../bring/import";
import { recentGames, studyOf } from "../bring/sites";
import { LANGUAGE_CODES, languageName } from "../chess/language";
import { newId } from "../device/records";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { engines as allEngines, isHuman, isLocal, strongEngines } from "../engines/engines";
import { Answering } from "../hub/notice";
import { t } from "../language/messages";
import { rich } from "../language/rich";
import { effortsWith } from "../review/start";
import { go, pageOf } from "../route";
import { FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import type { Job, JobEstimate, OwnSide } from "../wire";
import { either } from "../words";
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
  [undefined, t("review-the-games")],
  ["white", t("check-a-repertoire-for")],
  ["black", t("check-a-repertoire-for-black")],
  ["both", t("check-every-move-of")],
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
  if (file.size > MAX_FILE_MIB * 2 ** 20) say(t("a-file-may-have", { limit: MAX_FILE_MIB }));
  else choose(file.name.replace(/(\.(pgn|txt|zip|gz|zst|bz2))+$/i, ""), file);
}

export function NewJob(): JSX.Element {
  return (
    <Card title={t("review-games-or-check")}>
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
    if (!pgn.trim()) throw new Error(t("user-has-no-games", { user, site }));
    if (skipped > 0) say(t("games-left-out-as", { skipped }));
    if (missingMonths.length > 0) say(t("site-does-not-have", { site, missingMonths: either(missingMonths) }));
    choose(t("user-on-site", { user, site }), new Blob([pgn]));
  };
  return (
    <>
      <div class="drop">
        <p class="quiet">{t("drop-a-pgn-file")}</p>
        <FileButton label={t("choose-a-file")} onFile={chooseFile} />
      </div>
      <Form layout="row fields wrap" onSubmit={() => run(fetchGames)}>
        <Select
          label={t("site")}
          value={site}
          options={(["Lichess", "chess.com"] as const).map((name) => [name, name])}
          onChange={(name) => configure({ site: name })}
        />
        <TextField
          label={t("user-name")}
          value={siteUser}
          required
          maxLength={30}
          onInput={(name) => configure({ siteUser: name })}
        />
        <Select
          label={t("latest")}
          value={games}
          options={SITE_GAMES.map((count) => [count, t("count-games", { count: count })])}
          onChange={setGames}
        />
        <button disabled={busy}>{busy ? t("fetching") : t("fetch")}</button>
      </Form>
      <Form
        layout="row fields"
        onSubmit={() => run(async () => choose(t("lichess-study"), new Blob([await studyOf(address)])))}
      >
        <TextField label={t("address-of-a-public")} value={address} required maxLength={200} onInput={setAddress} />
        <button disabled={busy}>{t("get-study")}</button>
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
  const engines = strongEngines.value.filter((engine) => !isLocal(engine));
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
      <TextField label={t("name")} value={name} maxLength={MAX_TEXT_CHARACTERS} onInput={setName} />
      <div class="row fields wrap">
        <Select label={t("task")} value={side} options={TASKS} onChange={setSide} />
        {side && side !== "both" && allEngines.value.some(isHuman) && (
          <Select
            label={t("opponents")}
            value={rating}
            options={[
              [0, t("any")],
              ...RATINGS.map((each) => [each, t("rated-about-rating", { rating: String(each) })] as const),
            ]}
            onChange={setRating}
          />
        )}
        <Select
          label={t("effort")}
          value={nodes}
          options={side ? effortsWith(usual) : [...effortsWith(usual), [NO_REVIEW, t("none-only-keep-the")]]}
          onChange={setEffort}
        />
        {nodes !== NO_REVIEW && engines.length > 1 && (
          <Select
            label={t("engine")}
            value={engine}
            options={engines.map(({ id, name }) => [id, name])}
            onChange={setWanted}
          />
        )}
      </div>
      <details>
        <summary>{t("notation-and-encoding")}</summary>
        <div class="row fields">
          <Select
            label={t("notation")}
            value={reading.notation}
            options={LANGUAGE_CODES.map((code) => [code, languageName(code)])}
            onChange={(notation) => setReading({ ...reading, notation })}
          />
          <Select
            label={t("encoding")}
            value={reading.encoding}
            options={Object.entries(ENCODINGS)}
            onChange={(encoding) => setReading({ ...reading, encoding })}
          />
        </div>
      </details>
      {estimate.loading && <Notice>{t("the-hub-is-reading")}</Notice>}
      {estimate.fault && <Pending fault={estimate.fault} retry={estimate.reload} />}
      {known && <Cost estimate={known} nodes={nodes} hasGames={!side} />}
      {known && <Problems noun={side ? "line" : "game"} {...known} />}
      <Fault text={fault} />
      <div class="row">
        <button class="primary" disabled={busy || !known?.items}>
          {busy ? t("sending") : t("start")}
        </button>
        <button type="button" disabled={busy} onClick={() => (chosen.value = undefined)}>
          {t("choose-other-games")}
        </button>
      </div>
      {nodes !== NO_REVIEW && <Answering />}
    </Form>
  );
}

function Cost({ estimate, nodes, hasGames }: { estimate: JobEstimate; nodes: number; hasGames: boolean }): JSX.Element {
  const { items, positions, costMs, slots, budget } = estimate;
  if (items === 0) return <Notice tone="warn">{t("no-game-in-this")}</Notice>;
  if (nodes === NO_REVIEW)
    return <Notice>{t("games-keeping-them-costs", { games: t("count-games", { count: items }) })}</Notice>;
  const seconds = ((costMs ?? 0) * nodes) / ESTIMATED_NODES / 1000;
  const left = budget && budget.remainingMs / 1000;
  const isShort = left !== null && left < seconds;
  return (
    <Notice tone={isShort || slots === 0 ? "warn" : "info"}>
      {rich("work-cost-about-time", {
        work: hasGames
          ? t("games-with-positions", {
              games: t("count-games", { count: items }),
              positions: t("count-positions", { count: positions }),
            })
          : t("count-positions", { count: positions }),
        time: <strong>{duration(seconds)}</strong>,
      })}{" "}
      {slots === 0 && `${t("no-node-serves-you")} `}
      {slots > 1 && `${t("with-slots-searches-at", { slots, slots2: duration(seconds / slots) })} `}
      {left !== null &&
        (left > 0 ? `${t("you-have-left-left", { left: duration(left) })} ` : `${t("you-have-none-left")} `)}
      {isShort && t("the-rest-is-done")}
    </Notice>
  );
}
