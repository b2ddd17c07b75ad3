// The controls of a search.

import type { JSX } from "preact";

import { configure, settings } from "../device/settings";
import { MAX_BROWSER_HASH_MB } from "../engines/uci";
import { denial, welcome } from "../hub/connection";
import { t } from "../language/messages";
import { Check, Select } from "../ui/controls";

interface LimitProps {
  label: string;
  setting: "lines" | "depth" | "seconds" | "threads" | "hash";
  steps: number[];
  most?: number;
  unit?: string;
}

function Limit({ label, setting, steps, most = Infinity, unit = "" }: LimitProps): JSX.Element {
  const value = Math.min(settings.value[setting], most);
  const allowed = [...new Set([...steps.map((step) => Math.min(step, most)), value])].sort((a, b) => a - b);
  const options = allowed.map((step) => [step, `${step}${unit}`] as const);
  return <Select label={label} value={value} options={options} onChange={(step) => configure({ [setting]: step })} />;
}

export function Limits(): JSX.Element {
  const hub = denial.value ? undefined : welcome.value?.limits;
  return (
    <div class="section limits">
      <Limit label={t("lines")} setting="lines" steps={[1, 2, 3, 4, 5]} most={hub?.maxMultipv} />
      <Limit label={t("depth")} setting="depth" steps={[8, 12, 16, 20, 24, 30, 40, 99]} most={hub?.maxDepth} />
      <Limit
        label={t("time")}
        setting="seconds"
        steps={[1, 3, 10, 30, 120, 600]}
        most={hub && Math.ceil(hub.maxMovetimeMs / 1000)}
        unit=" s"
      />
      <Limit label={t("threads")} setting="threads" steps={[1, 2, 4, 8, 16, 32, 64]} most={hub?.maxThreads ?? 1} />
      <Limit
        label={t("hash")}
        setting="hash"
        steps={[16, 64, 256, 1024, 4096]}
        most={Math.max(hub?.maxHash ?? MAX_BROWSER_HASH_MB, 16)}
        unit=" MB"
      />
      {hub && (
        <Check
          label={t("verify-on-a-second")}
          checked={settings.value.verify}
          onChange={(verify) => configure({ verify })}
        />
      )}
    </div>
  );
}
