// What the analysis and review views share: the board, its tools and its moves.

import type { DrawShape } from "@lichess-org/chessground/draw";
import type { ComponentChildren, JSX } from "preact";

import { EditorDialog } from "../bring/editor";
import { ImportDialog } from "../bring/import";
import { newGame } from "../chess/game";
import { STANDARD, turnOf } from "../chess/position";
import { ExportDialog } from "../dialogs/export";
import { t } from "../language/messages";
import { OpeningName } from "../openings/name";
import { tagOf } from "../pgn/read";
import { detailsOf, titleOf } from "../pgn/title";
import { report } from "../review/run";
import { IconButton } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { Icon, type IconName } from "../ui/icon";
import { useKeys } from "../ui/keys";
import { MoveInput } from "../ui/move-input";
import { MoveTree, Stepper } from "../ui/moves";
import { Stage } from "../ui/stage";
import type { Score } from "../wire";
import { AnalysesDialog } from "./earlier";
import * as study from "./study";

interface Props {
  /** For White. */
  score?: Score;
  shapes: DrawShape[];
  children: ComponentChildren;
}

export function StudyStage({ score, shapes, children }: Props): JSX.Element {
  const { chess960, tags } = study.game.value;
  const node = study.node.value;
  const board = {
    node,
    chess960,
    shapes,
    orientation: study.orientation.value,
    player: turnOf(node.fen),
    onMove: study.play,
  };
  useKeys({
    ArrowUp: () => study.switchVariation(-1),
    ArrowDown: () => study.switchVariation(1),
    Delete: study.deleteMove,
    "Ctrl+z": study.undo,
    "Ctrl+Shift+z": study.redo,
    "Ctrl+y": study.redo,
  });

  const above = (
    <p class="title">
      {(tagOf(tags, "White") || tagOf(tags, "Black")) && <strong>{titleOf(tags)}</strong>}{" "}
      {chess960 && <>{"Chess960"} </>}
      {detailsOf(tags)}
    </p>
  );
  const below = (
    <>
      <MoveInput {...board} />
      <Tool icon="plus" label={t("new")} onClick={() => study.load(newGame(STANDARD), "white")} />
      <Tool icon="import" label={t("import")} onClick={() => openDialog(<ImportDialog />)} />
      <Tool icon="edit" label={t("set-up")} onClick={() => openDialog(<EditorDialog />)} />
      <Tool icon="export" label={t("export")} onClick={() => openDialog(<ExportDialog />)} />
    </>
  );
  return (
    <Stage
      board={board}
      gauge={{ score }}
      above={above}
      below={below}
      controls={<Stepper step={study.step} flip={study.flip} />}
    >
      {children}
    </Stage>
  );
}

function Tool({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="plain tool" title={label} onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

export function StudyMoves(): JSX.Element {
  const { root } = study.game.value;
  return (
    <>
      <OpeningName game={study.game.value} path={study.path.value} />
      {root.children.length > 0 ? (
        <MoveTree root={root} current={study.node.value} onSelect={study.select} verdicts={report.value?.verdicts} />
      ) : (
        <p class="empty">{t("make-a-move-or")}</p>
      )}
      <div class="row edits">
        <div class="row" data-repeats>
          <IconButton icon="undo" label={t("undo")} disabled={!study.canUndo.value} onClick={study.undo} />
          <IconButton icon="redo" label={t("redo")} disabled={!study.canRedo.value} onClick={study.redo} />
        </div>
        <IconButton icon="history" label={t("earlier-analyses")} onClick={() => openDialog(<AnalysesDialog />)} />
        <span class="grow" />
        <IconButton
          icon="promote"
          label={t("make-main-line")}
          disabled={study.onMainLine.value}
          onClick={study.makeMainLine}
        />
        <IconButton
          icon="trash"
          label={t("delete-from-this-move")}
          disabled={study.path.value.length === 0}
          onClick={study.deleteMove}
        />
      </div>
    </>
  );
}
