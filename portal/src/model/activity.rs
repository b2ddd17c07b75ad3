//! Who is using the hub, as administrators see it.

use jiff::Timestamp;

use super::{Named, Paged, UsageSummary};

super::model! {
    /// What runs and waits at this moment. Each hub lists at most 5,000 searches.
    pub struct ActiveSearches {
        /// How many run.
        pub running: usize,
        /// How many wait.
        pub waiting: usize,
        /// How many hubs did not answer, and so are left out.
        pub silent_hubs: usize,
        /// The running ones first, by operator and token.
        #[serde(flatten)]
        pub list: Paged<ActiveSearch>,
    }

    /// A search, without its position. With neither an operator nor a guest it is `ACCESS_TOKEN`'s.
    pub struct ActiveSearch {
        /// What it is ended by.
        pub id: String,
        /// Whose token asked.
        pub operator: Option<Named>,
        /// That token's id.
        pub token: Option<String>,
        /// The hashed address of the guest who asked.
        pub guest: Option<String>,
        /// The engine's id.
        pub engine: String,
        /// What it is for, such as `interactive`, `review`, `job` or `idle`.
        pub kind: String,
        /// Where it runs; null while it waits.
        pub node: Option<Named>,
        /// How long ago it was asked for.
        pub age_ms: u64,
    }

    /// The 50 operators and guests that used most.
    pub struct HeaviestUsers {
        /// Over how many days, today included.
        pub days: u64,
        /// By pool time, and then by CPU time.
        pub users: Vec<HeaviestUser>,
    }

    /// An operator or a guest, with what they used.
    pub struct HeaviestUser {
        /// The operator, if it is one.
        pub operator: Option<Named>,
        /// The guest's hashed address, if it is one.
        pub guest: Option<String>,
        /// Whether that address is blocked.
        pub blocked: bool,
        /// What they used.
        pub usage: UsageSummary,
    }

    /// An address that may not analyse without a token.
    pub struct BlockedGuest {
        /// Its hash.
        pub id: String,
        /// Since when.
        pub blocked_at: Timestamp,
    }
}
