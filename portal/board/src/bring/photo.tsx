// The editor's form that proposes a position from a photo.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import * as v from "valibot";

import { stored } from "../device/stored";
import { t } from "../language/messages";
import { useAction } from "../library/use-action";
import { FileButton, Form, Notice } from "../ui/controls";
import { readPhoto } from "./vision";

/** Apart from the settings, so that no export has it. */
const key = stored("anthropic-key", v.string(), "");

export function PhotoForm({ onRead }: { onRead: (placement: string) => void }): JSX.Element {
  const [photo, setPhoto] = useState<File>();
  const [isProposed, setProposed] = useState(false);
  const { busy, fault, run } = useAction();
  const read = async (): Promise<void> => {
    setProposed(false);
    if (!photo) throw new Error(t("choose-a-photo-first"));
    onRead(await readPhoto(photo, key.value));
    setProposed(true);
  };
  return (
    <Form onSubmit={() => run(read)}>
      <label class="field">
        {t("your-anthropic-api-key")}
        <input
          type="password"
          autocomplete="off"
          required
          maxLength={256}
          value={key.value}
          onInput={(event) => (key.value = event.currentTarget.value.trim())}
        />
      </label>
      <div class="row wrap">
        <FileButton label={t("choose-a-photo")} accept="image/*" onFile={setPhoto} />
        <span class="title">{photo?.name}</span>
      </div>
      <button disabled={busy}>{busy ? t("reading") : t("read-the-position")}</button>
      <p class="quiet">{t("this-button-and-nothing")}</p>
      {fault && <Notice tone="bad">{fault}</Notice>}
      {isProposed && <Notice>{t("this-is-a-proposal")}</Notice>}
    </Form>
  );
}
