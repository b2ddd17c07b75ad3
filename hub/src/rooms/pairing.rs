//! The two players that a rated room is kept for, and the record of their game.

use jiff::Timestamp;
use outpost_hub_core::{PlayerId, Time};
use outpost_protocol::{
    Game,
    client::room::{GameResult, Nick, TimeControl},
    shakmaty::Color,
};
use serde::{Deserialize, Serialize};

use crate::store::RatedEnding;

const MAX_NICK_CHARS: usize = 20;

/// The holder of a token, as they were when the game was arranged.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub token: PlayerId,
    /// The token's label.
    pub name: String,
    pub rating: u32,
}

impl Entrant {
    /// None if the name does not begin with anything visible.
    pub(super) fn nick(&self) -> Option<Nick> {
        self.name.chars().take(MAX_NICK_CHARS).collect::<String>().try_into().ok()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pairing {
    pub white: Entrant,
    pub black: Entrant,
    pub clock: TimeControl,
}

impl Pairing {
    pub(super) fn entrant(&self, color: Color) -> &Entrant {
        color.fold_wb(&self.white, &self.black)
    }

    pub(super) fn color_of(&self, token: PlayerId) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.entrant(color).token == token)
    }

    pub(super) fn ending(&self, game: &Game, result: Option<GameResult>, at: Time) -> RatedEnding {
        let (half_points, result) = match result {
            None => return RatedEnding::Void,
            Some(GameResult::WhiteWins) => (2, "1-0"),
            Some(GameResult::Draw) => (1, "1/2-1/2"),
            Some(GameResult::BlackWins) => (0, "0-1"),
        };
        let date = Timestamp::from_millisecond(at.0 as i64).unwrap_or_default();
        let tags = [
            ("Event", "Rated game".to_owned()),
            ("Date", date.strftime("%Y.%m.%d").to_string()),
            ("White", self.white.name.clone()),
            ("Black", self.black.name.clone()),
            ("Result", result.to_owned()),
            ("WhiteElo", self.white.rating.to_string()),
            ("BlackElo", self.black.rating.to_string()),
            (
                "TimeControl",
                format!("{}+{}", self.clock.initial_ms / 1000, self.clock.increment_ms / 1000),
            ),
        ];
        let tags = tags.map(|(name, value)| {
            format!("[{name} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\""))
        });
        // The library's reader takes UCI, and writes the game out again properly.
        let moves: String = game.uci_moves().iter().map(|uci| format!("{uci} ")).collect();
        RatedEnding::Counted { half_points, pgn: format!("{}\n{moves}{result}\n", tags.concat()) }
    }
}
