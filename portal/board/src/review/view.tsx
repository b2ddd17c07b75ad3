// The review of the game on the board.

import type { JSX } from "preact";

import { StudyMoves, StudyStage } from "../analyse/stage";
import * as study from "../analyse/study";
import { mainLine } from "../chess/game";
import { downloadPgn } from "../dialogs/export";
import { ProvenanceNote } from "../hub/provenance";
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
              Side lines are not reviewed. <a href="#library">The library</a> can check every line of a file.
            </p>
          )}
        </>
      ) : (
        <div class="section stack">
          <h2>Review a game</h2>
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
      <div class="row section">
        <span class="progress grow" title={engine}>
          Reviewed by {engine}
        </span>
        <button
          class="small"
          onClick={() => downloadPgn("review", writePgn(annotated(study.game.value, report, engine)))}
        >
          Annotated PGN
        </button>
        <button class="small" title="Make puzzles of your mistakes" onClick={() => go(pageOf("puzzles", "mistakes"))}>
          Train
        </button>
        <button class="small" onClick={() => openDialog(<ReviewsDialog />)}>
          Reviews
        </button>
      </div>
    );
  }
  const done = report.scores.filter(Boolean).length;
  return (
    <>
      <div class="row section">
        <progress class="grow" aria-label="Positions reviewed" value={done} max={report.scores.length} />
        <span class="progress">
          {done} of {report.scores.length}
        </span>
        <button class="small" onClick={() => openDialog(<ReviewsDialog />)}>
          Reviews
        </button>
        <button class="small" onClick={cancelReview}>
          Cancel
        </button>
      </div>
      {running.value.waiting && <Notice>The review is waiting. {sentence(running.value.waiting)}</Notice>}
      {running.value.takeover && (
        <Notice tone="warn">{running.value.takeover} Stockfish is finishing the review in this browser.</Notice>
      )}
    </>
  );
}
