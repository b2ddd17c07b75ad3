//! What administrators see.

use jiff::Timestamp;

use super::{BudgetSummary, ConvictionDetail, Named, Operator, Paged, PoolSummary};

super::model! {
    /// The hub at this moment. Counts of events begin at its last start.
    pub struct Overview {
        /// The hub's release.
        pub version: String,
        /// The pool's size.
        pub pool: PoolSummary,
        /// Operators registered.
        pub operators: usize,
        /// Nodes registered and not revoked.
        pub nodes: usize,
        /// Nodes connected.
        pub nodes_connected: usize,
        /// Their slots.
        pub slots: usize,
        /// Searches running.
        pub busy: usize,
        /// Searches waiting.
        pub queued: usize,
        /// How long the latest searches waited for a slot.
        pub wait: Option<Latency>,
        /// How long they took to their first line.
        pub first_line: Option<Latency>,
        /// Searches that moved to another node.
        pub failovers: u64,
        /// Searches answered from the cache.
        pub cache_hits: u64,
        /// Results that a replay confirmed.
        pub audits_passed: u64,
        /// Results that a replay proved wrong.
        pub audits_convicted: u64,
        /// Results whose replay decided nothing.
        pub audits_undecided: u64,
        /// Results waiting to be replayed.
        pub audit_backlog: usize,
    }

    /// A spread of times, in milliseconds.
    pub struct Latency {
        /// Half took less.
        pub median_ms: f64,
        /// 95% took less.
        pub p95_ms: f64,
    }

    /// An operator as an administrator sees them.
    pub struct OperatorDetail {
        /// Who they are.
        #[serde(flatten)]
        pub operator: Operator,
        /// Their pool time.
        pub budget: BudgetSummary,
        /// Their daily minutes, where an administrator has set them.
        pub budget_minutes: Option<u64>,
        /// The Lichess account that they sign in with.
        pub lichess: Option<String>,
        /// Whether they can sign in with a password.
        pub has_password: bool,
        /// Their nodes' latest 20 convictions, newest first.
        pub convictions: Vec<ConvictionDetail>,
    }

    /// Who may join the hub.
    pub struct Admission {
        /// Whether anyone with a Lichess account may.
        pub sign_up_open: bool,
        /// Whether the hub offers Lichess, without which sign-up cannot be open.
        pub lichess: bool,
        /// The invitations that have not been used, by note.
        pub invitations: Paged<Invitation>,
    }

    /// An unused invitation.
    pub struct Invitation {
        /// What it is withdrawn by.
        pub id: String,
        /// Who it is meant for.
        pub note: String,
        /// Whether it makes an administrator.
        pub admin: bool,
        /// When it stops working.
        pub expires_at: Timestamp,
    }

    /// A link that works once and that the hub cannot show again.
    pub struct IssuedLink {
        /// Its id.
        pub id: String,
        /// The link.
        pub link: String,
        /// When it stops working.
        pub expires_at: Timestamp,
    }

    /// Something that somebody did.
    pub struct LogEntry {
        /// When.
        pub at: Timestamp,
        /// Who: an operator, or one of the ids `cli` and `hub`.
        pub actor: Named,
        /// What, such as `node.revoke`.
        pub action: String,
        /// To what. The name is empty for a token, a guest or a deleted operator.
        pub subject: Named,
        /// More about it; may be empty.
        pub detail: String,
    }
}
