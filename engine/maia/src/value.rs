//! The value head's odds as centipawns, on Lc0's default scale.

/// The chances of the side to move.
#[derive(Debug, Clone, Copy)]
pub struct Odds {
    pub win: f32,
    pub draw: f32,
    pub loss: f32,
}

impl Odds {
    /// The middle of a logistic fit to the odds, so that +100 is an even chance of winning. Where
    /// the game is all but decided that fit is unstable, and a tangent of the expected score
    /// takes over.
    pub fn centipawns(self) -> i32 {
        let [win, draw, loss] = [self.win, self.draw, self.loss].map(f64::from);
        let expected = win - loss;
        let tangent = 45.0 * (1.567_280_716_28 * expected).tan();
        let (a, b) = ((1.0 / loss - 1.0).ln(), (1.0 / win - 1.0).ln());
        let middle = 100.0 * (a - b) / (a + b);
        let is_stable = win.min(draw).min(loss) >= 0.0001
            && expected.abs() + draw < 0.996
            && (middle.abs() < 100.0 || tangent.abs() < middle.abs());
        (if is_stable { middle } else { tangent }) as i32
    }
}
