//! What administrators see.

use jiff::Timestamp;

use super::{Budget, Conviction, Named, Operator, Paged, Pool};

super::model! {
    /// The hub at this moment. Counts of events begin at its last start.
    pub struct Overview {
        /// The hub's release.
        pub version: String,
        /// The pool's size.
        pub pool: Pool,
        /// Operators registered.
        pub operators: usize,
        /// Nodes registered and not revoked.
        pub nodes: usize,
        /// Nodes connected.
        pub nodes_connected: usize,
        /// Their slots.
        pub slots: u64,
        /// Searches running.
        pub busy: u64,
        /// Searches waiting.
        pub queued: u64,
        /// The mean time that a search waited for a node, in milliseconds.
        pub wait_ms: Option<f64>,
        /// The mean time from a request to its first line, in milliseconds.
        pub first_line_ms: Option<f64>,
        /// Searches that moved to another node.
        pub failovers: u64,
        /// Searches answered from the cache.
        pub cache_hits: u64,
        /// Finished audits.
        pub audits: Vec<AuditCount>,
        /// Results waiting to be replayed.
        pub audit_backlog: u64,
    }

    /// How many audits ended one way.
    pub struct AuditCount {
        /// The way.
        pub verdict: String,
        /// How many.
        pub count: u64,
    }

    /// An operator as an administrator sees them.
    pub struct OperatorDetail {
        /// Who they are.
        #[serde(flatten)]
        pub operator: Operator,
        /// Their pool time.
        pub budget: Budget,
        /// Their daily minutes, where an administrator has set them.
        pub budget_minutes: Option<u64>,
        /// The Lichess account that they sign in with.
        pub lichess: Option<String>,
        /// Whether they can sign in with a password.
        pub has_password: bool,
        /// Their nodes' latest 20 convictions, newest first.
        pub convictions: Vec<Conviction>,
    }

    /// Who may join the hub.
    pub struct Admission {
        /// Whether anyone with a Lichess account may.
        pub sign_up_open: bool,
        /// The invitations that have not been used, newest first.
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
        /// To what. The name is empty if it has none or has been deleted.
        pub subject: Named,
        /// More about it; may be empty.
        pub detail: String,
    }
}
