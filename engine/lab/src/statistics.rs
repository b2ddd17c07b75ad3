//! From results to logistic Elo.

use std::f64::consts::LN_10;
use std::{fmt, str::FromStr};

use serde::Serialize;

/// Standard deviations in a 95% interval.
const Z_95: f64 = 1.959_964;
/// Both kinds of error that the sequential test accepts.
const ERROR_RATE: f64 = 0.05;
/// Below this many pairs the variance is too uncertain for the sequential test to decide.
const MIN_PAIRS: f64 = 16.0;
/// Scores are kept this far from 0 and 1, which is 1200 Elo.
const MIN_SCORE: f64 = 0.001;

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(MIN_SCORE, 1.0 - MIN_SCORE);
    400.0 * (score / (1.0 - score)).log10()
}

/// A rating or a difference, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub elo: f64,
    pub margin: f64,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.0} ± {:.0}", self.elo, self.margin)
    }
}

/// Pairs of games by the half points that they gave, 0 to 4. Counting pairs takes the luck of the
/// opening out of the variance.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    /// The number of pairs, their mean score and its variance.
    fn moments(&self) -> (f64, f64, f64) {
        let pairs = f64::from(self.0.iter().sum::<u32>()).max(1.0);
        let average = |value: &dyn Fn(f64) -> f64| {
            (0..)
                .zip(self.0)
                .map(|(half_points, n)| f64::from(n) * value(f64::from(half_points) / 4.0))
                .sum::<f64>()
                / pairs
        };
        let mean = average(&|score| score);
        // Identical results do not prove that nothing else can happen.
        let variance = average(&|score| (score - mean).powi(2)).max(0.25 / pairs);
        (pairs, mean, variance / pairs)
    }

    pub fn elo(&self) -> Estimate {
        let (_, mean, variance) = self.moments();
        let spread = Z_95 * variance.sqrt();
        Estimate {
            elo: elo_of(mean),
            margin: (elo_of(mean + spread) - elo_of(mean - spread)) / 2.0,
        }
    }
}

/// A sequential probability ratio test between two Elo differences: `LOW,HIGH`.
#[derive(Clone, Copy)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let (low, high) = bounds
            .filter(|(low, high)| low < high)
            .ok_or("give two rising Elo bounds, such as 0,20")?;
        Ok(Self { low, high })
    }
}

/// Where a sequential test stands.
#[derive(Serialize)]
pub struct SprtResult {
    log_likelihood_ratio: f64,
    /// Whether the higher bound was accepted; none while undecided.
    pub passed: Option<bool>,
}

impl Sprt {
    /// Uses the normal approximation of the generalised likelihood ratio.
    pub fn judge(self, results: &Pentanomial) -> SprtResult {
        let (pairs, mean, variance) = results.moments();
        let (low, high) = (expected_score(self.low), expected_score(self.high));
        let ratio = (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        let is_decided =
            pairs >= MIN_PAIRS && ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        SprtResult { log_likelihood_ratio: ratio, passed: is_decided.then_some(ratio > 0.0) }
    }
}

impl fmt::Display for SprtResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let state =
            self.passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
        write!(f, "SPRT {state}, log likelihood ratio {:.2}", self.log_likelihood_ratio)
    }
}

/// The rating that makes the results against rated opponents most likely. There is none if every
/// game was won, or every game lost.
pub fn most_likely_rating(results: &[(f64, Pentanomial)]) -> Option<Estimate> {
    let total = |term: &dyn Fn(f64, (f64, f64, f64)) -> f64, elo: f64| {
        results
            .iter()
            .map(|(rating, pairs)| term(expected_score(elo - rating), pairs.moments()))
            .sum::<f64>()
    };
    let surplus = |elo| total(&|expected, (pairs, mean, _)| pairs * (mean - expected), elo);
    let means = || results.iter().map(|(_, pairs)| pairs.moments().1);
    if means().all(|mean| mean == 0.0) || means().all(|mean| mean == 1.0) {
        return None;
    }
    let (mut low, mut high) = (-10_000.0_f64, 20_000.0_f64);
    while high - low > 0.01 {
        let middle = low.midpoint(high);
        *if surplus(middle) > 0.0 { &mut low } else { &mut high } = middle;
    }
    let slope =
        total(&|expected, (pairs, ..)| pairs * expected * (1.0 - expected), low) * LN_10 / 400.0;
    let noise = total(&|_, (pairs, _, variance)| pairs * pairs * variance, low).sqrt();
    Some(Estimate { elo: low, margin: Z_95 * noise / slope })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A mean of 0.6 and a variance of 0.065 for each pair.
    const AHEAD: Pentanomial = Pentanomial([5, 10, 40, 30, 15]);
    const BEHIND: Pentanomial = Pentanomial([15, 30, 40, 10, 5]);

    #[test]
    fn elo_and_its_interval() {
        assert_eq!(AHEAD.elo().to_string(), "70 ± 36");
        assert_eq!(BEHIND.elo().to_string(), "-70 ± 36");
    }

    #[test]
    fn the_sequential_test_decides_both_ways_and_not_too_soon() {
        let sprt: Sprt = "0,20".parse().unwrap();
        assert_eq!(sprt.judge(&AHEAD).to_string(), "SPRT passed, log likelihood ratio 3.79");
        assert_eq!(sprt.judge(&BEHIND).passed, Some(false));
        assert_eq!(sprt.judge(&Pentanomial([0, 0, 0, 0, 10])).passed, None);
        assert_eq!(sprt.judge(&Pentanomial([5, 20, 45, 25, 5])).passed, None);
    }

    #[test]
    fn a_rating_lies_between_mirrored_results() {
        assert_eq!(most_likely_rating(&[(2000.0, AHEAD)]).unwrap().to_string(), "2070 ± 36");
        let both = most_likely_rating(&[(2000.0, AHEAD), (2200.0, BEHIND)]).unwrap();
        assert!((both.elo - 2100.0).abs() < 0.1 && both.margin < 30.0, "{both}");
        assert!(most_likely_rating(&[(2000.0, Pentanomial([0, 0, 0, 0, 9]))]).is_none());
    }
}
