// Score and accuracy from period to period. The table below it has the numbers.

import type { JSX } from "preact";

import { t } from "../../language/messages";
import type { ReportGroup } from "../../wire";

/** Each period is one unit wide, and y runs from 0 at the top to 100. */
export function Trend({ periods }: { periods: ReportGroup[] }): JSX.Element | null {
  if (periods.length < 2) return null;
  const points = periods.flatMap(({ figures: { accuracy, tooFew } }, at) =>
    accuracy === null ? [] : [{ place: `${at + 0.5} ${100 - accuracy}`, tooFew }],
  );
  return (
    <figure class="trend">
      <div class="scale" aria-hidden>
        <span>100%</span>
        <span>50%</span>
        <span>0%</span>
      </div>
      <svg
        viewBox={`0 0 ${periods.length} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t("score-and-accuracy-over")}
      >
        <path class="axis" d={[0, 50, 100].map((y) => `M0 ${y}H${periods.length}`).join("")} />
        {periods.map(
          ({ figures: { score, tooFew } }, at) =>
            score !== null && (
              <path class={`column ${tooFew ? "few" : ""}`} d={`M${at + 0.25} 100v${-Math.max(score, 1)}h.5V100z`} />
            ),
        )}
        <polyline points={points.map(({ place }) => place).join(" ")} />
        {points.map(({ place, tooFew }) => (
          <>
            <path class="dot" d={`M${place}v.01`} />
            {tooFew && <path class="dot hollow" d={`M${place}v.01`} />}
          </>
        ))}
      </svg>
      <figcaption class="row spread">
        <span>{periods[0]?.name}</span>
        <span>{t("line-accuracy-bars-score")}</span>
        <span>{periods.at(-1)?.name}</span>
      </figcaption>
    </figure>
  );
}
