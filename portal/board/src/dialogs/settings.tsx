// Looks, the token, and what the device holds.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { InstallOffer } from "../device/install";
import { configure, type Settings, settings } from "../device/settings";
import { copy, download } from "../device/share";
import { say } from "../device/toast";
import { FullStockfishOffer } from "../engines/full-offer";
import { setToken, setupLink, token } from "../hub/token";
import { importLater } from "../language/load";
import { language, t } from "../language/messages";
import { rich } from "../language/rich";
import { readText } from "../pgn/text";
import { hasSolidFailed } from "../solid/load";
import { Check, FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog } from "../ui/dialog";
import { causeOf } from "../words";

interface ChoiceProps<K extends keyof Settings> {
  setting: K;
  label: string;
  names: Record<Settings[K] & string, string>;
}

function Choice<K extends "theme" | "board" | "pieces">({ setting, label, names }: ChoiceProps<K>): JSX.Element {
  return (
    <Select<string>
      label={label}
      value={settings.value[setting]}
      options={Object.entries(names)}
      onChange={(value) => configure({ [setting]: value })}
    />
  );
}

function Switch({
  setting,
  label,
}: {
  setting: "coordinates" | "sound" | "arrows" | "solid";
  label: string;
}): JSX.Element {
  return <Check label={label} checked={settings.value[setting]} onChange={(on) => configure({ [setting]: on })} />;
}

export function SettingsDialog(): JSX.Element {
  return (
    <Dialog title={t("settings")}>
      <div class="row fields">
        <Choice
          setting="theme"
          label={t("colour-theme")}
          names={{ system: t("system"), light: t("light"), dark: t("dark") }}
        />
        <Choice
          setting="board"
          label={t("board")}
          names={{ brown: t("brown"), green: t("green"), blue: t("blue"), grey: t("grey") }}
        />
        <Choice setting="pieces" label={t("pieces")} names={{ classic: t("classic"), geometric: t("geometric") }} />
      </div>
      <div class="row wrap">
        <Switch setting="coordinates" label={t("coordinates")} />
        <Switch setting="sound" label={t("sound")} />
        <Switch setting="arrows" label={t("engine-arrows")} />
        <Switch setting="solid" label={t("board-3d")} />
      </div>
      {settings.value.solid && hasSolidFailed.value && <Notice tone="warn">{t("this-browser-cannot-show")}</Notice>}
      {language !== "en" && <p class="quiet">{t("the-german-french-and")}</p>}
      <h3>{t("token")}</h3>
      {token.value ? <HeldToken /> : <TokenForm />}
      <h3>{t("this-device")}</h3>
      <Holdings />
      <FullStockfishOffer />
      <InstallOffer />
    </Dialog>
  );
}

function HeldToken(): JSX.Element {
  return (
    <>
      <p class="quiet">{t("this-device-has-a")}</p>
      <div class="row wrap">
        <button onClick={() => void copy(setupLink(), t("link"))}>{t("copy-link-for-another")}</button>
        <button onClick={() => setToken("")}>{t("forget-token")}</button>
      </div>
    </>
  );
}

function TokenForm(): JSX.Element {
  const [text, setText] = useState("");
  const save = (): void => {
    setToken(text);
    closeDialog();
  };
  return (
    <>
      <Form layout="row fields" onSubmit={save}>
        <TextField label={t("token-or-setup-link")} value={text} required onInput={setText} />
        <button>{t("save")}</button>
      </Form>
      <p class="quiet">{rich("signin-to-make-one", { signIn: <a href="/portal/sign-in">{t("sign-in")}</a> })}</p>
    </>
  );
}

/** It reads what every view keeps, and so brings their code. */
const backups = (): Promise<typeof import("../device/backup")> => importLater(() => import("../device/backup"));

function Holdings(): JSX.Element {
  const [fault, setFault] = useState("");
  const take = async (file: File): Promise<void> => {
    (await backups()).restore(await readText(file));
    closeDialog();
    say(t("imported"));
  };
  const save = async (): Promise<void> =>
    download("outpost-board.json", "application/json", (await backups()).backup());
  const report = (error: unknown): void => setFault(causeOf(error));
  return (
    <>
      <p class="quiet">{t("settings-reviews-training-analyses")}</p>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <div class="row wrap">
        <button onClick={() => void save().catch(report)}>{t("export-to-a-file")}</button>
        <FileButton label={t("import-from-a-file")} onFile={(file) => void take(file).catch(report)} />
      </div>
    </>
  );
}
