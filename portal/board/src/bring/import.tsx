// Brings in a position or a game: pasted, dropped, from a file or from a site.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import * as study from "../analyse/study";
import { type Game, newGame } from "../chess/game";
import { readFen } from "../chess/position";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { causeOf } from "../words";
import { readGame, tagOf } from "../pgn/read";
import { type Draft, splitGames } from "../pgn/split";
import { readText } from "../pgn/text";
import { detailsOf, titleOf } from "../pgn/title";
import { go, route } from "../route";
import { FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { isTyping } from "../ui/keys";
import { recentGames } from "./sites";

const MAX_LISTED = 100;
const FEN = /^["']?(?:FEN:?\s*)?((?:[\w~]*\/){3}[^"'\n]*)["']?$/i;
/** The operations that follow a position in EPD. */
const EPD_OPERATIONS = /\s+[a-z]\w+ [^;]*;.*$/;

function show(game: Game): void {
  const user = settings.value.siteUser.trim().toLowerCase();
  study.load(game, user && tagOf(game.tags, "Black").toLowerCase() === user ? "black" : "white");
  closeDialog();
  if (route.value.view !== "review") go("analyse");
}

/** Shows a position or a single game, or the picker if there are more. */
function bring(text: string): void {
  const fen = FEN.exec(text.trim())?.[1];
  if (fen) return show(newGame(readFen(fen.replace(EPD_OPERATIONS, ""))));
  const drafts = splitGames(text);
  if (!drafts[0]) throw new Error("There is no FEN or game in this text.");
  if (drafts.length === 1) show(readGame(drafts[0]));
  else openDialog(<PickerDialog drafts={drafts} />);
}

/** Lets text or a file be pasted or dropped anywhere but in a field. */
export function acceptGames(): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const file = data?.files[0];
    if (!data || (isTyping(event) && !file)) return;
    event.preventDefault();
    const text = file ? readText(file) : Promise.resolve(data.getData("text"));
    text.then(bring).catch((error: unknown) => openDialog(<ImportDialog key={Date.now()} fault={causeOf(error)} />));
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

export function ImportDialog({ fault: initialFault = "" }: { fault?: string }): JSX.Element {
  const [text, setText] = useState("");
  const [fault, setFault] = useState(initialFault);
  const [busy, setBusy] = useState(false);
  const { site, siteUser } = settings.value;

  const attempt = (source: Promise<string>): void => {
    setFault("");
    setBusy(true);
    void source
      .then(bring)
      .catch((error: unknown) => setFault(causeOf(error)))
      .then(() => setBusy(false));
  };
  const fetchRecent = async (): Promise<string> => {
    const { pgn, skipped } = await recentGames(site, siteUser.trim());
    if (!pgn.trim()) throw new Error(`${siteUser} has no games of chess on ${site}.`);
    if (skipped > 0) say(`Games left out as other variants: ${skipped}.`);
    return pgn;
  };

  return (
    <Dialog title="Bring a game">
      {fault && <Notice tone="bad">{fault}</Notice>}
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
        <div class="row">
          <button class="primary">Load</button>
          <FileButton label="Open a file" onFile={(file) => attempt(readText(file))} />
        </div>
      </Form>
      <h3>Recent games</h3>
      <Form layout="row fields" onSubmit={() => attempt(fetchRecent())}>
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
  const [filter, setFilter] = useState("");
  const [fault, setFault] = useState("");
  const wanted = filter.trim().toLowerCase();
  const matches = drafts.filter(
    ({ tags }) => !wanted || [...tags.values()].some((value) => value.toLowerCase().includes(wanted)),
  );
  const pick = (draft: Draft): void => {
    try {
      show(readGame(draft));
    } catch (error) {
      setFault(`Game ${drafts.indexOf(draft) + 1} cannot be read. ${causeOf(error)}`);
    }
  };
  return (
    <Dialog title={`Choose one of ${drafts.length} games`}>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <TextField label="Search players and events" value={filter} onInput={setFilter} />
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
