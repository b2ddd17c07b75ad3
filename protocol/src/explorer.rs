//! What the library's games play, as `/api/v1/explorer` and `/api/v1/opponent` give it.

use serde::{Deserialize, Serialize};

use crate::{Score, Uci, review::Side};

/// The explorer knows this many moves of each game, counting both players'.
pub const EXPLORED_PLIES: usize = 40;

/// Which position, in which games. The names are Lichess's.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ExplorerQuery {
    /// Where `play` begins; the start position if left out.
    pub fen: Option<String>,
    /// Moves as UCI writes them, joined by commas.
    pub play: Option<String>,
    /// `standard` or `chess960`.
    pub variant: Option<String>,
    /// Only this player's games: the name, or enough of it.
    pub player: Option<String>,
    /// Only those in which the player had this colour.
    pub color: Option<Side>,
    /// The first year or month, such as `2024-03`.
    pub since: Option<String>,
    /// The last.
    pub until: Option<String>,
    /// Only the games of this job.
    pub job: Option<String>,
    /// How many moves to give: 12 if left out.
    pub moves: Option<usize>,
    /// How many games to give: 4 if left out, and at most 8.
    pub recent_games: Option<usize>,
}

/// How some finished games ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Results {
    /// White's wins.
    pub white: u64,
    /// The draws.
    pub draws: u64,
    /// Black's wins.
    pub black: u64,
}

impl Results {
    /// How many games there are.
    pub fn games(self) -> u64 {
        self.white.saturating_add(self.draws).saturating_add(self.black)
    }

    /// One game with this PGN result; none if it is unfinished.
    pub fn of_game(result: &str) -> Option<Self> {
        let [white, draws, black] = ["1-0", "1/2-1/2", "0-1"].map(|it| u64::from(it == result));
        Some(Self { white, draws, black }).filter(|results| results.games() > 0)
    }
}

impl std::ops::AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
    }
}

/// The games that went on from a position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Explored {
    /// The last named position on the way here.
    pub opening: Option<OpeningName>,
    /// Over all its moves.
    #[serde(flatten)]
    pub results: Results,
    /// The most played first.
    pub moves: Vec<ExploredMove>,
    /// The latest month first.
    #[serde(default)]
    pub recent_games: Vec<ExploredGame>,
}

/// An opening.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OpeningName {
    /// Its code.
    pub eco: String,
    /// Its name.
    pub name: String,
}

/// A move that has been played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ExploredMove {
    /// As UCI writes it.
    pub uci: Uci,
    /// In standard algebraic notation.
    pub san: String,
    /// How its games ended.
    #[serde(flatten)]
    pub results: Results,
    /// Of those who played it, where the games say.
    pub average_rating: Option<u64>,
    /// After it, for White, if the hub has stored a trusted one.
    pub score: Option<Score>,
}

/// A game that reached the position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExploredGame {
    /// Its id in the library.
    pub id: String,
    /// The move that it went on with.
    pub uci: Uci,
    /// None for a draw.
    pub winner: Option<Side>,
    /// Who had White.
    pub white: RatedPlayer,
    /// Who had Black.
    pub black: RatedPlayer,
    /// Its year.
    pub year: Option<u32>,
    /// Such as `2024-03`.
    pub month: Option<String>,
}

/// A player of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RatedPlayer {
    /// The name, or `?`.
    pub name: String,
    /// From the game's tags.
    pub rating: Option<u32>,
}

/// Where to aim against a player who has one colour.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OpponentStudy {
    /// The whole name.
    pub player: String,
    /// The colour.
    pub color: Side,
    /// How many finished games from the start position there are.
    pub games: u64,
    /// The player's share of their points, from 0 to 100.
    pub percent: Option<f64>,
    /// The lines that have cost the player most points, against that share.
    pub worst: Vec<OpponentLine>,
    /// Lines that end in a move of the player which a review calls an error, the most repeated first.
    pub errors: Vec<OpponentLine>,
    /// Lines that end in a move of the player which your repertoire does not answer.
    pub unprepared: Vec<OpponentLine>,
    /// The furthest points to which the player has followed your repertoire.
    pub prepared: Vec<OpponentLine>,
}

/// A line from the start position that a player has reached.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OpponentLine {
    /// As UCI writes it.
    pub line: Vec<Uci>,
    /// As people write it.
    pub text: String,
    /// In how many games.
    pub games: u64,
    /// The player's share of their points, from 0 to 100.
    pub percent: f64,
}
