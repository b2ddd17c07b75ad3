//! What anyone may see.

super::model! {
    /// The pool's size and how to join.
    #[schemars(rename = "Pool")]
    pub struct PoolSummary {
        /// Nodes that get pool work.
        pub nodes: usize,
        /// The searches that they can run for it at once.
        pub slots: usize,
        /// The engine builds that it takes.
        pub builds: Vec<String>,
        /// The pool time that an operator gets every day, in milliseconds of one thread.
        pub daily_ms: u64,
        /// Whether anyone with a Lichess account may join.
        pub sign_up_open: bool,
    }

    /// Why a request was refused.
    #[schemars(rename = "Problem")]
    pub struct ErrorBody {
        /// What is wrong, for a person to read.
        pub error: String,
        /// The input at fault, if it is one.
        pub field: Option<String>,
    }
}

/// How someone may sign in.
#[derive(Debug, Clone)]
pub struct SignInOptions {
    /// The page that is to follow; empty if none was asked for.
    pub next: String,
    /// Whether Lichess is offered.
    pub lichess: bool,
    /// Whether a Lichess account is enough to join.
    pub sign_up_open: bool,
}

/// What a one-time link does.
#[derive(Debug, Clone)]
pub struct OneTimeLink {
    /// Where it is.
    pub path: String,
    /// The operator whose password it sets; none if it creates an account.
    pub resets: Option<String>,
    /// How many API keys that operator has.
    pub api_keys: usize,
    /// Whether that account is an administrator's.
    pub admin: bool,
    /// Whether Lichess is offered.
    pub lichess: bool,
}
