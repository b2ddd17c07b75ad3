//! Players' reports, as `/api/v1/report` and `/api/v1/players` give them.

use serde::{Deserialize, Serialize};

use crate::{
    Uci,
    library::GameSummary,
    review::{BetterLine, Label, Side, Theme},
};

/// The most games that a report or a table of players reads.
pub const MAX_GAMES: u64 = 5000;

/// The most games that one figure names.
pub const MAX_GAME_IDS: usize = 20;

/// A figure that rests on fewer games says so.
pub const ENOUGH_GAMES: u64 = 5;

/// How a player did in some games, or in some of their moves.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Figures {
    /// How many games, counting those with no result.
    pub games: u64,
    /// How many the player won.
    pub wins: u64,
    /// How many were drawn.
    pub draws: u64,
    /// How many the player lost or forfeited.
    pub losses: u64,
    /// The share of the points, from 0 to 100; none if no game has a result.
    pub score: Option<f64>,
    /// How many of the games have an accuracy.
    pub reviewed: u64,
    /// The mean of their accuracies, from 0 to 100.
    pub accuracy: Option<f64>,
    /// How many of the player's moves were reviewed.
    pub moves: u64,
    /// How many of them are inaccuracies.
    pub inaccuracies: u64,
    /// How many are mistakes.
    pub mistakes: u64,
    /// How many are blunders.
    pub blunders: u64,
    /// Whether its score or its accuracy rests on fewer than five games.
    pub too_few: bool,
    /// The latest 20 of the games. A table of players leaves them out.
    pub game_ids: Vec<String>,
}

/// The figures of one period, colour, opening, phase or state of the clock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReportGroup {
    /// For people, such as `2024-03`, `White`, `Sicilian Defense` or `Endgame`.
    pub name: String,
    /// The player's colour, for a colour or an opening.
    pub side: Option<Side>,
    /// How the player did there.
    pub figures: Figures,
}

/// The errors of one kind.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RecurringTheme {
    /// Their kind.
    pub theme: Theme,
    /// That for people, such as `Hangs a piece`.
    pub name: String,
    /// How many errors.
    pub count: u64,
    /// In how many games.
    pub games: u64,
    /// The latest 20 of those.
    pub game_ids: Vec<String>,
    /// The three costliest.
    pub examples: Vec<TrainingPosition>,
}

/// A position in which the player went wrong.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TrainingPosition {
    /// The id of its game; of the latest, if the error was repeated.
    pub game: String,
    /// The move's place in that game, from 1.
    pub ply: usize,
    /// The position before the move.
    pub fen: String,
    /// Whether castling follows Chess960.
    pub chess960: bool,
    /// The player's colour.
    pub side: Side,
    /// The move that was played, as UCI writes it.
    pub uci: Uci,
    /// The same in standard algebraic notation.
    pub san: String,
    /// An inaccuracy, a mistake or a blunder.
    pub label: Label,
    /// The fall in the player's chance to win, in points of 100.
    pub loss: f64,
    /// What should have been played.
    pub better: BetterLine,
    /// What is wrong with the move, in one sentence.
    pub explanation: Option<String>,
    /// In how many games the player made this move here.
    pub times: u64,
    /// The latest 20 of those.
    pub game_ids: Vec<String>,
}

/// What a player's games show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayerReport {
    /// The name in the latest game, or else the one that was asked for.
    pub player: String,
    /// Of all the games. One that is in several jobs counts once.
    pub overall: Figures,
    /// How many games are older than the 5,000 that were read.
    pub left_out: u64,
    /// Days, months or years, earliest first. Undated games are in none.
    pub periods: Vec<ReportGroup>,
    /// `White` and `Black`. Here and below, a group with no game is left out.
    pub colours: Vec<ReportGroup>,
    /// The 30 that were played most, each with one colour.
    pub openings: Vec<ReportGroup>,
    /// `Opening`, `Middlegame` and `Endgame`: the moves in each, and the games that have them.
    pub phases: Vec<ReportGroup>,
    /// `With time` and `In time trouble`, likewise, for the moves that have a clock.
    pub clock: Vec<ReportGroup>,
    /// The kinds of error that occur more than once, commonest first.
    pub themes: Vec<RecurringTheme>,
    /// The ten errors that were repeated most in the same position.
    pub repeated: Vec<TrainingPosition>,
    /// The 20 positions most worth training, best first.
    pub training: Vec<TrainingPosition>,
    /// Each game that is named above, latest first.
    pub games: Vec<GameSummary>,
}

/// One player in a table, which is ordered by points.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlayerRow {
    /// The name in their latest game. It finds their report.
    pub name: String,
    /// Of all their games.
    pub figures: Figures,
}
