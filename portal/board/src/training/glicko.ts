// Glicko-2, step by step as in Mark Glickman's "Example of the Glicko-2 system".

export interface Strength {
  rating: number;
  deviation: number;
}

export interface Rating extends Strength {
  volatility: number;
}

export interface Result extends Strength {
  /** 1 for a win against this opponent, and 0 for a loss. */
  score: number;
}

export const NEWCOMER: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };

/** Rating points to one unit of the system's own scale. */
const SCALE = 173.7178;
/** How freely the volatility may change. */
const TAU = 0.5;
const TOLERANCE = 1e-6;

/** The rating after a period with at least one result. */
export function rated({ rating, deviation, volatility }: Rating, results: readonly Result[]): Rating {
  let [information, surprise] = [0, 0];
  for (const result of results) {
    const weight = 1 / Math.sqrt(1 + (3 * (result.deviation / SCALE) ** 2) / Math.PI ** 2);
    const expected = 1 / (1 + Math.exp((-weight * (rating - result.rating)) / SCALE));
    information += weight ** 2 * expected * (1 - expected);
    surprise += weight * (result.score - expected);
  }
  const phi = deviation / SCALE;
  const sigma = nextVolatility(volatility, phi, 1 / information, surprise / information);
  const nextPhi = 1 / Math.sqrt(1 / (phi ** 2 + sigma ** 2) + information);
  return { rating: rating + SCALE * nextPhi ** 2 * surprise, deviation: SCALE * nextPhi, volatility: sigma };
}

/** The rating after periods with no result: the same, but less certain. */
export function rested(player: Rating, periods: number): Rating {
  const deviation = Math.sqrt(player.deviation ** 2 + Math.max(periods, 0) * (player.volatility * SCALE) ** 2);
  return { ...player, deviation: Math.min(deviation, NEWCOMER.deviation) };
}

/** Finds the root of `f` by the Illinois method. */
function nextVolatility(sigma: number, phi: number, variance: number, delta: number): number {
  const start = Math.log(sigma ** 2);
  const spread = phi ** 2 + variance;
  const f = (x: number): number =>
    (Math.exp(x) * (delta ** 2 - spread - Math.exp(x))) / (2 * (spread + Math.exp(x)) ** 2) - (x - start) / TAU ** 2;

  let [a, b] = [start, start - TAU];
  if (delta ** 2 > spread) b = Math.log(delta ** 2 - spread);
  else while (f(b) < 0) b -= TAU;

  for (let [fa, fb] = [f(a), f(b)]; Math.abs(b - a) > TOLERANCE;) {
    const c = a + ((a - b) * fa) / (fb - fa);
    const fc = f(c);
    [a, fa] = fc * fb <= 0 ? [b, fb] : [a, fa / 2];
    [b, fb] = [c, fc];
  }
  return Math.exp(a / 2);
}
