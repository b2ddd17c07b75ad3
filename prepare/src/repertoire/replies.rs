//! What an opponent may play in a position of the repertoire, and how likely each move is.

use std::collections::HashMap;

use outpost_protocol::{
    Line, MoveProbability, Score, Uci, repertoire::GapReason, review::win_percent,
};
use shakmaty::Position;

use super::lines::Place;
use crate::position_key;

/// How often the library's games play each move, by the position's key.
pub type PlayedMoves = HashMap<u64, Vec<(Uci, u64)>>;

/// A strong reply gives up at most this many points of win percent.
const STRONG_WITHIN: f64 = 2.0;
/// A common or likely reply has at least this share.
const NOTABLE_SHARE: f64 = 0.1;
const COMMON_GAMES: u64 = 2;
/// The engines' guess counts for as much as this many games.
const GUESS_GAMES: f64 = 10.0;
/// Beside 1 for the engine's best: the weight of a move that only the repertoire lists, and of all
/// that nobody does.
const UNSCORED_WEIGHT: f64 = 0.5;

#[derive(Debug)]
pub struct Reply {
    pub uci: Uci,
    /// From 0 to 1.
    pub chance: f64,
    /// For the side that plays it.
    pub score: Option<Score>,
    pub reasons: Vec<GapReason>,
}

pub fn replies(
    place: &Place,
    lines: &[Line],
    policy: Option<&[MoveProbability]>,
    played: &PlayedMoves,
) -> Vec<Reply> {
    let game = &place.game;
    let counts = played.get(&position_key(game.position())).into_iter().flatten();
    let counts: Vec<_> =
        counts.filter_map(|&(uci, games)| Some((game.legal(uci)?, games))).collect();
    let games = counts.iter().map(|&(_, games)| games as f64).sum::<f64>();
    let score =
        |uci| lines.iter().find(|line| line.pv.first() == Some(&uci)).map(|line| line.score);
    let loss = |uci| Some(win_percent(lines.first()?.score) - win_percent(score(uci)?));
    let is_listed = |uci| place.moves.iter().any(|&(listed, _)| listed == uci);
    let weight = |uci| {
        let by_score = loss(uci).map_or(0.0, |loss: f64| (-loss.max(0.0) / STRONG_WITHIN).exp());
        if is_listed(uci) { by_score.max(UNSCORED_WEIGHT) } else { by_score }
    };
    let legal: Vec<_> = game.position().legal_moves().into_iter().map(|m| game.spell(m)).collect();
    let unweighted =
        if legal.iter().any(|&uci| weight(uci) == 0.0) { UNSCORED_WEIGHT } else { 0.0 };
    let weights = legal.iter().map(|&uci| weight(uci)).sum::<f64>() + unweighted;
    let reply = |uci: Uci| {
        let count = counts.iter().find(|(it, _)| *it == uci).map_or(0, |&(_, games)| games);
        let human = policy.map(|moves| moves.iter().find(|m| m.uci == uci).map_or(0.0, |m| m.p));
        let guess = human.unwrap_or(weight(uci) / weights);
        let reasons = [
            (GapReason::Strong, loss(uci).is_some_and(|loss| loss <= STRONG_WITHIN)),
            (GapReason::Common, count >= COMMON_GAMES && count as f64 >= NOTABLE_SHARE * games),
            (GapReason::Likely, human.is_some_and(|share| share >= NOTABLE_SHARE)),
            (GapReason::Listed, is_listed(uci)),
        ];
        Reply {
            uci,
            chance: (count as f64 + GUESS_GAMES * guess) / (games + GUESS_GAMES),
            score: score(uci),
            reasons: reasons
                .into_iter()
                .filter_map(|(reason, holds)| holds.then_some(reason))
                .collect(),
        }
    };
    legal
        .iter()
        .copied()
        .map(reply)
        .filter(|it| it.chance > 0.0 || !it.reasons.is_empty())
        .collect()
}
