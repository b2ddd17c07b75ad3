// The library's pages, for a token or for an unlisted link.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { say } from "../device/toast";
import { GetToken } from "../hub/notice";
import { token } from "../hub/token";
import { t } from "../language/messages";
import { NewTree } from "../prepare/new-tree";
import { fieldOf, go } from "../route";
import { Tabs } from "../training/tabs";
import { Notice } from "../ui/controls";
import { useLoaded } from "../ui/use-loaded";
import type { Linked } from "../wire";
import { account } from "./account";
import { call, Refused } from "./api";
import { Games } from "./games";
import { JobPage } from "./job";
import { JobList } from "./jobs";
import { chooseFile } from "./new-job";
import { OpenGame } from "./open-game";
import { Card, Pending } from "./parts";
import { ReportPage } from "./report/page";

export function LibraryView(): JSX.Element {
  const link = fieldOf("link");
  return <div class="library">{link ? <Shared key={link} link={link} /> : <Own key={token.value} />}</div>;
}

/** A new `key` makes a page start afresh, at its top. */
function Page({ children }: { children: ComponentChildren }): JSX.Element {
  useLayoutEffect(() => scrollTo(0, 0), []);
  return <div class="page stack">{children}</div>;
}

function JobsTab(): JSX.Element {
  const job = fieldOf("job");
  return <Page key={job}>{job ? <JobPage id={job} /> : fieldOf("deepen") ? <NewTree /> : <JobList />}</Page>;
}

function GamesTab(): JSX.Element {
  const game = fieldOf("game");
  return <Page key={game}>{game ? <OpenGame id={game} /> : <Games job={fieldOf("job")} />}</Page>;
}

function ReportTab(): JSX.Element {
  const [player, job] = [fieldOf("player"), fieldOf("job")];
  return (
    <Page key={`${job} ${player}`}>
      <ReportPage player={player} job={job} />
    </Page>
  );
}

function Shared({ link }: { link: string }): JSX.Element {
  const { value, fault, reload } = useLoaded(link, () => call<Linked>(["links", link]));
  const [game, player, list] = [fieldOf("game"), fieldOf("player"), fieldOf("list")];
  const content = (): JSX.Element => {
    if (!value) return <Pending fault={fault} retry={reload} />;
    if ("game" in value) return <OpenGame id={value.game.summary.id} />;
    if (game) return <OpenGame id={game} />;
    if (list) return <Games job={value.job.id} />;
    return player ? <ReportPage player={player} job={value.job.id} /> : <JobPage id={value.job.id} />;
  };
  return <Page key={`${game} ${player} ${list}`}>{content()}</Page>;
}

function Own(): JSX.Element {
  const { value, fault, reload } = useLoaded("", async () => {
    try {
      account.value = await call(["names"]);
      return { denial: "" };
    } catch (error) {
      if (error instanceof Refused && error.status === 401) return { denial: error.message };
      throw error;
    }
  });
  const isAdmitted = value?.denial === "";
  useLayoutEffect(() => (isAdmitted ? takeDroppedFiles() : undefined), [isAdmitted]);
  const Closed = (): JSX.Element => (
    <Page>{value ? <NeedsToken denial={value.denial} /> : <Pending fault={fault} retry={reload} />}</Page>
  );
  const tab = (label: string, page: () => JSX.Element): [string, () => JSX.Element] => [
    label,
    isAdmitted ? page : Closed,
  ];
  const pages = {
    jobs: tab(t("jobs"), JobsTab),
    games: tab(t("games"), GamesTab),
    report: tab(t("report"), ReportTab),
  };
  return <Tabs view="library" pages={pages} due={{}} />;
}

/** Here a dropped file is for a job, and not for the analysis board. Gives the way to stop. */
function takeDroppedFiles(): () => void {
  const take = (event: DragEvent): void => {
    const [file, another] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (another) say(t("a-job-takes-one", { name: file.name }));
    chooseFile(file);
    go("library");
  };
  addEventListener("drop", take, { capture: true });
  return () => removeEventListener("drop", take, { capture: true });
}

function NeedsToken({ denial }: { denial: string }): JSX.Element {
  return (
    <Card title={t("library")}>
      <p class="quiet">{t("the-hub-reviews-whole")}</p>
      <Notice>
        {denial} <GetToken />
      </Notice>
    </Card>
  );
}
