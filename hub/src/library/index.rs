//! Works out what a game is listed and found by.

use std::collections::{HashMap, HashSet};

use outpost_formats::pgn::PgnGame;
use outpost_prepare::position_key;
use outpost_protocol::{
    Game, Uci, display_text,
    explorer::EXPLORED_PLIES,
    shakmaty::{CastlingMode, EnPassantMode, Position, fen::Epd},
};

use crate::store::{GameDay, GameIndex, Opening, PlayedMove};

const MAX_TAG_CHARS: usize = 200;
/// No named opening is longer.
const OPENING_PLIES: usize = 40;

/// Holds the hub's openings by their positions.
#[derive(Debug, Default)]
pub struct Indexer(HashMap<String, Opening>);

impl Indexer {
    pub fn new(openings: Vec<Opening>) -> Self {
        Self(openings.into_iter().map(|opening| (opening.epd.clone(), opening)).collect())
    }

    pub fn index(&self, pgn: &PgnGame) -> GameIndex {
        let tag = |name| {
            let value = pgn.tag(name).filter(|value| value.chars().any(|c| !"?.- ".contains(c)));
            value.map(|value| display_text(value, MAX_TAG_CHARS))
        };
        let name = |side| tag(side).unwrap_or_else(|| "?".to_owned());
        let (eco, opening) = match self.opening(&pgn.game) {
            Some(opening) => (Some(opening.eco.clone()), Some(opening.name.clone())),
            None => (tag("ECO"), tag("Opening")),
        };
        let mut days =
            ["Date", "UTCDate", "EventDate"].into_iter().filter_map(|name| pgn.tag(name));
        let rating =
            |name| pgn.tag(name)?.parse().ok().filter(|rating| (1..=4000).contains(rating));
        let (ratings, first_moves) =
            (["WhiteElo", "BlackElo"].map(rating), pgn.game.truncated(EXPLORED_PLIES));
        GameIndex {
            white: name("White"),
            black: name("Black"),
            result: pgn.result(),
            event: tag("Event"),
            day: days.find_map(GameDay::read).unwrap_or_default(),
            eco,
            opening,
            plies: pgn.game.moves().len() as u64,
            ratings,
            played: played_moves(&first_moves, ratings),
            first_moves: serde_json::json!(first_moves).to_string(),
        }
    }

    /// The last named position that a game reaches.
    fn opening(&self, game: &Game) -> Option<&Opening> {
        let plies = if self.0.is_empty() { 0 } else { OPENING_PLIES };
        let (mut position, mut last) = (game.start().clone(), None);
        for &m in game.moves().iter().take(plies) {
            position.play_unchecked(m);
            let epd = Epd::from_position(&position, EnPassantMode::Legal).to_string();
            last = self.0.get(&epd).or(last);
        }
        last
    }
}

/// A game counts once in a position, however often it returns there.
pub(super) fn played_moves(game: &Game, [white, black]: [Option<u32>; 2]) -> Vec<PlayedMove> {
    let (mut before, mut seen) = (game.start().clone(), HashSet::new());
    let played = game.moves().iter().enumerate().filter_map(|(ply, &m)| {
        let (position, rating) = (position_key(&before), before.turn().fold_wb(white, black));
        before.play_unchecked(m);
        let uci = Uci::from_move(m, CastlingMode::Chess960);
        seen.insert(position).then_some(PlayedMove { ply, position, uci, rating })
    });
    played.collect()
}
