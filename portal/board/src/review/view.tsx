// The review of the game on the board.

import type { JSX } from "preact";

import { StudyMoves, StudyStage } from "../analyse/stage";
import * as study from "../analyse/study";
import { mainLine } from "../chess/game";
import { downloadPgn } from "../dialogs/export";
import { ProvenanceNote } from "../hub/provenance";
import { t } from "../language/messages";
import { rich } from "../language/rich";
import { writePgn } from "../pgn/write";
import { go, pageOf } from "../route";
import { Notice } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { sentence } from "../words";
import { annotated } from "./annotate";
import { ClockGraph, EvaluationGraph } from "./graphs";
import type { Report } from "./judge";
import { cancelReview, report, running, shown } from "./run";
import { shapesFor } from "./shapes";
import { ReviewsDialog, ReviewStart } from "./start";
import { KeyMoments, Summary } from "./summary";
import { MoveVerdict } from "./verdict";

export function ReviewView(): JSX.Element {
  const ply = study.onMainLine.value ? study.path.value.length : -1;
  const verdict = report.value?.verdicts[ply - 1];
  const cursor = { game: study.game.value, ply, onPly: study.goToPly };
  return (
    <StudyStage score={report.value?.scores[ply]} shapes={shapesFor(verdict)}>
      {report.value ? (
        <>
          <Status report={report.value} />
          <Summary game={cursor.game} report={report.value} />
          {shown.value?.provenance && (
            <div class="vouched">
              <ProvenanceNote {...shown.value.provenance} />
            </div>
          )}
          <EvaluationGraph report={report.value} cursor={cursor} />
          <ClockGraph cursor={cursor} />
          <KeyMoments report={report.value} cursor={cursor} />
          <MoveVerdict verdict={verdict} />
          {mainLine(cursor.game).some(({ children }) => children.length > 1) && (
            <p class="section quiet">
              {rich("side-lines-are-not", { library: <a href="#library">{t("the-library")}</a> })}
            </p>
          )}
        </>
      ) : (
        <div class="section stack">
          <h2>{t("review-a-game")}</h2>
          <ReviewStart />
        </div>
      )}
      {(report.value ?? study.game.value.root.children.length > 0) && <StudyMoves />}
    </StudyStage>
  );
}

function Status({ report }: { report: Report }): JSX.Element {
  const engine = shown.value?.engine ?? "";
  if (!running.value) {
    return (
      <div class="row wrap section">
        <span class="progress grow" title={engine}>
          {t("reviewed-by-engine", { engine })}
        </span>
        <button
          class="small"
          onClick={() => downloadPgn("review", writePgn(annotated(study.game.value, report, engine)))}
        >
          {t("annotated-pgn")}
        </button>
        <button class="small" title={t("make-puzzles-of-your")} onClick={() => go(pageOf("puzzles", "mistakes"))}>
          {t("train")}
        </button>
        <button class="small" onClick={() => openDialog(<ReviewsDialog />)}>
          {t("reviews")}
        </button>
      </div>
    );
  }
  const done = report.scores.filter(Boolean).length;
  return (
    <>
      <div class="row section">
        <progress class="grow" aria-label={t("positions-reviewed")} value={done} max={report.scores.length} />
        <span class="progress">{t("done-of-total", { done, total: report.scores.length })}</span>
        <button class="small" onClick={() => openDialog(<ReviewsDialog />)}>
          {t("reviews")}
        </button>
        <button class="small" onClick={cancelReview}>
          {t("cancel")}
        </button>
      </div>
      {running.value.waiting && (
        <Notice>{t("the-review-is-waiting", { waiting: sentence(running.value.waiting) })}</Notice>
      )}
      {running.value.takeover && (
        <Notice tone="warn">{t("takeover-stockfish-is-finishing", { takeover: running.value.takeover })}</Notice>
      )}
    </>
  );
}
