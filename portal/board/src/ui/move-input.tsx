// A field for typing moves.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { looksLikeMove, readMove, spell, unfinishedPromotion } from "../chess/notation";
import { positionOf } from "../chess/position";
import { say } from "../device/toast";
import { language, t } from "../language/messages";
import { causeOf } from "../words";
import { type BoardProps, promoting } from "./board";
import { Form } from "./controls";
import { useKeys } from "./keys";

export function MoveInput({ node, chess960, player, onMove }: BoardProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  useKeys({ m: () => field.current?.focus() });

  const submit = (): void => {
    const position = positionOf(node.fen);
    // English letters are understood too, where they mean nothing else.
    const written = looksLikeMove(text, "en") && !looksLikeMove(text, language) ? "en" : language;
    try {
      if (player !== position.turn) throw new Error(t("it-is-not-your"));
      promoting.value = unfinishedPromotion(position, text);
      if (!promoting.value) onMove?.(spell(position, readMove(position, text, written), chess960));
      setText("");
    } catch (error) {
      say(causeOf(error));
      field.current?.select();
    }
  };
  return (
    <Form layout="move-input" onSubmit={submit}>
      <input
        ref={field}
        aria-label={t("type-a-move")}
        placeholder={t("type-a-move")}
        value={text}
        required
        maxLength={16}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => (event.key === "Escape" ? event.currentTarget.blur() : undefined)}
      />
    </Form>
  );
}
