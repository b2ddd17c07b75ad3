// Brings in a position or a game: pasted, dropped, from a file or from a site.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { type Game, newGame } from "../chess/game";
import { type Language, LANGUAGE_CODES, languageName } from "../chess/language";
import { MoveError } from "../chess/notation";
import { readFen } from "../chess/position";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { t } from "../language/messages";
import { readGame, tagOf } from "../pgn/read";
import { type Draft, splitGames } from "../pgn/split";
import { readFile } from "../pgn/text";
import { detailsOf, titleOf } from "../pgn/title";
import { go, route } from "../route";
import { FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { isTyping } from "../ui/keys";
import { causeOf, either } from "../words";
import { finderOf } from "./find";
import { recentGames } from "./sites";

const MAX_LISTED = 100;
const FEN = /^(["']?)(?:FEN:?\s*)?((?:[\w~]*\/){3}.*)\1$/i;
export const ENCODINGS = {
  "": t("detect"),
  "utf-8": "UTF-8",
  "windows-1252": t("western-1252"),
  "windows-1250": t("central-european-1250"),
  "windows-1251": t("cyrillic-1251"),
  "koi8-r": t("cyrillic-koi8-r"),
  "windows-1253": t("greek-1253"),
  "windows-1254": t("turkish-1254"),
  "windows-1257": t("baltic-1257"),
  gb18030: t("chinese-gb18030"),
  shift_jis: t("japanese-shift-jis"),
};

/** The last text with several games, and the search in it. */
const lastFile = signal<{ drafts: Draft[]; filter: string } | undefined>(undefined);

/** An error's message, with the notation to choose if its move is legal in another. */
export function explained(error: unknown): string {
  let cause = error;
  while (cause instanceof Error && !(cause instanceof MoveError)) cause = cause.cause;
  const names = cause instanceof MoveError ? cause.legalIn.map((code) => languageName(code)) : [];
  const advice = names.length > 0 ? ` ${t("bring-it-again-with", { names: either(names) })}` : "";
  return causeOf(error) + advice;
}

async function textOf(file: Blob, encoding?: string): Promise<string> {
  const { text, guessed } = await readFile(file, encoding);
  if (guessed) say(t("read-as-guessed-if", { guessed }));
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
  if (!drafts[0]) throw new Error(t("there-is-no-fen"));
  if (drafts.length === 1) return show(readGame(drafts[0]));
  lastFile.value = { drafts, filter: "" };
  openDialog(<PickerDialog drafts={drafts} />);
}

function bringOrExplain(text: Promise<string>): void {
  text.then(bring).catch((error: unknown) => openDialog(<ImportDialog key={Date.now()} fault={explained(error)} />));
}

export const bringFile = (file: Blob): void => bringOrExplain(textOf(file));

/** Lets text or a file be pasted or dropped anywhere but in a field. */
export function acceptGames(): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const file = data?.files[0];
    if (!data || (isTyping(event) && !file)) return;
    event.preventDefault();
    bringOrExplain(file ? textOf(file) : Promise.resolve(data.getData("text")));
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
    if (!pgn.trim()) throw new Error(t("siteuser-has-no-games", { siteUser, site }));
    if (skipped > 0) say(t("games-left-out-as", { skipped }));
    if (missingMonths.length > 0) say(t("site-does-not-have", { site, missingMonths: either(missingMonths) }));
    return pgn;
  };

  return (
    <Dialog title={t("bring-a-game")}>
      {fault && <Notice tone="bad">{fault}</Notice>}
      {drafts && (
        <button onClick={() => openDialog(<PickerDialog drafts={drafts} />)}>
          {t("choose-another-of-the", { count: drafts.length })}
        </button>
      )}
      <Form onSubmit={() => attempt(Promise.resolve(text))}>
        <label class="field">
          {t("fen-or-pgn")}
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
            label={t("notation")}
            value={language}
            options={LANGUAGE_CODES.map((code) => [code, languageName(code)])}
            onChange={setLanguage}
          />
          <Select label={t("encoding")} value={encoding} options={Object.entries(ENCODINGS)} onChange={setEncoding} />
        </div>
        <div class="row">
          <button class="primary">{t("load")}</button>
          <FileButton label={t("open-a-file")} onFile={(file) => attempt(textOf(file, encoding))} />
        </div>
      </Form>
      <h3>{t("recent-games")}</h3>
      <Form layout="row fields" onSubmit={() => attempt(fetchRecent(), "en")}>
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
        <button disabled={busy}>{t("fetch")}</button>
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
      setFault(t("game-drafts-cannot-be", { drafts: drafts.indexOf(draft) + 1, error: explained(error) }));
    }
  };
  return (
    <Dialog title={t("choose-one-of-count", { count: drafts.length })}>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <TextField
        label={t("search-players-and-events")}
        value={filter}
        onInput={(text) => (lastFile.value = { drafts, filter: text })}
      />
      {matches.length === 0 && <Notice>{t("no-game-has-all")}</Notice>}
      <ul class="games">
        {matches.slice(0, MAX_LISTED).map((draft) => (
          <li>
            <button type="button" onClick={() => pick(draft)}>
              <strong>{titleOf(draft.tags)}</strong>
              <small>
                {[t("count-moves", { count: Math.ceil(draft.words / 2) }), detailsOf(draft.tags)]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </button>
          </li>
        ))}
      </ul>
      {matches.length > MAX_LISTED && (
        <p class="quiet">{t("search-to-reach-the", { matches: matches.length - MAX_LISTED })}</p>
      )}
    </Dialog>
  );
}
