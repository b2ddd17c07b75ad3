//! Operators and how they sign in.

use jiff::Timestamp;

use super::{BudgetSummary, ConvictionDetail, DailyUsage, LogEntry, NodeSummary, TokenSummary};

super::model! {
    /// Someone who owns nodes and hands out tokens.
    pub struct Operator {
        /// Their id.
        pub id: String,
        /// The name that they sign in with.
        pub name: String,
        /// Whether they run the hub.
        pub admin: bool,
        /// Whether they, their nodes and their tokens are switched off.
        pub disabled: bool,
        /// Whether all their nodes are out of the pool.
        pub banned: bool,
        /// Convictions of their nodes that stand.
        pub strikes: u32,
        /// How many nodes they have.
        pub nodes: usize,
        /// How many player tokens they have.
        pub tokens: usize,
        /// When they were added.
        pub created_at: Timestamp,
    }

    /// The caller's own account.
    #[schemars(rename = "Account")]
    pub struct AccountDetail {
        /// Who they are.
        #[serde(flatten)]
        pub operator: Operator,
        /// Their pool time.
        pub budget: BudgetSummary,
        /// The Lichess account that they sign in with.
        pub lichess: Option<String>,
        /// Whether they can sign in with a password.
        pub has_password: bool,
        /// The browsers that are signed in, newest first.
        pub sign_ins: Vec<SignIn>,
        /// Their API keys, newest first.
        pub api_keys: Vec<ApiKey>,
    }

    /// A browser that is signed in.
    pub struct SignIn {
        /// What it is signed out by.
        pub id: String,
        /// The kind of browser and system.
        pub browser: String,
        /// When it signed in.
        pub created_at: Timestamp,
        /// Whether it made this request.
        pub current: bool,
    }

    /// A key to the JSON API, without its secret.
    pub struct ApiKey {
        /// What it is deleted by.
        pub id: String,
        /// What it is for.
        pub label: String,
        /// When it was made.
        pub created_at: Timestamp,
    }

    /// An API key that the hub cannot show again.
    pub struct IssuedKey {
        /// What it is deleted by.
        pub id: String,
        /// What follows `Authorization: Bearer`.
        pub key: String,
        /// Where the API is.
        pub api_url: String,
    }

    /// All that the hub keeps about an operator, except the hashes of their secrets, what
    /// their apps uploaded to the shared review store, and their jobs' games and results. Each
    /// token exports those itself, at `/api/v1/export`.
    pub struct Export {
        /// Their account.
        pub account: AccountDetail,
        /// Their nodes.
        pub nodes: Vec<NodeSummary>,
        /// Their player tokens.
        pub tokens: Vec<TokenSummary>,
        /// Their tokens' jobs.
        pub jobs: Vec<super::JobSummary>,
        /// What they, their nodes and their tokens did each day.
        pub usage: Vec<UsageRecord>,
        /// Their nodes' convictions.
        pub convictions: Vec<ConvictionDetail>,
        /// What they did, and what was done to them and theirs.
        pub log: Vec<LogEntry>,
    }

    /// One day of one operator, node or token.
    pub struct UsageRecord {
        /// Its id.
        pub subject: String,
        /// The day.
        #[serde(flatten)]
        pub day: DailyUsage,
    }
}
