// Whose library it is: the token's names and group.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { t } from "../language/messages";
import { Form } from "../ui/controls";
import { closeDialog, Dialog, openDialog } from "../ui/dialog";
import type { PlayerNames } from "../wire";
import { call } from "./api";
import { Fault } from "./parts";
import { useAction } from "./use-action";

export const account = signal<PlayerNames>({ names: [], group: null });

export function Names(): JSX.Element {
  const { names } = account.value;
  return (
    <p class="quiet unprinted">
      {names.length > 0 ? t("you-play-as-names", { names: names.join("; ") }) : t("your-games-are-found")}{" "}
      <button type="button" class="link" onClick={() => openDialog(<NamesDialog />)}>
        {names.length > 0 ? t("change-your-names") : t("give-your-names")}
      </button>
    </p>
  );
}

function NamesDialog(): JSX.Element {
  const [text, setText] = useState(account.value.names.join("\n"));
  const { busy, fault, run } = useAction();
  const save = async (): Promise<void> => {
    const names = text.split("\n").filter((name) => name.trim());
    account.value = await call(["names"], { method: "PUT", body: { names } });
    closeDialog();
  };
  return (
    <Dialog title={t("your-names")}>
      <Form onSubmit={() => run(save)}>
        <p class="quiet">{t("as-games-spell-them")}</p>
        <label class="field">
          {t("one-name-on-each")}
          <textarea rows={4} value={text} spellcheck={false} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        <Fault text={fault} />
        <button class="primary" disabled={busy}>
          {t("save")}
        </button>
      </Form>
    </Dialog>
  );
}
