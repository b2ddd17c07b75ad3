// Puzzles from the player's own games.

import { signal } from "@preact/signals";
import { type Color, COLORS } from "chessops/types";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { SIDE_NAMES } from "../chess/position";
import { link } from "../hub/connection";
import { t } from "../language/messages";
import { readFirstGame } from "../pgn/read";
import { Confirm, Lobby } from "../play/game";
import type { KeptReview } from "../review/library";
import { go } from "../route";
import { type Lesson, lessonOf } from "../training/lesson";
import { whenDue } from "../training/schedule";
import { AttemptStage, Figures } from "../training/stage";
import { today } from "../training/today";
import { IconButton, Notice } from "../ui/controls";
import { causeOf } from "../words";
import * as mining from "./mining";
import { dueMistakes, type Mistake, mistakes, unmined } from "./mining";

/** Outlives the page, so that it is still there after a look at the analysis board. */
const lesson = signal<Lesson<Mistake> | undefined>(undefined);

function next(): void {
  const [card] = dueMistakes.value;
  lesson.value = card && lessonOf(card, mining.mistakeTask(card), (changed) => mining.addMistakes([changed]));
}

export function MistakesPage(): JSX.Element {
  if (!lesson.value) return <Overview />;
  const { card, attempt, rescheduled } = lesson.value;
  const due = dueMistakes.value.length;
  const remove = (): void => {
    attempt.interrupt();
    mining.removeMistake(card);
    next();
  };
  return (
    <AttemptStage attempt={attempt} next={{ label: due > 0 ? t("next-mistake") : t("finish"), run: next }}>
      <h3>{card.game}</h3>
      <p class="claim">{t("not-proved-an-engine")}</p>
      {rescheduled.value && <p>{t("this-comes-back-today", { today: whenDue([rescheduled.value], today.value) })}</p>}
      <div class="row">
        <Figures figures={{ [t("due")]: due }} />
        <span class="grow" />
        <Confirm key={card} label={t("remove")} onConfirm={remove} />
        <button onClick={() => (lesson.value = undefined)}>{t("stop")}</button>
      </div>
    </AttemptStage>
  );
}

function Overview(): JSX.Element {
  const [all, due] = [mistakes.value, dueMistakes.value];
  return (
    <Lobby title={t("your-mistakes")}>
      <p class="quiet">{t("a-mistake-in-a")}</p>
      {all.length > 0 && <Figures figures={{ [t("due")]: due.length, [t("puzzles")]: all.length }} />}
      {due.length > 0 && (
        <button class="primary" onClick={next}>
          {t("train-mistakes", { mistakes: t("count-mistakes", { count: due.length }) })}
        </button>
      )}
      {all.length > 0 && due.length === 0 && (
        <Notice>{t("all-done-the-next", { today: whenDue(all, today.value) })}</Notice>
      )}
      <Reviews />
      {unmined.value.length === 0 && due.length === 0 && (
        <button class={all.length === 0 ? "primary" : undefined} onClick={() => go("review")}>
          {t("review-a-game")}
        </button>
      )}
    </Lobby>
  );
}

function knownSide(review: KeptReview): Color | undefined {
  try {
    return mining.ownSide(readFirstGame(review.pgn));
  } catch {
    return undefined;
  }
}

function summary(title: string, { errors, puzzles }: { errors: number; puzzles: number }): string {
  if (errors === 0) return t("title-you-made-no", { title });
  if (puzzles === 0) return t("title-mistakes-but-no", { title, mistakes: t("count-mistakes", { count: errors }) });
  return t("puzzles-from-mistakes", {
    title,
    puzzles: t("count-puzzles", { count: puzzles }),
    mistakes: t("count-mistakes", { count: errors }),
  });
}

/** Searches the games in which the user's side is known, one at a time, and asks about the others. */
function Reviews(): JSX.Element {
  const [told, setTold] = useState(new Map<KeptReview, Color>());
  const [news, setNews] = useState("");
  const [fault, setFault] = useState("");
  const games = useMemo(
    () => unmined.value.map((review) => ({ review, side: told.get(review) ?? knownSide(review) })),
    [unmined.value, told],
  );
  const job = fault || link.value === "connecting" ? undefined : games.find(({ side }) => side);
  useEffect(() => {
    if (!job?.side) return undefined;
    const controller = new AbortController();
    mining.mine(job.review, job.side, controller.signal).then(
      (counts) => setNews(summary(job.review.title, counts)),
      (error: unknown) => controller.signal.aborted || setFault(causeOf(error)),
    );
    return () => controller.abort();
  }, [job?.review]);

  const listed = games.filter(({ side }) => !side || fault);
  return (
    <>
      {(job ?? news) && <Notice>{job ? t("looking-through-title", { title: job.review.title }) : news}</Notice>}
      {fault && (
        <Notice tone="warn">
          {fault}{" "}
          <button class="link" onClick={() => setFault("")}>
            {t("try-again")}
          </button>
        </Notice>
      )}
      {listed.length > 0 && <h3>{t("which-side-did-you")}</h3>}
      <ul class="games asking">
        {listed.map(({ review }) => (
          <li key={review.madeAt}>
            <strong>{review.title}</strong>
            {COLORS.map((side) => (
              <button class="small" onClick={() => setTold(new Map(told).set(review, side))}>
                {SIDE_NAMES[side]}
              </button>
            ))}
            <IconButton
              icon="close"
              label={t("leave-out-title", { title: review.title })}
              onClick={() => mining.passOver(review)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
