// Games in progress: those of this hub's club, or a tournament's.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { newGame } from "../chess/game";
import { STANDARD } from "../chess/position";
import { token } from "../hub/token";
import { t } from "../language/messages";
import { call } from "../library/api";
import { Card, Fault } from "../library/parts";
import { usePolled } from "../library/use-polled";
import { tagOf } from "../pgn/read";
import { GameStage, ReviewButton } from "../play/game";
import { fieldOf, go, pageOf } from "../route";
import { Form, Notice, TextField } from "../ui/controls";
import type { LiveGame } from "../wire";
import { causeOf } from "../words";
import { MAX_BOARDS, pgnAddress, useFeed } from "./feed";
import { Overview, resultOf } from "./overview";

const MAX_ADDRESS_LENGTH = 2000;

const pageFor = (feed: string, board?: number): ReturnType<typeof pageOf> =>
  pageOf("friend", "live", { feed, board: board?.toString() });

export function LivePage(): JSX.Element {
  const feed = fieldOf("feed");
  if (feed) return <Tournament key={feed} address={feed} />;
  return (
    <div class="page stack">
      <Follow />
      {token.value && <ClubGames key={token.value} />}
    </div>
  );
}

function Follow(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [fault, setFault] = useState("");
  const follow = (): void => {
    try {
      go(pageFor(pgnAddress(typed)));
    } catch (error) {
      setFault(causeOf(error));
    }
  };
  return (
    <Card title={t("follow-a-tournament")}>
      <Form layout="row fields" onSubmit={follow}>
        <TextField
          label={t("lichess-broadcast-or-pgn")}
          value={typed}
          required
          maxLength={MAX_ADDRESS_LENGTH}
          onInput={setTyped}
        />
        <button class="primary">{t("follow")}</button>
      </Form>
      <Fault text={fault} />
      <p class="quiet">{t("this-browser-fetches-the")}</p>
    </Card>
  );
}

function ClubGames(): JSX.Element {
  const { value: games, fault } = usePolled(
    () => call<LiveGame[]>(["rated", "live"]),
    () => true,
  );
  const boards = (games ?? []).map(({ roomId, white, black, moves, allowsEvaluation }) => ({
    game: newGame(STANDARD, moves, { White: white, Black: black }),
    address: `#room=${roomId}`,
    isEvaluated: allowsEvaluation,
  }));
  return (
    <Card title={t("rated-games-in-your")}>
      <Fault text={fault} />
      {games?.length === 0 ? <p class="quiet">{t("nobody-is-playing-now")}</p> : <Overview boards={boards} />}
    </Card>
  );
}

function Tournament({ address }: { address: string }): JSX.Element {
  const { games, total, fault } = useFeed(address);
  const trouble = fault && <Notice tone="warn">{fault}</Notice>;
  const chosen = games[Number(fieldOf("board")) - 1];
  if (chosen) {
    return (
      <GameStage
        game={chosen}
        side="white"
        status={resultOf(chosen) || t("in-progress")}
        isEvaluated
        onMove={() => undefined}
      >
        {trouble}
        <div class="row wrap">
          <a href={`#${pageFor(address)}`}>{t("all-boards")}</a>
          {resultOf(chosen) && <ReviewButton game={chosen} side="white" />}
        </div>
      </GameStage>
    );
  }
  const boards = games.flatMap((game, index) =>
    game ? { game, address: `#${pageFor(address, index + 1)}`, isEvaluated: true } : [],
  );
  const unreadable = games.length - boards.length;
  return (
    <div class="page">
      <Card title={(boards[0] && tagOf(boards[0].game.tags, "Event")) || t("all-boards")}>
        {trouble}
        {total === undefined && !fault && <p class="quiet">{t("loading")}</p>}
        {(total ?? 0) > MAX_BOARDS && <Notice>{t("only-the-first-count", { count: MAX_BOARDS })}</Notice>}
        {unreadable > 0 && <Notice tone="warn">{t("games-that-cannot-be", { count: unreadable })}</Notice>}
        <Overview boards={boards} />
      </Card>
    </div>
  );
}
