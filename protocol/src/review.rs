//! A game's review: labels, accuracy, key moments and time use, from one evaluation a position.
//!
//! Labels and accuracy follow Lichess.

mod accuracy;
mod clock;
mod explain;
mod label;
#[cfg(test)]
mod tests;
mod theme;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Position, san::SanPlus};

pub use self::{
    accuracy::{accuracy_of_moves, win_percent},
    clock::{Clocks, MoveClock, Period},
    label::Label,
    theme::Theme,
};
use crate::{Game, Line, Score, Uci, client::Verification, wire::is_default};

const MAX_KEY_MOMENTS: usize = 5;
const BETTER_LINE_PLIES: usize = 10;
/// What Lichess takes the standard start position to be worth.
const OPENING_EDGE: Score = Score::Cp(15);

/// What a search found in one position of a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// For the side to move; none if the engine gave none.
    pub score: Option<Score>,
    /// The engine's line.
    pub pv: Vec<Uci>,
}

impl Evaluation {
    /// A score for the side to move, and a line.
    pub fn new(score: Option<Score>, pv: Vec<Uci>) -> Self {
        Self { score, pv }
    }

    /// The value of a position that has no legal move, and so needs no search.
    pub fn of_finished(position: &Chess) -> Option<Self> {
        let score = if position.is_check() { Score::Mate(0) } else { Score::Cp(0) };
        position.legal_moves().is_empty().then(|| Self::new(Some(score), Vec::new()))
    }
}

impl From<Line> for Evaluation {
    fn from(line: Line) -> Self {
        Self::new(Some(line.score), line.pv)
    }
}

/// One value for each player.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Sides_of_{T}"))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sides<T> {
    /// White's.
    pub white: T,
    /// Black's.
    pub black: T,
}

impl<T> Sides<T> {
    fn with(value: impl Fn(Side) -> T) -> Self {
        Self { white: value(Side::White), black: value(Side::Black) }
    }
}

/// A player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// White.
    White,
    /// Black.
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

/// A reviewed game. Every score is for White; `{"mate": 0}` follows a move that mates.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Review {
    /// From 0 to 100; none for a player with no scored move.
    pub accuracy: Sides<Option<f64>>,
    /// How many moves have each label.
    pub counts: Sides<BTreeMap<Label, u32>>,
    /// Before the first move.
    pub start_score: Option<Score>,
    /// The main line.
    pub moves: Vec<ReviewedMove>,
    /// The `ply` of the costliest errors, at most five, in the order played.
    pub key_moments: Vec<usize>,
    /// The name and version of the engine that searched; several are joined by commas.
    #[serde(default)]
    pub build: Option<String>,
    /// The weakest among its positions.
    #[serde(default = "unchecked")]
    pub verification: Verification,
}

/// What a review by an earlier release counts as.
fn unchecked() -> Verification {
    Verification::Unchecked
}

/// One move of a [`Review`].
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// In standard algebraic notation.
    pub san: String,
    /// As UCI writes it.
    pub uci: Uci,
    /// After the move; none if the engine gave none.
    #[serialize_always]
    #[cfg_attr(test, ts(optional = false))]
    pub score: Option<Score>,
    /// None if it would take a score that is missing.
    #[serialize_always]
    #[cfg_attr(test, ts(optional = false))]
    pub label: Option<Label>,
    /// The fall in the player's chance to win, in points of 100.
    pub loss: Option<f64>,
    /// The engine's move.
    pub best: Option<Uci>,
    /// For an inaccuracy, mistake or blunder: the engine's line.
    pub better: Option<BetterLine>,
    /// What is wrong with it, in one sentence, if the engine's lines show that plainly.
    pub explanation: Option<String>,
    /// The kind of error that the sentence describes.
    pub theme: Option<Theme>,
    /// The time that it took.
    pub spent_ms: Option<u64>,
    /// The player's clock after it.
    pub left_ms: Option<u64>,
    /// Whether that clock was under 30 s or a tenth of the starting time.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    pub time_trouble: bool,
}

/// What should have been played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BetterLine {
    /// As UCI writes it.
    pub uci: Vec<Uci>,
    /// In standard algebraic notation.
    pub san: Vec<String>,
}

impl BetterLine {
    fn new(game: &Game, pv: &[Uci]) -> Option<Self> {
        let uci = game.legal_prefix(&pv[..pv.len().min(BETTER_LINE_PLIES)]);
        let san = game.san(&uci).iter().map(SanPlus::to_string).collect();
        (!uci.is_empty()).then_some(Self { uci, san })
    }
}

impl ReviewedMove {
    /// Whether it is an inaccuracy, a mistake or a blunder.
    pub fn is_error(&self) -> bool {
        self.label.is_some_and(Label::is_error)
    }
}

impl Review {
    /// Reviews `game` from the evaluation of its start and of the position after each move.
    /// Evaluations that are left out count as missing.
    pub fn new(game: &Game, evaluations: &[Evaluation], clocks: Option<&Clocks>) -> Self {
        let scores = white_scores(game, evaluations);
        let mut before = game.truncated(0);
        let mut moves = Vec::new();
        for (index, uci) in game.uci_moves().into_iter().enumerate() {
            let pv = |at: usize| evaluations.get(at).map_or(&[][..], |evaluation| &evaluation.pv);
            let lines = [pv(index), pv(index + 1)];
            moves.push(review_move(&before, uci, lines, scores[index], scores[index + 1]));
            before.play(uci).expect("a game's moves are legal");
        }
        if let Some(clocks) = clocks {
            clocks.apply(&mut moves);
        }
        Self {
            accuracy: game_accuracy(game, &scores),
            counts: Sides::with(|side| count_labels(&moves, side)),
            start_score: scores[0],
            key_moments: key_moments(&moves),
            build: None,
            verification: Verification::Unchecked,
            moves,
        }
    }
}

/// Turns a score for `side` into one for White, or back.
fn flip(side: Color, score: Score) -> Score {
    side.fold_wb(score, -score)
}

/// One for each position. Engines may give no score where there is one legal move: such a
/// position is worth what follows it.
fn white_scores(game: &Game, evaluations: &[Evaluation]) -> Vec<Option<Score>> {
    let mut position = game.start().clone();
    let mut scores = Vec::new();
    let mut forced = Vec::new();
    for index in 0..=game.moves().len() {
        let score = evaluations.get(index).and_then(|evaluation| evaluation.score);
        scores.push(score.map(|score| flip(position.turn(), score)));
        if let Some(&m) = game.moves().get(index) {
            forced.extend((position.legal_moves().len() == 1).then_some(index));
            position.play_unchecked(m);
        }
    }
    for index in forced.into_iter().rev() {
        scores[index] = scores[index].or(scores[index + 1].filter(|&next| next != Score::Mate(0)));
    }
    scores
}

fn review_move(
    game: &Game,
    uci: Uci,
    [pv, reply]: [&[Uci]; 2],
    before: Option<Score>,
    after: Option<Score>,
) -> ReviewedMove {
    let mover = game.position().turn();
    let change = before.zip(after).map(|(before, after)| (flip(mover, before), flip(mover, after)));
    let best = pv.first().and_then(|&best| game.legal(best));
    let label = if game.position().legal_moves().len() == 1 {
        Some(Label::Forced)
    } else if best == Some(uci) {
        Some(Label::Best)
    } else {
        change.map(|(before, after)| Label::of_change(before, after))
    };
    let better = label.filter(|label| label.is_error()).and_then(|_| BetterLine::new(game, pv));
    let explained = change.filter(|_| better.is_some()).and_then(|(before, after)| {
        let played = [&[uci], reply].concat();
        explain::error(game, (pv, before), (&played, after))
    });
    let (theme, explanation) = explained.unzip();
    ReviewedMove {
        ply: game.moves().len() + 1,
        side: mover.into(),
        san: game.san(&[uci]).iter().map(SanPlus::to_string).collect(),
        uci,
        score: after,
        label,
        loss: change.map(|(before, after)| rounded(accuracy::loss(before, after))),
        best,
        better,
        explanation,
        theme,
        spent_ms: None,
        left_ms: None,
        time_trouble: false,
    }
}

fn rounded(percent: f64) -> f64 {
    (percent * 100.0).round() / 100.0
}

fn game_accuracy(game: &Game, scores: &[Option<Score>]) -> Sides<Option<f64>> {
    let mut scores = scores.to_vec();
    if *game.start() == Chess::default() {
        scores[0] = Some(OPENING_EDGE);
    }
    if game.position().is_checkmate() {
        scores.pop();
    }
    let wins: Vec<_> = scores.into_iter().map(|score| score.map(win_percent)).collect();
    let first = game.start().turn().into();
    Sides::with(|side| accuracy::of_game(&wins, first, side).map(rounded))
}

fn count_labels(moves: &[ReviewedMove], side: Side) -> BTreeMap<Label, u32> {
    let count = |label| moves.iter().filter(|m| m.side == side && m.label == Some(label)).count();
    Label::ALL.into_iter().map(|label| (label, count(label) as u32)).collect()
}

fn key_moments(moves: &[ReviewedMove]) -> Vec<usize> {
    let mut errors: Vec<_> = moves.iter().filter(|m| m.is_error()).collect();
    let loss = |m: &ReviewedMove| m.loss.unwrap_or(0.0);
    errors.sort_by(|a, b| b.label.cmp(&a.label).then(loss(b).total_cmp(&loss(a))));
    let mut plies: Vec<_> = errors.iter().take(MAX_KEY_MOMENTS).map(|m| m.ply).collect();
    plies.sort_unstable();
    plies
}
