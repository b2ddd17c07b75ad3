// Starting a tree from the position on the analysis board.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import * as study from "../analyse/study";
import { historyOf, lineText } from "../chess/game";
import { newId } from "../device/records";
import { settings } from "../device/settings";
import { Answering } from "../hub/notice";
import { t } from "../language/messages";
import { rich } from "../language/rich";
import { call, MAX_TEXT_CHARACTERS } from "../library/api";
import { Card, duration, Fault } from "../library/parts";
import { useAction } from "../library/use-action";
import { effortsWith } from "../review/start";
import { goInPlace, pageOf } from "../route";
import { Form, Notice, Select, TextField } from "../ui/controls";
import type { Job } from "../wire";
import { MAX_POSITIONS } from "./tree";

const SIZES = [100, 1000, 5000, MAX_POSITIONS];

export function NewTree(): JSX.Element {
  const history = historyOf(study.game.value, study.path.value);
  const [name, setName] = useState(lineText(history, history.moves).slice(-MAX_TEXT_CHARACTERS) || t("a-tree"));
  const [positions, setPositions] = useState(1000);
  const usual = settings.value.reviewNodes;
  const [nodes, setNodes] = useState(usual);
  const { busy, fault, run } = useAction();
  const query = { ...history, moves: history.moves.join(), kind: "tree", name, positions, nodes };
  const idempotencyKey = useMemo(newId, [JSON.stringify(query)]);
  const start = async (): Promise<void> => {
    const { id } = await call<Job>(["jobs"], { method: "POST", query, idempotencyKey });
    goInPlace(pageOf("library", "jobs", { job: id }));
  };
  return (
    <Card title={t("deepen-the-position-on")}>
      <Form onSubmit={() => run(start)}>
        <TextField label={t("name")} value={name} maxLength={MAX_TEXT_CHARACTERS} onInput={setName} />
        <div class="row fields">
          <Select
            label={t("size")}
            value={positions}
            options={SIZES.map((size) => [size, t("count-positions", { count: size })])}
            onChange={setPositions}
          />
          <Select label={t("effort")} value={nodes} options={effortsWith(usual)} onChange={setNodes} />
        </div>
        <Notice>
          {rich("that-costs-about-time", { time: <strong>{duration((positions * nodes) / 1e6)}</strong> })}
        </Notice>
        <Fault text={fault} />
        <button class="primary" disabled={busy}>
          {t("start")}
        </button>
        <Answering />
      </Form>
    </Card>
  );
}
