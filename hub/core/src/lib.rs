//! The hub's decisions: which node runs what, and who is believed. Internal: no stable API.
//!
//! [`Dispatcher`] is a state machine. Each method takes the time and an input, and leaves
//! [`Action`]s to be carried out. It has no socket, SQL or clock, so a test can run a thousand
//! nodes through it.
//!
//! It is made of six components with private state. Each uses only those listed before it:
//! `fleet`, `ledger`, `trust`, `results`, `peers`, `scheduler`. What a component has to tell a
//! later one is an event, and `wiring` says who reacts to which.

mod action;
mod dispatcher;
mod fleet;
mod journal;
mod ledger;
mod model;
mod peers;
mod results;
mod scheduler;
#[cfg(test)]
mod testing;
mod trust;
mod wiring;

pub use self::{
    action::Action,
    dispatcher::{Dispatcher, DispatcherSetup, TICK},
    fleet::{Inspector, NodeEvent, NodeView, Pause, link_replaced},
    journal::{Journal, Note, PendingCheck},
    ledger::{Allowance, BudgetPolicy, Dues},
    model::*,
    peers::{PeerMessage, StoredClaim},
    scheduler::{Availability, DEFAULT_HASH_MB, SearchView},
    trust::{
        Assessment, Conviction, EngineAssessment, Evidence, ExamOutcome, Progress, StatusWording,
        standing,
    },
};
