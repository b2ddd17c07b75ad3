// The games behind a figure. Which are listed is kept in the address, so that Back from a game returns to them.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { t } from "../../language/messages";
import { fieldOf } from "../../route";
import type { PlayerReport } from "../../wire";
import { account } from "../account";
import { changeFields } from "../address";
import { GameRow } from "../game-row";

export const isListed = (figure: string): boolean => fieldOf("figure") === figure;

export function SourcesButton({ figure, children }: { figure: string; children: ComponentChildren }): JSX.Element {
  return (
    <button
      class="link"
      aria-expanded={isListed(figure)}
      onClick={() => changeFields({ figure: isListed(figure) ? "" : figure })}
    >
      {children}
    </button>
  );
}

/** `ids` are the latest of `total`. */
export function Sources({ report, ids, total }: { report: PlayerReport; ids: string[]; total: number }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "nearest" }), []);
  const names = fieldOf("player") ? [report.player] : account.value.names;
  return (
    <div ref={element} class="sources">
      <ul class="listed" aria-label={t("the-games-behind-this")}>
        {report.games
          .filter(({ id }) => ids.includes(id))
          .map((game) => (
            <GameRow key={game.id} game={game} names={names} />
          ))}
      </ul>
      {total > ids.length && <p class="quiet">{t("these-are-the-latest", { count: ids.length, total })}</p>}
    </div>
  );
}
