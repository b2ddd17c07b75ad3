//! One line of analysis.

use serde::{Deserialize, Serialize};

use crate::{
    Score, Uci,
    wire::{MAX_SAFE_INTEGER, not_null},
};

/// The most moves that a [`Line`] may hold.
pub const MAX_PV_LEN: usize = 300;

/// A principal variation at one depth: the `info` of an `info` frame.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_null")])]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, bon::Builder)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Line {
    /// The iteration that found it.
    pub depth: u32,
    /// The deepest ply that the iteration reached.
    pub seldepth: Option<u32>,
    /// Its rank among the lines, from 1.
    #[builder(default = 1)]
    pub multipv: u32,
    /// For the side to move.
    pub score: Score,
    /// The moves, at least one.
    pub pv: Vec<Uci>,
    /// Nodes per second.
    pub nps: Option<u64>,
    /// Nodes searched so far.
    pub nodes: Option<u64>,
    /// Milliseconds spent so far.
    pub time: Option<u64>,
    /// From a human-style engine: how often people play each move, likeliest first.
    pub policy: Option<Vec<MoveProbability>>,
    /// Extension: the chances of a win, a draw and a loss for the side to move, in thousandths.
    pub wdl: Option<[u16; 3]>,
    /// Extension: positions found in tablebases so far.
    pub tbhits: Option<u64>,
    /// Extension: how full the hash table is, in thousandths.
    pub hashfull: Option<u16>,
}

/// How often people play a move.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveProbability {
    /// The move.
    pub uci: Uci,
    /// From 0 to 1.
    pub p: f64,
}

impl Line {
    /// The first field, if any, that breaks a bound of the client protocol.
    pub fn field_out_of_bounds(&self) -> Option<&'static str> {
        let is_uint = |n: Option<u64>| n.is_none_or(|n| n <= MAX_SAFE_INTEGER);
        let checks = [
            ("depth", self.depth <= 1000),
            ("seldepth", self.seldepth.is_none_or(|plies| plies <= 1000)),
            ("multipv", (1..=500).contains(&self.multipv)),
            ("score", self.score == self.score.clamped()),
            ("pv", (1..=MAX_PV_LEN).contains(&self.pv.len())),
            ("nps", is_uint(self.nps)),
            ("nodes", is_uint(self.nodes)),
            ("time", is_uint(self.time)),
            ("policy", self.policy.iter().flatten().all(|m| (0.0..=1.0).contains(&m.p))),
            ("wdl", self.wdl.iter().flatten().all(|&chance| chance <= 1000)),
            ("tbhits", is_uint(self.tbhits)),
            ("hashfull", self.hashfull.is_none_or(|full| full <= 1000)),
        ];
        checks.into_iter().find(|(_, holds)| !holds).map(|(field, _)| field)
    }
}
