// Starting a review, and opening one that is kept.

import type { JSX } from "preact";

import * as study from "../analyse/study";
import { ImportDialog } from "../bring/import";
import { configure, settings } from "../device/settings";
import { say } from "../device/toast";
import { engineOrBest, isLocal, strongEngines } from "../engines/engines";
import { isSeated, RESTING } from "../friend/room";
import { Answering, HubNotice } from "../hub/notice";
import { t } from "../language/messages";
import { readFirstGame } from "../pgn/read";
import { Form, Notice, type Option, Select } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import { KeptItem } from "../ui/kept-item";
import { causeOf, dateOf } from "../words";
import { forget, keep, type KeptReview, library, type Unfinished, unfinished } from "./library";
import { runOf, shown, startReview } from "./run";

/** Nodes for each position. */
export const EFFORTS: Option<number>[] = [
  [50_000, t("quick")],
  [300_000, t("standard")],
  [1_500_000, t("deep")],
];

export function ReviewsDialog(): JSX.Element {
  return (
    <Dialog title={t("reviews")}>
      <ReviewStart />
    </Dialog>
  );
}

export function ReviewStart(): JSX.Element {
  return (
    <>
      {study.game.value.root.children.length > 0 ? <StartForm /> : <NoGame />}
      {library.value.length + unfinished.all.value.length > 0 && <h3>{t("kept-on-this-device")}</h3>}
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
      <p class="quiet">{t("a-review-gives-each")}</p>
      <button class="primary" onClick={() => openDialog(<ImportDialog />)}>
        {t("bring-a-game")}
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
          label={t("engine")}
          value={engine?.id}
          options={strongEngines.value.map(({ id, name }) => [id, name])}
          onChange={(id) => configure({ reviewEngine: id ?? "" })}
        />
        <Select
          label={t("effort")}
          value={settings.value.reviewNodes}
          options={EFFORTS}
          onChange={(reviewNodes) => configure({ reviewNodes })}
        />
      </div>
      <button class="primary" disabled={!engine}>
        {shown.value ? t("review-this-game-again") : t("review-this-game")}
      </button>
      {engine && !isLocal(engine) && <Answering />}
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
    ? t("running-done-of-total", { done: evaluations.filter(({ score }) => score).length, total: evaluations.length })
    : t("begun-in-another-tab");
  return (
    <KeptItem
      name={t("the-review-of-title-label", { title })}
      title={title}
      details={[progress]}
      onOpen={() => open(pgn)}
    />
  );
}

function Kept({ review }: { review: KeptReview }): JSX.Element {
  return (
    <KeptItem
      name={t("the-review-of-title-label", { title: review.title })}
      title={review.title}
      details={[t("count-moves", { count: review.evaluations.length >> 1 }), review.engine, dateOf(review.madeAt)]}
      onOpen={() => open(review.pgn)}
      onDelete={() => forget(review.key)}
      onRestore={() => keep(review)}
    />
  );
}

/** The usual efforts, and `nodes` if it is none of them. */
export const effortsWith = (nodes: number): readonly (readonly [number, string])[] =>
  EFFORTS.some(([each]) => each === nodes) ? EFFORTS : [...EFFORTS, [nodes, t("count-nodes", { count: nodes })]];
