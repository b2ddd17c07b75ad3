//! Works out what a game is listed and found by.

use std::collections::HashMap;

use outpost_formats::pgn::PgnGame;
use outpost_protocol::{
    Game, display_text,
    shakmaty::{EnPassantMode, Position, fen::Epd},
};

use crate::store::{GameDay, GameIndex, Opening};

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
        GameIndex {
            white: name("White"),
            black: name("Black"),
            result: pgn.result(),
            event: tag("Event"),
            day: days.find_map(GameDay::read).unwrap_or_default(),
            eco,
            opening,
            plies: pgn.game.moves().len() as u64,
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
