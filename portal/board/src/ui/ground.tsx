// Chessground as a component.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { settings } from "../device/settings";

const STILL = matchMedia("(prefers-reduced-motion: reduce)").matches;

interface Props {
  config: Config;
  /** The config is applied again when one of these changes; doing so disturbs a drag. */
  changes: unknown[];
  api?: RefObject<Api>;
}

export function Ground({ config, changes, api: given }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const own = useRef<Api>(null);
  const api = given ?? own;
  const coordinates = settings.value.coordinates && config.coordinates !== false;

  useLayoutEffect(() => {
    if (!element.current) return undefined;
    const ground = Chessground(element.current, {
      animation: { enabled: !STILL, duration: 150 },
      ...config,
      coordinates,
    });
    api.current = ground;
    return () => {
      api.current = null;
      ground.destroy();
    };
  }, [coordinates]);
  useLayoutEffect(() => api.current?.set({ ...config, coordinates }), changes);

  const press = (): void => {
    // Chessground remembers where the board is, and a notice above may have moved it.
    api.current?.state.dom.bounds.clear();
    // It also keeps the focus from leaving the last control, which would then get Space and the arrows.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  };
  return (
    <div class="ground" onPointerDownCapture={press}>
      <div ref={element} />
    </div>
  );
}
