//! Winning chances and accuracy, by Lichess's formulas.

use super::Side;
use crate::Score;

/// From -1 to 1.
pub(super) fn winning_chances(cp: i32) -> f64 {
    2.0 / (1.0 + (-0.003_682_08 * f64::from(cp)).exp()) - 1.0
}

/// The chance to win, from 0 to 100, of the side that the score is for. Mate in 0 is a win.
///
/// ```
/// use outpost_protocol::{Score, review::win_percent};
///
/// assert_eq!(win_percent(Score::Cp(100)).round(), 59.0);
/// ```
pub fn win_percent(score: Score) -> f64 {
    const DECISIVE: i32 = 1000;
    let cp = match score {
        Score::Cp(cp) => cp.clamp(-DECISIVE, DECISIVE),
        Score::Mate(0..) => DECISIVE,
        Score::Mate(_) => -DECISIVE,
    };
    50.0 + 50.0 * winning_chances(cp)
}

/// The fall in win percent between two of the mover's scores.
pub(super) fn loss(before: Score, after: Score) -> f64 {
    (win_percent(before) - win_percent(after)).max(0.0)
}

fn of_move(loss: f64) -> f64 {
    if loss <= 0.0 {
        return 100.0;
    }
    let fitted = 103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * loss).exp();
    (fitted - 3.166_924_740_191_411 + 1.0).clamp(0.0, 100.0)
}

/// The accuracy of some moves of one game, from their losses. As in a whole game's, a harmonic
/// mean makes the worst moves count for more.
pub fn accuracy_of_moves(losses: impl IntoIterator<Item = f64>) -> Option<f64> {
    let moves: Vec<_> = losses.into_iter().map(of_move).collect();
    let count = moves.len() as f64;
    let harmonic = count / moves.iter().map(|accuracy| 1.0 / accuracy.max(1.0)).sum::<f64>();
    (!moves.is_empty()).then_some(f64::midpoint(moves.iter().sum::<f64>() / count, harmonic))
}

/// The accuracy of `side`, from White's win percent in each position. `first` moves first.
pub(super) fn of_game(wins: &[Option<f64>], first: Side, side: Side) -> Option<f64> {
    let plies = wins.len().checked_sub(1).filter(|&plies| plies >= 2)?;
    let width = (plies / 10).clamp(2, 8);
    let sign = if side == Side::White { 1.0 } else { -1.0 };
    let moves: Vec<(f64, f64)> = (usize::from(side != first)..plies)
        .step_by(2)
        .filter_map(|ply| {
            let window = &wins[ply.saturating_sub(width - 2)..][..width];
            Some((of_move(sign * (wins[ply]? - wins[ply + 1]?)), volatility(window)))
        })
        .collect();
    let sum = |term: fn(&(f64, f64)) -> f64| moves.iter().map(term).sum::<f64>();
    let weighted = sum(|(accuracy, weight)| accuracy * weight) / sum(|&(_, weight)| weight);
    let harmonic = moves.len() as f64 / sum(|(accuracy, _)| 1.0 / accuracy.max(1.0));
    (!moves.is_empty()).then_some(f64::midpoint(weighted, harmonic))
}

/// A move counts for more where the game swings.
fn volatility(window: &[Option<f64>]) -> f64 {
    let known = || window.iter().flatten();
    let count = known().count() as f64;
    let mean = known().sum::<f64>() / count;
    (known().map(|win| (win - mean).powi(2)).sum::<f64>() / count).sqrt().clamp(0.5, 12.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(actual: f64, expected: f64) {
        assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
    }

    #[test]
    fn wins_and_moves_match_the_reference_values() {
        for (cp, win) in [(0, 50.0), (15, 51.3804), (-300, 24.8874), (2000, 97.5447)] {
            assert_close(win_percent(Score::Cp(cp)), win);
        }
        for (cp, accuracy) in [(10, 100.0), (-54, 80.9799), (-111, 64.3539), (-169, 51.3493)] {
            assert_close(of_move(loss(Score::Cp(0), Score::Cp(cp))), accuracy);
        }
    }

    #[test]
    fn games_match_the_reference_values() {
        for (repeats, white, black) in [(1, 64.1466, 38.3448), (5, 56.1040, 54.8960)] {
            let scores = [vec![15], [20, 30, -150, -140, -160, 200].repeat(repeats)].concat();
            let wins: Vec<_> = scores.iter().map(|&cp| Some(win_percent(Score::Cp(cp)))).collect();
            assert_close(of_game(&wins, Side::White, Side::White).unwrap(), white);
            assert_close(of_game(&wins, Side::White, Side::Black).unwrap(), black);
        }
        assert_eq!(of_game(&[Some(50.0); 2], Side::White, Side::White), None);
    }
}
