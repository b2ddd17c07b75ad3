// The form that starts a game on this device.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import * as study from "../analyse/study";
import { endingOf } from "../chess/ending";
import { chess960Start, STANDARD, type Start } from "../chess/position";
import { humanEngines } from "../engines/engines";
import { HubNotice } from "../hub/notice";
import { t } from "../language/messages";
import { Check, Form, type Option, Select } from "../ui/controls";
import { Lobby } from "./game";
import { LEVELS, NATIVE_ENGINE } from "./levels";
import type { Match, TimeControl } from "./match";
import { CONTROLS, type SideChoice, SIDES } from "./options";
import { PastGames } from "./past";
import { begin } from "./table";

interface Choices {
  opponent: "engine" | "maia" | "person";
  level: number;
  maia: string;
  side: SideChoice;
  control?: TimeControl;
  start: "standard" | "chess960" | "analysis";
  book: boolean;
}

const choices = signal<Choices>({
  opponent: "engine",
  level: 2,
  maia: "",
  side: "white",
  start: "standard",
  book: true,
});
const choose = (change: Partial<Choices>): unknown => (choices.value = { ...choices.value, ...change });

function opponentOf({ opponent, level, maia, book }: Choices): Match["opponent"] {
  if (opponent === "person") return undefined;
  const human = humanEngines.value.find(({ id }) => id === maia) ?? humanEngines.value[0];
  // With a rating and a seed, Maia draws its move as people choose theirs.
  if (opponent === "maia" && human)
    return { name: human.name, engine: human.id, elo: human.rating ?? 1500, book: false };
  const levelName = LEVELS[level]?.name ?? "";
  return {
    name: t("engine-at-level", { level: levelName, lowerCase: levelName.toLowerCase() }),
    engine: NATIVE_ENGINE,
    elo: LEVELS[level]?.elo,
    book,
  };
}

function startOf({ start }: Choices): Start {
  if (start === "analysis") return { fen: study.node.value.fen, chess960: study.game.value.chess960 };
  return start === "chess960" ? chess960Start() : STANDARD;
}

function matchOf(chosen: Choices): Match {
  const side = chosen.side === "random" ? (Math.random() < 0.5 ? "white" : "black") : chosen.side;
  return {
    start: startOf(chosen),
    opponent: opponentOf(chosen),
    side,
    control: chosen.control,
    moves: [],
    turnBeganAt: Date.now(),
  };
}

export function Setup(): JSX.Element {
  const opponents: Option<Choices["opponent"]>[] = [
    ["engine", t("outposts-engine")],
    ["person", t("two-players-on-this")],
  ];
  if (humanEngines.value.length > 0) opponents.splice(1, 0, ["maia", t("maia-who-plays-like")]);
  const starts: Option<Choices["start"]>[] = [
    ["standard", t("standard-start")],
    ["chess960", "Chess960"],
  ];
  if (!endingOf([study.node.value])) starts.push(["analysis", t("the-position-on-the")]);

  const chosen = { ...choices.value };
  if (!opponents.some(([kind]) => kind === chosen.opponent)) chosen.opponent = "engine";
  if (!starts.some(([kind]) => kind === chosen.start)) chosen.start = "standard";
  const levels = LEVELS.map(({ name, elo }, level) => [level, elo ? `${name} (${elo})` : name] as const);

  return (
    <Lobby title={t("new-game")} side={chosen.side === "black" ? "black" : "white"}>
      <Form onSubmit={() => begin(matchOf(chosen))}>
        <Select
          label={t("opponent")}
          value={chosen.opponent}
          options={opponents}
          onChange={(opponent) => choose({ opponent })}
        />
        {chosen.opponent === "engine" && (
          <Select label={t("level")} value={chosen.level} options={levels} onChange={(level) => choose({ level })} />
        )}
        {chosen.opponent === "maia" && (
          <Select
            label={t("rating")}
            value={chosen.maia}
            options={humanEngines.value.map(({ id, name }) => [id, name])}
            onChange={(maia) => choose({ maia })}
          />
        )}
        <div class="row fields">
          <Select label={t("your-side")} value={chosen.side} options={SIDES} onChange={(side) => choose({ side })} />
          <Select
            label={t("clock")}
            value={chosen.control}
            options={CONTROLS}
            onChange={(control) => choose({ control })}
          />
        </div>
        <Select
          label={t("start-position")}
          value={chosen.start}
          options={starts}
          onChange={(start) => choose({ start })}
        />
        {chosen.opponent === "engine" && chosen.start === "standard" && (
          <Check label={t("vary-the-opening")} checked={chosen.book} onChange={(book) => choose({ book })} />
        )}
        {chosen.opponent !== "person" && <HubNotice />}
        <button class="primary">{t("start-game")}</button>
      </Form>
      <PastGames />
    </Lobby>
  );
}
