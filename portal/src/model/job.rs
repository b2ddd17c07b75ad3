//! Jobs, as those who answer for their cost see them.

use jiff::Timestamp;

use super::Named;

super::model! {
    /// A job, without its games, positions or results.
    #[schemars(rename = "Job")]
    pub struct JobSummary {
        /// What it is ended by.
        pub id: String,
        /// What its owner calls it. Administrators are not told.
        pub name: Option<String>,
        /// Such as `review` or `positions`.
        pub kind: String,
        /// `queued`, `running`, `paused`, `done`, `failed` or `cancelled`.
        pub state: String,
        /// Whether it is neither done nor cancelled.
        pub can_end: bool,
        /// Whose token made it; null for `ACCESS_TOKEN` and the hub's own machine.
        pub operator: Option<Named>,
        /// That token. Administrators are not told its label.
        pub token: Option<Named>,
        /// How many positions are searched.
        pub done: u64,
        /// How many it has.
        pub total: u64,
        /// The CPU time that it has taken.
        pub cost_ms: u64,
        /// When it was added.
        pub created_at: Timestamp,
    }
}
