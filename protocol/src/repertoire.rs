//! What a job of the kind `repertoire` checks and finds.

use serde::{Deserialize, Serialize};

use crate::{
    EngineId, Score, Uci,
    client::Verification,
    review::{BetterLine, Label},
};

/// The most different positions in a repertoire.
pub const MAX_POSITIONS: usize = 10_000;

/// Whose moves are judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum OwnSide {
    /// White's, and Black's replies may be gaps.
    White,
    /// Black's, and White's replies may be gaps.
    Black,
    /// Every move of every line. There are no gaps.
    Both,
}

/// How a repertoire is checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RepertoireOptions {
    /// Whose it is.
    pub side: OwnSide,
    /// That of the opponents whose likely moves are looked for.
    pub rating: Option<u32>,
    /// The human-style engine that stands for them.
    pub human_engine: Option<EngineId>,
}

/// What is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    /// A move of the owner loses ground.
    Error,
    /// A reply has no answer.
    Gap,
}

/// Why a reply needs an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum GapReason {
    /// The engine finds it about as good as the best.
    Strong,
    /// A tenth of the library's games play it, and at least two.
    Common,
    /// The human-style engine expects it from a tenth of the players.
    Likely,
    /// A line of the repertoire ends with it.
    Listed,
}

/// A line of a repertoire job's result. The likeliest to be met comes first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub finding: FindingKind,
    /// Where `line` begins.
    pub fen: String,
    /// Whether castling follows Chess960.
    pub chess960: bool,
    /// It ends in the move that is meant.
    pub line: Vec<Uci>,
    /// That line as people write it.
    pub text: String,
    /// The move that is meant, in standard algebraic notation.
    pub san: String,
    /// After it, for White. None for a reply that the engine did not score.
    pub score: Option<Score>,
    /// The estimated share of games that reach it, from 0 to 1.
    pub chance: f64,
    /// How bad an error is.
    pub label: Option<Label>,
    /// What to play in place of an error.
    pub better: Option<BetterLine>,
    /// What is wrong with an error, if the engine's lines show that plainly.
    pub explanation: Option<String>,
    /// Why a gap matters.
    #[builder(default)]
    pub reasons: Vec<GapReason>,
    /// The engine's name and version.
    #[builder(name = engine_build)]
    pub build: Option<String>,
    /// The weakest among the searches that it rests on.
    pub verification: Verification,
}

impl Finding {
    /// What is wrong, in a few words: `blunder; Nf3 was best`.
    pub fn verdict(&self) -> String {
        if self.finding == FindingKind::Gap {
            let words = self.reasons.iter().map(|reason| match reason {
                GapReason::Strong => "strong",
                GapReason::Common => "common in the library",
                GapReason::Likely => "likely at this rating",
                GapReason::Listed => "the end of a line",
            });
            return format!("no answer; {}", Vec::from_iter(words).join(", "));
        }
        let best = self.better.as_ref().and_then(|line| line.san.first());
        let label = self.label.map(|label| label.to_string());
        let parts = label.into_iter().chain(best.map(|san| format!("{san} was best")));
        Vec::from_iter(parts).join("; ")
    }
}
