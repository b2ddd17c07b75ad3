//! Work done and pool time left.

use jiff::{Timestamp, civil::Date};

super::model! {
    /// An amount of searching.
    #[derive(Copy, Default)]
    #[schemars(rename = "Usage")]
    pub struct UsageSummary {
        /// Searches.
        pub searches: u64,
        /// CPU time in milliseconds, summed over threads.
        pub thread_ms: u64,
        /// The part of that which was pool work.
        pub pool_ms: u64,
        /// Positions that the engines looked at.
        pub nodes_searched: u64,
    }

    /// The usage of one day.
    pub struct DailyUsage {
        /// The day, in UTC.
        pub day: Date,
        /// What was done on it.
        #[serde(flatten)]
        pub usage: UsageSummary,
    }

    /// An operator's pool time for today, in milliseconds of one thread.
    #[schemars(rename = "Budget")]
    pub struct BudgetSummary {
        /// What the hub gives them every day.
        pub daily_ms: u64,
        /// What their nodes' pool work has added.
        pub earned_ms: u64,
        /// What their tokens have spent.
        pub used_ms: u64,
        /// What remains.
        pub left_ms: u64,
        /// When the day ends.
        pub resets_at: Timestamp,
    }
}
