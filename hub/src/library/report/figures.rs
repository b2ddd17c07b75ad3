//! Adds games up into results, accuracy and errors.

use outpost_protocol::{
    report::{ENOUGH_GAMES, Figures, MAX_GAME_IDS},
    review::{Label, ReviewedMove, Side, accuracy_of_moves},
};

use super::game::ReportedGame;

#[derive(Default)]
pub struct FigureSum {
    figures: Figures,
    accuracy: f64,
}

impl FigureSum {
    /// Counts all the moves of `side`.
    pub fn add_game(&mut self, game: &ReportedGame, side: Side) {
        self.add(game, side, game.moves_of(side), game.accuracy_of(side));
    }

    /// Counts some of the moves of `side`, and the game if it has any such.
    pub fn add_part(
        &mut self,
        game: &ReportedGame,
        side: Side,
        has: impl Fn(&ReviewedMove) -> bool,
    ) {
        let moves: Vec<_> = game.moves_of(side).filter(|m| has(m)).collect();
        if !moves.is_empty() {
            let accuracy = accuracy_of_moves(moves.iter().filter_map(|m| m.loss));
            self.add(game, side, moves.into_iter(), accuracy);
        }
    }

    fn add<'a>(
        &mut self,
        game: &ReportedGame,
        side: Side,
        moves: impl Iterator<Item = &'a ReviewedMove>,
        accuracy: Option<f64>,
    ) {
        let figures = &mut self.figures;
        figures.games += 1;
        match (game.summary.result.as_str(), side) {
            ("1-0", Side::White) | ("0-1", Side::Black) => figures.wins += 1,
            ("1-0" | "0-1" | "0-0", _) => figures.losses += 1,
            ("1/2-1/2", _) => figures.draws += 1,
            _ => {}
        }
        figures.reviewed += u64::from(accuracy.is_some());
        self.accuracy += accuracy.unwrap_or(0.0);
        for m in moves {
            figures.moves += 1;
            figures.inaccuracies += u64::from(m.label == Some(Label::Inaccuracy));
            figures.mistakes += u64::from(m.label == Some(Label::Mistake));
            figures.blunders += u64::from(m.label == Some(Label::Blunder));
        }
        name_game(&mut figures.game_ids, game);
    }

    pub fn finish(self) -> Figures {
        let Self { mut figures, accuracy } = self;
        let mean = |sum: f64, count: u64| {
            (count > 0).then(|| (sum / count as f64 * 100.0).round() / 100.0)
        };
        let decided = figures.wins + figures.draws + figures.losses;
        figures.score = mean(50.0 * half_points(&figures) as f64, decided);
        figures.accuracy = mean(accuracy, figures.reviewed);
        let is_few = |count| (1..ENOUGH_GAMES).contains(&count);
        figures.too_few =
            figures.games < ENOUGH_GAMES || is_few(decided) || is_few(figures.reviewed);
        figures
    }
}

pub fn half_points(figures: &Figures) -> u64 {
    2 * figures.wins + figures.draws
}

/// Games come latest first, so a full list has the latest.
pub fn name_game(ids: &mut Vec<String>, game: &ReportedGame) {
    if ids.len() < MAX_GAME_IDS {
        ids.push(game.summary.id.clone());
    }
}
