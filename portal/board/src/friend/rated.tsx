// Rated games: seeks and challenges, the player's last games, and their ladders.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { GetToken } from "../hub/notice";
import { token } from "../hub/token";
import { decimal, language, t } from "../language/messages";
import { jobAddress } from "../library/address";
import { call, MAX_TEXT_CHARACTERS } from "../library/api";
import { Card, Fault, Pending } from "../library/parts";
import { useAction } from "../library/use-action";
import { usePolled } from "../library/use-polled";
import { CONTROLS, controlText } from "../play/options";
import { Form, Notice, type Option, Select, TextField } from "../ui/controls";
import type { Ladder, RatedHistory, RatedLobby, PlayerRating, Seek } from "../wire";
import { dateOf } from "../words";
import { sitAt } from "./room";
import { seek, seeking, withdraw } from "./seek";

/** A rating that is less sure than this is provisional. */
const SETTLED_DEVIATION = 110;
const CLOCKS = CONTROLS.filter((option): option is Option<Seek["clock"]> => option[0] !== undefined);
const USUAL_CLOCK = { initialMs: 300_000, incrementMs: 3000 };

const ratingOf = ({ rating, deviation }: PlayerRating): string =>
  `${rating}${deviation > SETTLED_DEVIATION ? "?" : ""}`;

export function RatedPage(): JSX.Element {
  return (
    <div class="page stack">
      {token.value ? (
        <Member key={token.value} />
      ) : (
        <Card title={t("rated-games")}>
          <Notice>
            {t("rated-games-need-a")} <GetToken />
          </Notice>
        </Card>
      )}
    </div>
  );
}

function Member(): JSX.Element {
  const {
    value: lobby,
    fault,
    refresh,
  } = usePolled(
    () => call<RatedLobby>(["rated"]),
    () => true,
  );
  if (!lobby) return <Pending fault={fault} retry={refresh} />;
  return (
    <>
      <Fault text={fault} />
      <Seeks lobby={lobby} />
      <Results key={lobby.you.games} />
    </>
  );
}

function Results(): JSX.Element | null {
  // A first game reaches the library a moment after it has counted.
  const history = usePolled(
    () => call<RatedHistory>(["rated", "history"]),
    ({ games, job }) => games.length > 0 && !job,
  ).value;
  if (!history) return null;
  return (
    <>
      {history.ladders.map((ladder) => (
        <Standings ladder={ladder} />
      ))}
      {history.games.length > 0 && <Games history={history} />}
    </>
  );
}

function Seeks({ lobby: { you, roomId, seeks } }: { lobby: RatedLobby }): JSX.Element {
  const [clock, setClock] = useState(CLOCKS.find(([, text]) => text === controlText(USUAL_CLOCK))?.[0] ?? USUAL_CLOCK);
  const [name, setName] = useState("");
  const { busy, fault, run } = useAction();
  const form = (
    <Form layout="row fields wrap" onSubmit={() => run(() => seek({ clock, opponent: name.trim() || null }))}>
      <Select label={t("clock")} value={clock} options={CLOCKS} onChange={setClock} />
      <TextField
        label={t("opponent")}
        placeholder={t("anyone")}
        value={name}
        maxLength={MAX_TEXT_CHARACTERS}
        onInput={setName}
      />
      <button class="primary">{name.trim() ? t("challenge-them") : t("seek-a-game")}</button>
    </Form>
  );
  const waiting = (
    <div class="row wrap">
      <Notice>{t("waiting-for-an-opponent")}</Notice>
      <button disabled={busy} onClick={() => run(withdraw)}>
        {t("withdraw")}
      </button>
    </div>
  );
  return (
    <Card title={`${you.name} (${ratingOf(you)})`}>
      {roomId ? (
        <button class="primary" onClick={() => sitAt(roomId)}>
          {t("go-to-your-game")}
        </button>
      ) : seeking.value ? (
        waiting
      ) : (
        form
      )}
      <Fault text={fault} />
      <ul class="games">
        {(roomId ? [] : seeks).map(({ player, clock, challenger }) => (
          <li key={`${player.name} ${challenger ?? ""}`}>
            <button disabled={busy} onClick={() => run(() => seek({ clock, opponent: challenger }))}>
              <strong>
                {challenger
                  ? t("accept-the-challenge-of", { name: player.name })
                  : t("play-name", { name: player.name })}
              </strong>
              <small>
                {ratingOf(player)} · {controlText(clock)}
              </small>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Standings({ ladder: { group, players } }: { ladder: Ladder }): JSX.Element {
  return (
    <Card title={group ? t("ladder-of-group", { group }) : t("ladder")}>
      <table class="standings">
        <thead>
          <tr>
            <th>{t("player")}</th>
            <th>{t("rating")}</th>
            <th>{t("games")}</th>
          </tr>
        </thead>
        <tbody>
          {players.map((player, index) => (
            <tr>
              <th scope="row">
                {index + 1}. {player.name}
              </th>
              <td>{ratingOf(player)}</td>
              <td>{decimal(player.games)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">{t("a-rating-with-a")}</p>
    </Card>
  );
}

function Games({ history: { games, job } }: { history: RatedHistory }): JSX.Element {
  return (
    <Card title={t("your-last-games")}>
      <table class="standings">
        <thead>
          <tr>
            <th>{t("opponent")}</th>
            <th>{t("result")}</th>
            <th>{t("rating")}</th>
          </tr>
        </thead>
        <tbody>
          {games.map(({ opponent, halfPoints, change, startedAt }) => (
            <tr title={dateOf(startedAt)}>
              <th scope="row">{opponent || "–"}</th>
              <td>{["0", "½", "1"][halfPoints]}</td>
              <td>{change.toLocaleString(language, { signDisplay: "always" })}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {job && <a href={jobAddress(job)}>{t("their-reviews-in-your")}</a>}
    </Card>
  );
}
