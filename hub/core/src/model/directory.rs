//! Who exists and what they may do, held in memory so that no socket waits for SQL.

use std::collections::HashMap;

use outpost_protocol::{NodeToken, PlayerToken, TokenHash, client::Denial};

use super::{
    ids::{GuestId, NodeId, OperatorId, PlayerId},
    time::Time,
};

/// An operator's third conviction bans all their nodes.
pub const STRIKES_TO_BAN: u32 = 3;

/// Every operator, node and player token at one moment.
#[derive(Debug, Clone, Default)]
pub struct Directory {
    /// Rises with every change.
    pub revision: i64,
    /// The operators.
    pub operators: HashMap<OperatorId, OperatorEntry>,
    /// The nodes, revoked ones and the built-in one included.
    pub nodes: HashMap<NodeId, NodeEntry>,
    /// The player tokens, revoked ones included.
    pub tokens: HashMap<PlayerId, TokenEntry>,
    /// The addresses that may not analyse as guests, and since when.
    pub blocked_guests: HashMap<GuestId, Time>,
}

/// Someone who owns nodes and hands out tokens.
#[derive(Debug, Clone)]
pub struct OperatorEntry {
    /// Their id.
    pub id: OperatorId,
    /// Their name.
    pub name: String,
    /// Whether they run the hub.
    pub admin: bool,
    /// Whether they and all their tokens are switched off.
    pub disabled: bool,
    /// Whether an administrator has banned their nodes from the pool.
    pub banned: bool,
    /// Convictions of their nodes that have not been undone.
    pub strikes: u32,
    /// Their pool time per day, if it is not the hub's default.
    pub budget_ms: Option<u64>,
    /// When they were added.
    pub created_at: Time,
}

/// A node as it is registered, connected or not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NodeEntry {
    /// Its id.
    pub id: NodeId,
    /// Its owner; none for the built-in node.
    pub operator: Option<OperatorId>,
    /// Its name.
    pub name: String,
    /// Its token's hash.
    pub hash: TokenHash,
    /// The hashes of tokens that were rotated, and when each stops working, soonest first.
    pub old_hashes: Vec<(TokenHash, Time)>,
    /// Its pool switch.
    pub pool: bool,
    /// The percentage of its slots that the pool may fill.
    pub pool_share: u32,
    /// Whether its results are believed and may convict others.
    pub trusted: bool,
    /// Whether an administrator has banned it from the pool.
    pub banned: bool,
    /// When it may rejoin the pool.
    pub suspended_until: Option<Time>,
    /// How often it has been convicted, undone convictions included.
    pub convictions: u32,
    /// When it was added.
    pub created_at: Time,
    /// When its token was revoked.
    pub revoked_at: Option<Time>,
}

/// A player token.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TokenEntry {
    /// Its id.
    pub id: PlayerId,
    /// Whose budget it spends.
    pub operator: OperatorId,
    /// Who or what it is for.
    pub label: String,
    /// The class or team that it belongs to.
    pub group: Option<String>,
    /// Its hash.
    pub hash: TokenHash,
    /// The nodes that it may use.
    pub nodes: Vec<NodeId>,
    /// Whether it may use the pool.
    pub pool: bool,
    /// The most threads for one search.
    pub max_threads: Option<u32>,
    /// The most thread-milliseconds in a day.
    pub daily_ms: Option<u64>,
    /// The one site whose pages may use it, as a browser spells that.
    pub origin: Option<String>,
    /// When it stops working.
    pub expires_at: Option<Time>,
    /// When it was added.
    pub created_at: Time,
    /// When it was revoked.
    pub revoked_at: Option<Time>,
}

impl OperatorEntry {
    /// Whether all their nodes, new ones too, are out of the pool.
    pub fn is_banned(&self) -> bool {
        self.banned || self.strikes >= STRIKES_TO_BAN
    }
}

impl NodeEntry {
    /// The hub's own node: trusted, and in the pool.
    pub fn built_in(token: &NodeToken, now: Time) -> Self {
        Self {
            id: NodeId(token.id()),
            operator: None,
            name: "Built-in node".to_owned(),
            hash: token.secret().hash(),
            old_hashes: Vec::new(),
            pool: true,
            pool_share: 100,
            trusted: true,
            banned: false,
            suspended_until: None,
            convictions: 0,
            created_at: now,
            revoked_at: None,
        }
    }
}

impl Directory {
    /// The operator with this id, or with this name in any case.
    pub fn find_operator(&self, name_or_id: &str) -> Option<&OperatorEntry> {
        let key = name_or_id.trim().to_lowercase();
        let by_id = key.parse().ok().and_then(|id| self.operators.get(&id));
        by_id.or_else(|| self.operators.values().find(|entry| entry.name.to_lowercase() == key))
    }

    /// A node's owner.
    pub fn owner(&self, node: &NodeEntry) -> Option<&OperatorEntry> {
        self.operators.get(&node.operator?)
    }

    /// The player token that `token` is, if it works now.
    pub fn admit_player(&self, token: &PlayerToken, now: Time) -> Result<&TokenEntry, Denial> {
        let entry = self.tokens.get(&PlayerId(token.id()));
        let entry = entry.filter(|entry| entry.hash == token.secret().hash());
        self.working_token(entry.ok_or(Denial::BadToken)?.id, now)
    }

    /// The player token with this id, if it works now.
    pub fn working_token(&self, id: PlayerId, now: Time) -> Result<&TokenEntry, Denial> {
        let entry = self.tokens.get(&id).ok_or(Denial::BadToken)?;
        if entry.revoked_at.is_some() || self.is_disabled(entry.operator) {
            Err(Denial::Revoked)
        } else if entry.expires_at.is_some_and(|at| at <= now) {
            Err(Denial::Expired)
        } else {
            Ok(entry)
        }
    }

    /// The node that `token` belongs to, if it works now.
    pub fn admit_node(&self, token: &NodeToken, now: Time) -> Result<&NodeEntry, Denial> {
        let entry = self.nodes.get(&NodeId(token.id())).ok_or(Denial::BadToken)?;
        let hash = token.secret().hash();
        match entry.old_hashes.iter().find(|(old, _)| *old == hash) {
            _ if entry.hash == hash => {}
            Some(&(_, until)) if now < until => {}
            Some(_) => return Err(Denial::Expired),
            None => return Err(Denial::BadToken),
        }
        if entry.revoked_at.is_some() || entry.operator.is_some_and(|id| self.is_disabled(id)) {
            return Err(Denial::Revoked);
        }
        Ok(entry)
    }

    /// Whether a token has the pool, or a node that is not revoked.
    pub fn can_be_served(&self, token: &TokenEntry) -> bool {
        let may_connect = |id| self.nodes.get(id).is_none_or(|node| node.revoked_at.is_none());
        token.pool || token.nodes.iter().any(may_connect)
    }

    /// Whether an operator is switched off, or gone.
    pub fn is_disabled(&self, operator: OperatorId) -> bool {
        self.operators.get(&operator).is_none_or(|entry| entry.disabled)
    }
}
