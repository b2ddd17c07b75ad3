//! What one hub's dispatcher tells another's.
//!
//! Hubs of different releases meet during an upgrade, so these only grow. A hub skips a message
//! that it cannot read.

use std::time::Duration;

use outpost_protocol::EngineId;
use serde::{Deserialize, Serialize};

use super::{
    Event, Load, NodeView, Request, Subject, Usage,
    checks::{CheckId, Purpose},
    twins::Twin,
    verdicts::Judge,
};
use crate::{
    audit::{Block, Case, Verdict},
    ids::NodeId,
    time::Day,
};

/// A message between dispatchers. Those to one hub arrive in order, or that hub is lost.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PeerMessage(pub(super) Message);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    /// A node has connected to the sender, or changed.
    Node(NodeId, Box<NodeView>),
    NodeLeft(NodeId),
    Activity(Vec<(NodeId, Activity)>),
    Capacity(Capacity),
    /// All the sender's trusted engines.
    Twins(Vec<Twin>),
    /// Totals of all hubs, as the store had them a moment ago.
    Usage(Vec<((Day, Subject), Usage)>),

    Search(Ticket, Box<Forwarded>),
    Stop(Ticket),
    Abort(Ticket),
    News(Ticket, Event),
    /// The lines so far came from a node that is no longer believed.
    Retract(Ticket),

    Case(CheckId, Box<Referral>),
    Withdraw(CheckId),
    Ruling(CheckId, Option<(Verdict, Judge)>),
    /// The sender has no trusted twin for the case after all.
    Decline(CheckId),
}

/// Names one forwarding of a search.
pub(super) type Ticket = u64;

/// A search, with what its earlier runs left.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Forwarded {
    pub request: Request,
    pub shown: Option<Block>,
    pub runs: u32,
    pub crashes: u32,
    pub spent: Duration,
}

/// A case for a hub that has a trusted twin.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Referral {
    pub case: Case,
    pub purpose: Purpose,
    pub urgent: bool,
    pub failures: u32,
}

/// The part of a [`NodeView`] that changes with every job.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Activity {
    pub running: usize,
    pub running_for_pool: usize,
    pub nps: Vec<(EngineId, u64)>,
}

/// How much more a hub could take.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Capacity {
    /// Each engine that its part of the pool runs.
    pub pool: Vec<(EngineId, Pressure)>,
    pub load: Load,
}

impl Capacity {
    pub fn pressure_on(&self, engine: &EngineId) -> Option<Pressure> {
        self.pool.iter().find(|(id, _)| id == engine).map(|&(_, pressure)| pressure)
    }
}

/// The searches that run on some slots or wait for them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pressure {
    pub demand: usize,
    pub slots: usize,
}

impl Pressure {
    pub fn room(self) -> usize {
        self.slots.saturating_sub(self.demand)
    }

    /// Searches for each thousand slots, were one more to come.
    pub fn crowding(self) -> usize {
        ((self.demand + 1) * 1000).checked_div(self.slots).unwrap_or(usize::MAX)
    }
}
