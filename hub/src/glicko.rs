//! Glicko-2, as Mark Glickman's "Example of the Glicko-2 system" gives it.

use std::f64::consts::PI;

/// Rating points to one unit of the system's own scale.
const SCALE: f64 = 173.7178;
/// How freely the volatility may change.
const TAU: f64 = 0.5;
const TOLERANCE: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Rating {
    pub const NEWCOMER: Self = Self { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

    /// After periods with no game: the same, but less certain.
    pub fn rested(self, periods: u64) -> Self {
        let variance = self.deviation.powi(2) + periods as f64 * (self.volatility * SCALE).powi(2);
        Self { deviation: variance.sqrt().min(Self::NEWCOMER.deviation), ..self }
    }

    /// After a period with these opponents, each with the player's share of the point.
    pub fn after(self, games: &[(Self, f64)]) -> Self {
        let (mut information, mut surprise) = (0.0, 0.0);
        for (opponent, score) in games {
            let weight = (1.0 + 3.0 * (opponent.deviation / SCALE / PI).powi(2)).sqrt().recip();
            let expected = 1.0 / (1.0 + (weight * (opponent.rating - self.rating) / SCALE).exp());
            information += weight.powi(2) * expected * (1.0 - expected);
            surprise += weight * (score - expected);
        }
        let prior = (self.deviation / SCALE).powi(2);
        let volatility =
            next_volatility(self.volatility, prior + 1.0 / information, surprise / information);
        let variance = 1.0 / (1.0 / (prior + volatility.powi(2)) + information);
        Self {
            rating: self.rating + SCALE * variance * surprise,
            deviation: SCALE * variance.sqrt(),
            volatility,
        }
    }
}

/// Finds the root of the paper's `f` by the Illinois method. `spread` is φ² + v.
fn next_volatility(volatility: f64, spread: f64, delta: f64) -> f64 {
    let (start, excess) = (volatility.powi(2).ln(), delta.powi(2) - spread);
    let f = |x: f64| {
        x.exp() * (excess - x.exp()) / (2.0 * (spread + x.exp()).powi(2))
            - (x - start) / TAU.powi(2)
    };
    let (mut a, mut b) = (start, if excess > 0.0 { excess.ln() } else { start - TAU });
    while excess <= 0.0 && f(b) < 0.0 {
        b -= TAU;
    }
    let (mut at_a, mut at_b) = (f(a), f(b));
    while (b - a).abs() > TOLERANCE {
        let c = a + (a - b) * at_a / (at_b - at_a);
        (a, at_a) = if f(c) * at_b <= 0.0 { (b, at_b) } else { (a, at_a / 2.0) };
        (b, at_b) = (c, f(c));
    }
    (a / 2.0).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glickmans_worked_example() {
        let player = |rating, deviation| Rating { rating, deviation, volatility: 0.06 };
        let games = [
            (player(1400.0, 30.0), 1.0),
            (player(1550.0, 100.0), 0.0),
            (player(1700.0, 300.0), 0.0),
        ];
        let after = player(1500.0, 200.0).after(&games);
        // The paper rounds at each step, and ends on 1464.06, 151.52 and 0.05999.
        assert!((after.rating - 1464.06).abs() < 0.011, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.005, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn rest_makes_a_rating_no_less_certain_than_a_newcomers() {
        let settled = Rating { deviation: 50.0, ..Rating::NEWCOMER };
        assert_eq!(
            [0, 100, 10_000].map(|days| settled.rested(days).deviation.round()),
            [50.0, 116.0, 350.0]
        );
    }
}
