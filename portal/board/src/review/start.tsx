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
import { Form, IconButton, Notice, type Option, Select } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { causeOf } from "../words";
import { forget, type KeptReview, library } from "./library";
import { shown, startReview } from "./run";

/** Nodes for each position. */
const EFFORTS: Option<number>[] = [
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
      {library.value.length > 0 && <h3>Kept on this device</h3>}
      <ul class="games">
        {library.value.map((review) => (
          <Kept review={review} />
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

function Kept({ review }: { review: KeptReview }): JSX.Element {
  const open = (): void => {
    try {
      study.load(readFirstGame(review.pgn));
      closeDialog();
    } catch (error) {
      say(causeOf(error));
    }
  };
  return (
    <li>
      <button type="button" onClick={open}>
        <strong>{review.title}</strong>
        <small>
          {review.evaluations.length >> 1} moves · {review.engine} · {new Date(review.madeAt).toLocaleDateString()}
        </small>
      </button>
      <IconButton icon="trash" label={`Delete the review of ${review.title}`} onClick={() => forget(review.key)} />
    </li>
  );
}
