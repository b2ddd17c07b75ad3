// Starting a review, and opening one that is kept.

import type { JSX } from "preact";

import * as study from "../analyse/study";
import { ImportDialog } from "../bring/import";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { BROWSER, engineOrBest, strongEngines } from "../engines/engines";
import { isSeated, RESTING } from "../friend/room";
import { Answering, HubNotice } from "../hub/notice";
import { readFirstGame } from "../pgn/read";
import { Form, Notice, type Option, Select } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { KeptItem } from "../ui/kept-item";
import { causeOf, counted, dateOf } from "../words";
import { forget, keep, type KeptReview, library, type Unfinished, unfinished } from "./library";
import { runOf, shown, startReview } from "./run";

/** Nodes for each position. */
export const EFFORTS: Option<number>[] = [
  [50_000, "Quick"],
  [300_000, "Standard"],
  [1_500_000, "Deep"],
];

export function ReviewsDialog(): JSX.Element {
  return (
    <Dialog title="Reviews">
      <ReviewStart />
    </Dialog>
  );
}

export function ReviewStart(): JSX.Element {
  return (
    <>
      {study.game.value.root.children.length > 0 ? <StartForm /> : <NoGame />}
      {library.value.length + unfinished.all.value.length > 0 && <h3>Kept on this device</h3>}
      <ul class="games">
        {unfinished.all.value.map(({ id, value }) => (
          <Running key={id} review={value} />
        ))}
        {library.value.map((review) => (
          <Kept key={review.key} review={review} />
        ))}
      </ul>
    </>
  );
}

function NoGame(): JSX.Element {
  return (
    <>
      <p class="quiet">A review gives each move a label, each player an accuracy, and each error its better line.</p>
      <button class="primary" onClick={() => openDialog(<ImportDialog />)}>
        Bring a game
      </button>
    </>
  );
}

function StartForm(): JSX.Element {
  const engine = engineOrBest(settings.value.reviewEngine);
  if (isSeated.value) return <Notice>{RESTING}</Notice>;
  const start = (): void => {
    closeDialog();
    void startReview();
  };
  return (
    <Form onSubmit={start}>
      <HubNotice />
      <div class="row fields">
        <Select
          label="Engine"
          value={engine?.id}
          options={strongEngines.value.map(({ id, name }) => [id, name])}
          onChange={(id) => configure({ reviewEngine: id ?? "" })}
        />
        <Select
          label="Effort"
          value={settings.value.reviewNodes}
          options={EFFORTS}
          onChange={(reviewNodes) => configure({ reviewNodes })}
        />
      </div>
      <button class="primary" disabled={!engine}>
        {shown.value ? "Review this game again" : "Review this game"}
      </button>
      {engine !== BROWSER && <Answering />}
    </Form>
  );
}

function open(pgn: string): void {
  try {
    study.reopen(readFirstGame(pgn));
    closeDialog();
  } catch (error) {
    say(causeOf(error));
  }
}

function Running({ review: { key, title, pgn } }: { review: Unfinished }): JSX.Element {
  const evaluations = runOf(key)?.evaluations;
  const progress = evaluations
    ? `Running: ${evaluations.filter(({ score }) => score).length} of ${evaluations.length}`
    : "Begun in another tab";
  return <KeptItem noun="review" title={title} details={[progress]} onOpen={() => open(pgn)} />;
}

function Kept({ review }: { review: KeptReview }): JSX.Element {
  return (
    <KeptItem
      noun="review"
      title={review.title}
      details={[counted(review.evaluations.length >> 1, "move"), review.engine, dateOf(review.madeAt)]}
      onOpen={() => open(review.pgn)}
      onDelete={() => forget(review.key)}
      onRestore={() => keep(review)}
    />
  );
}

/** The usual efforts, and `nodes` if it is none of them. */
export const effortsWith = (nodes: number): readonly (readonly [number, string])[] =>
  EFFORTS.some(([each]) => each === nodes) ? EFFORTS : [...EFFORTS, [nodes, `${nodes.toLocaleString("en")} nodes`]];
