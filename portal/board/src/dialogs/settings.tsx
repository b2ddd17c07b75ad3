// Looks, the token, and what the device holds.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { backup, restore } from "../device/backup";
import { configure, type Settings, settings } from "../device/settings";
import { copy, download } from "../device/share";
import { say } from "../device/toast";
import { capitalised, causeOf } from "../words";
import { setToken, setupLink, token } from "../hub/token";
import { readText } from "../pgn/text";
import { Check, FileButton, Form, Notice, Select, TextField } from "../ui/controls";
import { closeDialog, Dialog } from "../ui/dialog";

function Choice<K extends "theme" | "board" | "pieces">({
  setting,
  values,
}: {
  setting: K;
  values: Settings[K][];
}): JSX.Element {
  const options = values.map((value) => [value, capitalised(value)] as const);
  return (
    <Select
      label={capitalised(setting)}
      value={settings.value[setting]}
      options={options}
      onChange={(value) => configure({ [setting]: value })}
    />
  );
}

function Switch({ setting, label }: { setting: "coordinates" | "sound" | "arrows"; label: string }): JSX.Element {
  return <Check label={label} checked={settings.value[setting]} onChange={(on) => configure({ [setting]: on })} />;
}

export function SettingsDialog(): JSX.Element {
  return (
    <Dialog title="Settings">
      <div class="row fields">
        <Choice setting="theme" values={["system", "light", "dark"]} />
        <Choice setting="board" values={["brown", "green", "blue", "grey"]} />
        <Choice setting="pieces" values={["classic", "geometric"]} />
      </div>
      <div class="row wrap">
        <Switch setting="coordinates" label="Coordinates" />
        <Switch setting="sound" label="Sound" />
        <Switch setting="arrows" label="Engine arrows" />
      </div>
      <h3>Token</h3>
      {token.value ? <HeldToken /> : <TokenForm />}
      <h3>This device</h3>
      <Holdings />
    </Dialog>
  );
}

function HeldToken(): JSX.Element {
  return (
    <>
      <p class="quiet">This device has a token. Whoever gets its link can use it too.</p>
      <div class="row wrap">
        <button onClick={() => void copy(setupLink(), "Link")}>Copy link for another device</button>
        <button onClick={() => setToken("")}>Forget token</button>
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
        <TextField label="Token or setup link" value={text} required onInput={setText} />
        <button>Save</button>
      </Form>
      <p class="quiet">
        <a href="/portal/sign-in">Sign in</a> to make one, or ask whoever runs this hub.
      </p>
    </>
  );
}

function Holdings(): JSX.Element {
  const [fault, setFault] = useState("");
  const take = async (file: File): Promise<void> => {
    restore(await readText(file));
    closeDialog();
    say("Imported.");
  };
  return (
    <>
      <p class="quiet">
        Settings, reviews, training, analyses and games stay in this browser. An export has them all, but not the token.
      </p>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <div class="row wrap">
        <button onClick={() => download("outpost-board.json", "application/json", backup())}>Export to a file</button>
        <FileButton
          label="Import from a file"
          onFile={(file) => void take(file).catch((error: unknown) => setFault(causeOf(error)))}
        />
      </div>
    </>
  );
}
