//! What the engine has said of a repertoire's positions, and the owner's moves that it faults.

use std::collections::HashMap;

use outpost_protocol::{
    Game, MoveProbability, Uci,
    client::Verification,
    review::{Evaluation, Review, ReviewedMove},
};

use super::lines::RepertoireLines;
use crate::{Evaluated, Purpose};

/// By place.
#[derive(Debug, Default)]
pub struct Answers {
    scores: HashMap<usize, (Purpose, Evaluated)>,
    policies: HashMap<usize, Vec<MoveProbability>>,
}

impl Answers {
    /// A deeper answer stays, whichever comes first.
    pub fn record(&mut self, place: usize, purpose: Purpose, found: Evaluated) {
        let Some(best) = found.lines.first() else { return };
        if purpose == Purpose::Policy {
            self.policies.extend(best.policy.clone().map(|policy| (place, policy)));
        } else if self.scores.get(&place).is_none_or(|(earlier, _)| *earlier <= purpose) {
            self.scores.insert(place, (purpose, found));
        }
    }

    pub fn scores(&self, place: usize) -> Option<&Evaluated> {
        self.scores.get(&place).map(|(_, found)| found)
    }

    pub fn policy(&self, place: usize) -> Option<&[MoveProbability]> {
        self.policies.get(&place).map(Vec::as_slice)
    }

    pub fn verification(&self, place: usize) -> Verification {
        self.scores(place).map_or(Verification::Trusted, |found| found.verification)
    }

    pub fn evaluation(&self, place: usize, game: &Game) -> Option<Evaluation> {
        let best = self.scores(place).and_then(|found| found.lines.first());
        best.cloned().map(Evaluation::from).or_else(|| Evaluation::of_finished(game.position()))
    }
}

pub struct OwnError {
    pub from: usize,
    pub to: usize,
    pub reviewed: ReviewedMove,
}

pub fn find<'a>(
    lines: &'a RepertoireLines,
    answers: &'a Answers,
) -> impl Iterator<Item = OwnError> + 'a {
    let own = lines.places.iter().enumerate().filter(|(_, place)| place.is_own);
    let moves =
        own.flat_map(|(from, place)| place.moves.iter().map(move |&(uci, to)| (from, uci, to)));
    moves.filter_map(|(from, uci, to)| {
        let reviewed = review(lines, answers, [from, to], uci).filter(ReviewedMove::is_error)?;
        Some(OwnError { from, to, reviewed })
    })
}

/// Judges a move as a game's review would.
fn review(
    lines: &RepertoireLines,
    answers: &Answers,
    ends: [usize; 2],
    uci: Uci,
) -> Option<ReviewedMove> {
    let [before, after] = ends.map(|place| answers.evaluation(place, &lines.places[place].game));
    let before = before.filter(|it| it.pv.first() != Some(&uci))?;
    let game = &lines.places[ends[0]].game;
    let game = Game::new(&game.fen(), &[uci], game.is_chess960()).ok()?;
    Review::new(&game, &[before, after?], None).moves.pop()
}
