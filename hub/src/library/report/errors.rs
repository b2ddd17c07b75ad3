//! Finds the errors that a player repeats, and the positions most worth training.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use outpost_protocol::{
    report::{PlayerReport, RecurringTheme, TrainingPosition},
    review::{Label, ReviewedMove, Side, Theme, win_percent},
};

use super::{figures::name_game, game::ReportedGame};

const EXAMPLES: usize = 3;
const REPEATED: usize = 10;
const TRAINING: usize = 20;
const TRAINING_FROM_REPEATED: usize = 5;
const TRAINING_FROM_A_GAME: usize = 2;
/// With a smaller chance to win, the best move would not have saved much.
const HOPELESS_PERCENT: f64 = 25.0;
/// Later positions seldom come twice.
const REPEATING_PLIES: usize = 30;
const MAX_OPENING_ERRORS: usize = 4096;

#[derive(Default)]
pub struct ErrorLog {
    themes: BTreeMap<Theme, RecurringTheme>,
    /// By position and move.
    in_openings: BTreeMap<(String, String), TrainingPosition>,
    worst: Vec<TrainingPosition>,
}

impl ErrorLog {
    pub fn add(&mut self, game: &ReportedGame, side: Side) {
        let (mut worst, mut themes, mut keys) = (Vec::new(), HashSet::new(), HashSet::new());
        for m in game.moves_of(side) {
            let Some(error) = training_position(game, m) else { continue };
            if let Some(theme) = m.theme {
                self.add_to_theme(theme, &error, themes.insert(theme).then_some(game));
            }
            if m.ply <= REPEATING_PLIES && keys.insert(key(&error)) {
                self.add_opening_error(&error, game);
            }
            if error.label >= Label::Mistake && !was_hopeless(game, m) {
                worst.push(error);
            }
        }
        keep_best(&mut worst, TRAINING_FROM_A_GAME);
        self.worst.extend(worst);
        // With some to spare, for those that turn out to be the same position.
        keep_best(&mut self.worst, 3 * TRAINING);
    }

    fn add_to_theme(&mut self, theme: Theme, error: &TrainingPosition, new: Option<&ReportedGame>) {
        let entry = self.themes.entry(theme).or_insert_with(|| {
            let named = RecurringTheme::builder().theme(theme).name(theme.to_string());
            named.count(0).games(0).game_ids(Vec::new()).examples(Vec::new()).build()
        });
        entry.count += 1;
        if let Some(game) = new {
            entry.games += 1;
            name_game(&mut entry.game_ids, game);
        }
        entry.examples.push(error.clone());
        keep_best(&mut entry.examples, EXAMPLES);
    }

    fn add_opening_error(&mut self, error: &TrainingPosition, game: &ReportedGame) {
        if let Some(earlier) = self.in_openings.get_mut(&key(error)) {
            earlier.times += 1;
            name_game(&mut earlier.game_ids, game);
        } else if self.in_openings.len() < MAX_OPENING_ERRORS {
            self.in_openings.insert(key(error), error.clone());
        }
    }

    pub fn finish(self, report: &mut PlayerReport) {
        report.themes = self.themes.into_values().filter(|theme| theme.count > 1).collect();
        report.themes.sort_by_key(|theme| Reverse(theme.count));

        report.repeated = self.in_openings.values().filter(|it| it.times > 1).cloned().collect();
        keep_best(&mut report.repeated, REPEATED);

        let worst = self.worst.iter().map(|it| self.in_openings.get(&key(it)).unwrap_or(it));
        let candidates = report.repeated.iter().take(TRAINING_FROM_REPEATED).chain(worst);
        let mut positions = HashSet::new();
        report.training = candidates.filter(|it| positions.insert(key(it).0)).cloned().collect();
        keep_best(&mut report.training, TRAINING);
    }
}

/// None unless `m` is an error with a better line.
fn training_position(game: &ReportedGame, m: &ReviewedMove) -> Option<TrainingPosition> {
    let better = m.better.clone()?;
    let position = TrainingPosition::builder()
        .game(game.summary.id.clone())
        .ply(m.ply)
        .fen(game.game.truncated(m.ply.checked_sub(1)?).fen())
        .chess960(game.game.is_chess960())
        .side(m.side)
        .uci(m.uci)
        .san(m.san.clone())
        .label(m.label?)
        .loss(m.loss?)
        .better(better)
        .maybe_explanation(m.explanation.clone())
        .times(1)
        .game_ids(vec![game.summary.id.clone()]);
    Some(position.build())
}

fn was_hopeless(game: &ReportedGame, m: &ReviewedMove) -> bool {
    let before = game.review.as_ref().and_then(|review| match m.ply.checked_sub(2) {
        Some(previous) => review.moves.get(previous)?.score,
        None => review.start_score,
    });
    let own = before.map(|score| if m.side == Side::White { score } else { -score });
    own.is_some_and(|score| win_percent(score) < HOPELESS_PERCENT)
}

/// The position without its counters, and the move.
fn key(error: &TrainingPosition) -> (String, String) {
    (error.fen.rsplitn(3, ' ').last().unwrap_or_default().to_owned(), error.uci.to_string())
}

/// The most repeated, then those with a plain lesson, then the costliest, then the latest.
fn keep_best(errors: &mut Vec<TrainingPosition>, count: usize) {
    let rank = |error: &TrainingPosition| (error.times, error.explanation.is_some());
    errors.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.loss.total_cmp(&a.loss)));
    errors.truncate(count);
}
