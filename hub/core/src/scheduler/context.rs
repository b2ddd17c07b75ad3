//! The other components, as the scheduler holds them for one step.

use super::supply::Supply;
use crate::{
    fleet::Fleet, ledger::Ledger, model::Time, peers::Peers, results::Results, trust::Trust,
};

/// It starts and ends runs through `fleet`, and forwards searches through `peers`.
pub(crate) struct SchedulerContext<'a> {
    pub fleet: &'a mut Fleet,
    pub ledger: &'a Ledger,
    pub trust: &'a Trust,
    pub results: &'a mut Results,
    pub peers: &'a mut Peers,
    pub now: Time,
}

impl SchedulerContext<'_> {
    pub(super) fn supply(&self) -> Supply<'_> {
        let Self { ledger, trust, now, .. } = *self;
        Supply { fleet: self.fleet, ledger, trust, peers: self.peers, now }
    }
}
