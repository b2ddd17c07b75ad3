//! Player tokens.

use jiff::Timestamp;

use super::{DailyUsage, Named, Paged, UsageSummary};

super::model! {
    /// A player token, without its secret.
    #[schemars(rename = "Token")]
    pub struct TokenSummary {
        /// The middle part of the token.
        pub id: String,
        /// Who or what it is for.
        pub label: String,
        /// The class or team that it belongs to.
        pub group: Option<String>,
        /// Whether it works.
        pub state: TokenState,
        /// The nodes that it may use.
        pub nodes: Vec<Named>,
        /// Whether it may use the pool.
        pub pool: bool,
        /// The last moment at which it works.
        pub expires_at: Option<Timestamp>,
        /// The most threads for one search.
        pub max_threads: Option<u32>,
        /// The most minutes of CPU time in a day.
        pub daily_minutes: Option<u64>,
        /// The one site whose pages may use it.
        pub origin: Option<String>,
        /// When it was added.
        pub created_at: Timestamp,
        /// What it has used in the last 400 days.
        pub usage: UsageSummary,
    }

    /// Whether a player token works.
    #[derive(Copy)]
    pub enum TokenState {
        /// It does.
        Active,
        /// Its last day has passed.
        Expired,
        /// It may not use the pool, and its nodes are all revoked or deleted.
        Stranded,
        /// Its operator revoked it.
        Revoked,
    }

    /// An operator's player tokens.
    pub struct Tokens {
        /// The tokens, by group and then by label.
        #[serde(flatten)]
        pub list: Paged<TokenSummary>,
        /// The group that the list is narrowed to.
        pub group: Option<String>,
        /// The 12 groups that were added to last.
        pub groups: Vec<String>,
        /// Whether that group, or with none all the tokens, have a ladder of their rated games.
        pub ladder: bool,
        /// What the group's form starts with; none if all the tokens found are revoked.
        #[serde(skip)]
        pub shared: Option<SharedSettings>,
    }

    /// The settings of those of a group's tokens that are not revoked.
    pub struct SharedSettings {
        /// The first of them.
        pub first: TokenSummary,
        /// Whether the others have the same.
        pub alike: bool,
        /// The nodes that they could be given.
        pub choices: NodeChoices,
    }

    /// Everything about one player token.
    pub struct TokenDetail {
        /// The token.
        #[serde(flatten)]
        pub token: TokenSummary,
        /// Its last 30 days, oldest first.
        pub days: Vec<DailyUsage>,
        /// The nodes that it could be given.
        #[serde(skip)]
        pub choices: NodeChoices,
    }

    /// The nodes that a token's form offers.
    pub struct NodeChoices {
        /// The nodes that get a checkbox.
        pub offered: Vec<Named>,
        /// The ids of those that start ticked.
        pub chosen: Vec<String>,
        /// How many more the operator has.
        pub others: usize,
    }

    /// Player tokens that the hub cannot show again.
    pub struct IssuedTokens {
        /// The group that they belong to.
        pub group: String,
        /// The tokens, in the order in which they were asked for.
        pub tokens: Vec<IssuedToken>,
    }

    /// A player token with its secret.
    pub struct IssuedToken {
        /// The middle part of the token.
        pub id: String,
        /// Who or what it is for.
        pub label: String,
        /// The whole token.
        pub token: String,
        /// The last moment at which it works.
        pub expires_at: Option<Timestamp>,
        /// Opens this hub's board with the token.
        pub board_link: String,
        /// Sets up a DaisyChess app with the token.
        pub app_link: String,
    }
}
