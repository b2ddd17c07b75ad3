// Brings in a position or a game: pasted, dropped, from a file or from a site.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { type Game, newGame } from "../chess/game";
import { type Language, LANGUAGE_CODES, LANGUAGES } from "../chess/language";
import { MoveError } from "../chess/notation";
import { readFen } from "../chess/position";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { causeOf } from "../words";
import { readGame, tagOf } from "../pgn/read";
import { type Draft, splitGames } from "../pgn/split";
import { readFile } from "../pgn/text";
import { detailsOf, titleOf } from "../pgn/title";
import { go, route } from "../route";
import { FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { isTyping } from "../ui/keys";
import { finderOf } from "./find";
import { recentGames } from "./sites";

const MAX_LISTED = 100;
const FEN = /^(["']?)(?:FEN:?\s*)?((?:[\w~]*\/){3}.*)\1$/i;
export const ENCODINGS = {
  "": "Detect",
  "utf-8": "UTF-8",
  "windows-1252": "Western (1252)",
  "windows-1250": "Central European (1250)",
  "windows-1251": "Cyrillic (1251)",
  "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1253": "Greek (1253)",
  "windows-1254": "Turkish (1254)",
  "windows-1257": "Baltic (1257)",
  gb18030: "Chinese (GB18030)",
  shift_jis: "Japanese (Shift JIS)",
};

/** The last text with several games, and the search in it. */
const lastFile = signal<{ drafts: Draft[]; filter: string } | undefined>(undefined);

/** An error's message, with the notation to choose if its move is legal in another. */
export function explained(error: unknown): string {
  let cause = error;
  while (cause instanceof Error && !(cause instanceof MoveError)) cause = cause.cause;
  const names = cause instanceof MoveError ? cause.legalIn.map((code) => LANGUAGES[code].name) : [];
  const advice = names.length > 0 ? ` Bring it again with Notation set to ${names.join(" or ")}.` : "";
  return causeOf(error) + advice;
}

async function textOf(file: File, encoding?: string): Promise<string> {
  const { text, guessed } = await readFile(file, encoding);
  if (guessed) say(`Read as ${guessed}. If names look wrong, bring it again with another encoding.`);
  return text;
}

function show(game: Game): void {
  const user = settings.value.siteUser.trim().toLowerCase();
  study.load(game, user && tagOf(game.tags, "Black").toLowerCase() === user ? "black" : "white");
  closeDialog();
  if (route.value.view !== "review") go("analyse");
}

/** Shows a position or a single game, or the picker if there are more. */
export function bring(text: string, language?: Language): void {
  const fen = FEN.exec(text.trim())?.[2];
  if (fen) return show(newGame(readFen(fen)));
  const drafts = splitGames(text, language);
  if (!drafts[0]) throw new Error("There is no FEN or game in this text.");
  if (drafts.length === 1) return show(readGame(drafts[0]));
  lastFile.value = { drafts, filter: "" };
  openDialog(<PickerDialog drafts={drafts} />);
}

/** Lets text or a file be pasted or dropped anywhere but in a field. */
export function acceptGames(): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const file = data?.files[0];
    if (!data || (isTyping(event) && !file)) return;
    event.preventDefault();
    const text = file ? textOf(file) : Promise.resolve(data.getData("text"));
    text.then(bring).catch((error: unknown) => openDialog(<ImportDialog key={Date.now()} fault={explained(error)} />));
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

export function ImportDialog({ fault: initialFault = "" }: { fault?: string }): JSX.Element {
  const [text, setText] = useState("");
  const [fault, setFault] = useState(initialFault);
  const [busy, setBusy] = useState(false);
  const [language, setLanguage] = useState<Language>("en");
  const [encoding, setEncoding] = useState("");
  const { site, siteUser } = settings.value;
  const { drafts } = lastFile.value ?? {};

  const attempt = (source: Promise<string>, written = language): void => {
    setFault("");
    setBusy(true);
    void source
      .then((text) => bring(text, written))
      .catch((error: unknown) => setFault(explained(error)))
      .then(() => setBusy(false));
  };
  const fetchRecent = async (): Promise<string> => {
    const { pgn, skipped, missingMonths } = await recentGames(site, siteUser.trim());
    if (!pgn.trim()) throw new Error(`${siteUser} has no games of chess on ${site}.`);
    if (skipped > 0) say(`Games left out as other variants: ${skipped}.`);
    if (missingMonths.length > 0) say(`${site} does not have the games of ${missingMonths.join(" or ")}.`);
    return pgn;
  };

  return (
    <Dialog title="Bring a game">
      {fault && <Notice tone="bad">{fault}</Notice>}
      {drafts && (
        <button onClick={() => openDialog(<PickerDialog drafts={drafts} />)}>
          Choose another of the {drafts.length} games
        </button>
      )}
      <Form onSubmit={() => attempt(Promise.resolve(text))}>
        <label class="field">
          FEN or PGN
          <textarea
            rows={7}
            value={text}
            required
            autofocus
            spellcheck={false}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <div class="row fields">
          <Select
            label="Notation"
            value={language}
            options={LANGUAGE_CODES.map((code) => [code, LANGUAGES[code].name])}
            onChange={setLanguage}
          />
          <Select label="Encoding" value={encoding} options={Object.entries(ENCODINGS)} onChange={setEncoding} />
        </div>
        <div class="row">
          <button class="primary">Load</button>
          <FileButton label="Open a file" onFile={(file) => attempt(textOf(file, encoding))} />
        </div>
      </Form>
      <h3>Recent games</h3>
      <Form layout="row fields" onSubmit={() => attempt(fetchRecent(), "en")}>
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
        <button disabled={busy}>Fetch</button>
      </Form>
    </Dialog>
  );
}

function PickerDialog({ drafts }: { drafts: Draft[] }): JSX.Element {
  const filter = lastFile.value?.filter ?? "";
  const [fault, setFault] = useState("");
  const matches = useMemo(() => finderOf(drafts), [drafts])(filter);
  const pick = (draft: Draft): void => {
    try {
      show(readGame(draft));
    } catch (error) {
      setFault(`Game ${drafts.indexOf(draft) + 1} cannot be read. ${explained(error)}`);
    }
  };
  return (
    <Dialog title={`Choose one of ${drafts.length} games`}>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <TextField
        label="Search players and events"
        value={filter}
        onInput={(text) => (lastFile.value = { drafts, filter: text })}
      />
      {matches.length === 0 && <Notice>No game has all of these words. Try fewer, such as one surname.</Notice>}
      <ul class="games">
        {matches.slice(0, MAX_LISTED).map((draft) => (
          <li>
            <button type="button" onClick={() => pick(draft)}>
              <strong>{titleOf(draft.tags)}</strong>
              <small>
                {[`${Math.ceil(draft.words / 2)} moves`, detailsOf(draft.tags)].filter(Boolean).join(" · ")}
              </small>
            </button>
          </li>
        ))}
      </ul>
      {matches.length > MAX_LISTED && <p class="quiet">Search to reach the other {matches.length - MAX_LISTED}.</p>}
    </Dialog>
  );
}
