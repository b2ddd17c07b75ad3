// The table of a job's players, for the screen, for paper and as CSV.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { t } from "../../language/messages";
import { Select } from "../../ui/controls";
import { useLoaded } from "../../ui/use-loaded";
import type { Job, PlayerRow } from "../../wire";
import { reportAddress } from "../address";
import { call, save } from "../api";
import { Card, Fault, Pending } from "../parts";
import { stageOf } from "../progress";
import { useAction } from "../use-action";
import { FiguresHead, FiguresRow, TOO_FEW } from "./figures";
import { Folded } from "./folded";

const SHOWN_ROWS = 30;

const ORDERS = {
  /** The hub's own order. */
  points: () => 0,
  name: (a, b) => a.name.localeCompare(b.name),
  accuracy: (a, b) => (b.figures.accuracy ?? -1) - (a.figures.accuracy ?? -1),
} satisfies Record<string, (a: PlayerRow, b: PlayerRow) => number>;
type Order = keyof typeof ORDERS;
const ORDER_NAMES: Record<Order, string> = { points: t("by-points"), name: t("by-name"), accuracy: t("by-accuracy") };

export function Players({ job }: { job: Job }): JSX.Element {
  const query = { job: job.id };
  const { value: players, fault, reload } = useLoaded(stageOf(job), () => call<PlayerRow[]>(["players"], { query }));
  const [order, setOrder] = useState<Order>("points");
  const saving = useAction();
  const saveCsv = (): Promise<void> => save(`${job.name} players.csv`, ["players"], { ...query, format: "csv" });
  // There may be thousands, and the page is drawn again at each sign of progress.
  const rows = useMemo(
    () =>
      players?.toSorted(ORDERS[order]).map(({ name, figures }, index) => (
        <tbody key={name} class={index < SHOWN_ROWS ? undefined : "further"}>
          <FiguresRow figures={figures}>
            <a href={reportAddress(name, job.id)}>
              <bdi>{name}</bdi>
            </a>
          </FiguresRow>
        </tbody>
      )),
    [players, order],
  );
  return (
    <Card title={t("players")}>
      {!rows && <Pending fault={fault} retry={reload} />}
      {rows?.length === 0 && <p class="quiet">{t("no-game-names-a")}</p>}
      {rows && rows.length > 0 && (
        <>
          <div class="row wrap unprinted">
            <Select
              bare
              label={t("order")}
              value={order}
              options={(Object.keys(ORDERS) as Order[]).map((name) => [name, ORDER_NAMES[name]])}
              onChange={setOrder}
            />
            <span class="grow" />
            <button onClick={() => print()}>{t("print")}</button>
            <button disabled={saving.busy} onClick={() => saving.run(saveCsv)}>
              {t("save-as-csv")}
            </button>
          </div>
          <Fault text={saving.fault} />
          <Folded count={rows.length} shown={SHOWN_ROWS}>
            <table class="standings" aria-label={t("players")}>
              <FiguresHead subject={t("player")} />
              {rows}
            </table>
          </Folded>
          {players?.some(({ figures }) => figures.tooFew) && <p class="quiet">{TOO_FEW}</p>}
        </>
      )}
    </Card>
  );
}
