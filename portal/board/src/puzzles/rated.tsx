// Puzzles near the player's rating.

import type { JSX } from "preact";

import { configure, settings } from "../device/settings";
import { copy } from "../device/share";
import { t } from "../language/messages";
import { Lobby } from "../play/game";
import { fieldOf, go, pageOf } from "../route";
import { Attempt, isFlawless, isSpoilt } from "../training/attempt";
import { AttemptStage, Figures, Waiting } from "../training/stage";
import { Notice, type Option, Select } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import { About, OfflineNotice } from "./about";
import { markSeen, rate, ratedRecord } from "./progress";
import { puzzleById, puzzlesNear } from "./source";
import { openingName, themeName, useTags } from "./tags";
import { taskOf } from "./task";
import type { Puzzle, Tag } from "./wire";

/** A rating less certain than this is shown with a question mark. */
const PROVISIONAL_DEVIATION = 110;
/** The ratings that the hub may be asked for. */
const [EASIEST, HARDEST] = [400, 3200];
const DIFFICULTIES: Option<number>[] = [
  [-300, t("easier")],
  [0, t("normal")],
  [300, t("harder")],
];

interface Opened {
  /** The filter that it was chosen by. */
  key: string;
  puzzle: Puzzle;
  attempt: Attempt;
  offline: boolean;
  isRepeat: boolean;
}

/** Outlives the page, so that it is still there after a look at the analysis board. */
let current: Opened | undefined;

async function open(key: string): Promise<Opened | null> {
  if (current?.key === key) return current;
  const { rating, seen } = ratedRecord.value;
  const wanted = Math.max(EASIEST, Math.min(rating + settings.value.puzzleOffset, HARDEST));
  const filter = { rating: wanted, theme: fieldOf("theme"), opening: fieldOf("opening") };
  const { puzzles, offline } = await (fieldOf("id") ? puzzleById(fieldOf("id")) : puzzlesNear(filter, seen));
  const [puzzle] = puzzles;
  if (!puzzle) return null;

  const isRepeat = seen.includes(puzzle.id);
  let settled: boolean | undefined;
  const attempt = new Attempt(taskOf(puzzle), {
    onProgress(progress) {
      // Another tab may have tried it since it was opened.
      settled ??= ratedRecord.value.seen.includes(puzzle.id);
      markSeen(puzzle);
      if (settled || !(isSpoilt(progress) || isFlawless(progress))) return;
      settled = true;
      rate(puzzle, isFlawless(progress), Date.now());
    },
  });
  return (current = { key, puzzle, attempt, offline, isRepeat });
}

export function RatedPage(): JSX.Element {
  const key = JSON.stringify([fieldOf("id"), fieldOf("theme"), fieldOf("opening"), settings.value.puzzleOffset]);
  const { value, fault, loading, reload } = useLoaded(key, () => open(key));
  if (!value) {
    return (
      <Lobby title={t("rated-puzzles")}>
        {value === null && !loading ? (
          <Notice>
            {t("no-puzzle-here-fits")} <a href={`#${pageOf("puzzles", "rated")}`}>{t("take-any-puzzle")}</a>
          </Notice>
        ) : (
          <Waiting fault={fault} retry={reload} />
        )}
        <Standing />
        {!loading && <Filters />}
      </Lobby>
    );
  }
  const { puzzle, attempt, offline, isRepeat } = value;
  const { outcome, hinted, marks } = attempt.state.value;
  const next = (): void => {
    current = undefined;
    if (fieldOf("id")) go(pageOf("puzzles", "rated"));
    else reload();
  };
  const link = `${location.origin}/#${pageOf("puzzles", "rated", { id: puzzle.id })}`;
  return (
    <AttemptStage attempt={attempt} next={{ label: t("next-puzzle"), run: next }}>
      {offline && <OfflineNotice />}
      <div class="row spread">
        <Standing />
        <button class="small" onClick={() => void copy(link, t("link"))}>
          {t("copy-link")}
        </button>
      </div>
      <Recent />
      <About puzzle={puzzle} ended={outcome !== undefined} />
      {isRepeat && <p class="claim">{t("you-have-seen-this")}</p>}
      {!isRepeat && (hinted || marks.includes("helped")) && <p class="claim">{t("after-a-hint-solving")}</p>}
      <Filters />
    </AttemptStage>
  );
}

function Standing(): JSX.Element {
  const { rating, deviation, played } = ratedRecord.value;
  const shown = `${Math.round(rating)}${deviation > PROVISIONAL_DEVIATION ? "?" : ""}`;
  return <Figures figures={{ [t("your-rating")]: shown, [t("played")]: played }} />;
}

function Recent(): JSX.Element | null {
  const { recent } = ratedRecord.value;
  if (recent.length === 0) return null;
  return (
    <div class="row wrap results" role="group" aria-label={t("latest-results")}>
      {recent.map(({ id, solved, change }) => (
        <a
          class={solved ? "solved" : "failed"}
          href={`#${pageOf("puzzles", "rated", { id })}`}
          title={t("try-it-again")}
        >
          {solved ? "+" : "−"}
          {Math.abs(change)}
        </a>
      ))}
    </div>
  );
}

function optionsOf(tags: readonly Tag[], chosen: string, nameOf: (tag: string) => string): Option<string>[] {
  const listed = !chosen || tags.some(({ name }) => name === chosen) ? tags : [...tags, { name: chosen, count: 0 }];
  const options = listed.map(({ name, count }): Option<string> => [name, `${nameOf(name)} (${count})`]);
  return [["", t("any")], ...options.sort(([, a], [, b]) => a.localeCompare(b))];
}

function Filters(): JSX.Element {
  const tags = useTags();
  const [theme, opening] = [fieldOf("theme"), fieldOf("opening")];
  const openings = optionsOf(tags.openings, opening, openingName);
  const choose = (change: object): void => go(pageOf("puzzles", "rated", { theme, opening, ...change }));
  return (
    <div class="row fields">
      <Select
        label={t("theme")}
        value={theme}
        options={optionsOf(tags.themes, theme, themeName)}
        onChange={(theme) => choose({ theme })}
      />
      {openings.length > 1 && (
        <Select label={t("opening")} value={opening} options={openings} onChange={(opening) => choose({ opening })} />
      )}
      <Select
        label={t("difficulty")}
        value={settings.value.puzzleOffset}
        options={DIFFICULTIES}
        onChange={(puzzleOffset) => configure({ puzzleOffset })}
      />
    </div>
  );
}
