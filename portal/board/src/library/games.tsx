// The search for games. It is kept in the address, so that Back from a game returns to it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { t } from "../language/messages";
import { fieldOf } from "../route";
import { Check, Form, Select, TextField } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import type { GamePage } from "../wire";
import { account, Names } from "./account";
import { changeFields } from "./address";
import { call, MAX_TEXT_CHARACTERS } from "./api";
import { GameRow } from "./game-row";
import { Card, Pending } from "./parts";

const PAGE_GAMES = 50;
const RESULTS = {
  "": t("any"),
  "1-0": t("white-won"),
  "0-1": t("black-won"),
  "1/2-1/2": t("drawn"),
  "*": t("unfinished"),
};
/** The player is `name`, since `player` in an address asks for a report. */
const FIELDS = ["name", "event", "opening", "from", "to", "result", "mine", "offset"] as const;

type Search = Record<(typeof FIELDS)[number], string>;

const searchInAddress = (): Search => Object.fromEntries(FIELDS.map((field) => [field, fieldOf(field)])) as Search;

/** All games, or those of a job. They are fetched again when `stage` changes. */
export function Games({ job, stage }: { job?: string; stage?: string }): JSX.Element {
  const search = searchInAddress();
  const { name: player, ...rest } = search;
  const offset = Number(search.offset) || 0;
  const { value, fault, loading, reload } = useLoaded(JSON.stringify([search, stage, account.value]), () =>
    call<GamePage>(["games"], { query: { ...rest, player, job, limit: PAGE_GAMES } }),
  );
  const turn = (by: number) => () => changeFields({ ...search, offset: String(Math.max(offset + by, 0)) });
  return (
    <Card title={t("games")} kind={stage && "unprinted"}>
      <SearchForm search={search} onSearch={(next) => changeFields({ ...next, offset: "" })} />
      {search.mine && !fieldOf("link") && <Names />}
      {!value && <Pending fault={fault} retry={reload} />}
      {value && (
        <>
          <p class="quiet" role="status">
            {value.total > 0
              ? t("games-latest-first", { games: t("count-games", { count: value.total }) })
              : t("no-games-are-found")}
          </p>
          <ul class="listed" aria-label={t("games")} aria-busy={loading}>
            {value.games.map((game) => (
              <GameRow key={game.id} game={game} names={search.mine ? account.value.names : [player]} />
            ))}
          </ul>
          {(offset > 0 || value.total > PAGE_GAMES) && (
            <div class="row spread">
              <button disabled={offset === 0} onClick={turn(-PAGE_GAMES)}>
                {t("later")}
              </button>
              <span class="quiet">
                {t("page-page-of-pages", {
                  page: Math.ceil(offset / PAGE_GAMES) + 1,
                  pages: Math.ceil(value.total / PAGE_GAMES),
                })}
              </span>
              <button disabled={offset + PAGE_GAMES >= value.total} onClick={turn(PAGE_GAMES)}>
                {t("earlier")}
              </button>
            </div>
          )}
        </>
      )}
    </Card>
  );
}

function SearchForm({ search, onSearch }: { search: Search; onSearch: (search: Search) => void }): JSX.Element {
  const [typed, setTyped] = useState(search);
  useEffect(() => setTyped(search), [JSON.stringify(search)]);
  const text = (field: keyof Search, label: string, placeholder?: string): JSX.Element => (
    <TextField
      label={label}
      value={typed[field]}
      placeholder={placeholder}
      maxLength={MAX_TEXT_CHARACTERS}
      onInput={(value) => setTyped((last) => ({ ...last, [field]: value }))}
    />
  );
  return (
    <Form layout="filters" onSubmit={() => onSearch(typed)}>
      {text("name", t("player"))}
      {text("event", t("event"))}
      {text("opening", t("opening"))}
      <Select
        label={t("result")}
        value={typed.result}
        options={Object.entries(RESULTS)}
        onChange={(result) => onSearch({ ...typed, result })}
      />
      {text("from", t("from-date"), "2024-09")}
      {text("to", t("to-date"), "2025-06-30")}
      <div class="row">
        <button>{t("search")}</button>
        {!fieldOf("link") && (
          <Check
            label={t("my-games")}
            checked={typed.mine !== ""}
            onChange={(on) => onSearch({ ...typed, mine: on ? "true" : "" })}
          />
        )}
      </div>
    </Form>
  );
}
