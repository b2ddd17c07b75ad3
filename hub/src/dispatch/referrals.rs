//! Sends a case to a hub that has a trusted twin, and hears those that other hubs send.
//!
//! That hub finds the witnesses and gives the verdict. The claimant's hub acts on it.

use super::{
    Dispatcher,
    checks::{Check, CheckId},
    peer_message::{Message, Referral},
    twins::Twin,
    verdicts::Judge,
};
use crate::{
    audit::{Claim, Verdict},
    ids::HubId,
};

fn can_judge(twin: &Twin, claim: &Claim) -> bool {
    twin.is_proven() && claim.fits(&twin.engine, &twin.limits)
}

impl Dispatcher {
    /// Whether a trusted node of this hub could settle `claim`.
    pub(super) fn has_judge(&self, claim: &Claim) -> bool {
        let twins = self.twins.of(&claim.build);
        twins.iter().any(|twin| twin.node().is_some() && can_judge(twin, claim))
    }

    /// The least crowded hub that could settle `claim`, and whether it has a slot free.
    pub(super) fn distant_judge(&self, claim: &Claim) -> Option<(HubId, bool)> {
        let twins = self.twins.of(&claim.build).iter().filter(|twin| can_judge(twin, claim));
        let hubs = twins.filter_map(Twin::hub).filter_map(|hub| {
            Some((hub, self.peers.hubs.get(&hub)?.capacity.pressure_on(&claim.build.engine)?))
        });
        let (hub, pressure) = hubs.min_by_key(|(_, pressure)| pressure.crowding())?;
        Some((hub, pressure.room() > 0))
    }

    pub(super) fn refer(&mut self, id: CheckId, hub: HubId) {
        let Some(check) = self.checks.get_mut(id) else { return };
        check.referred_to = Some(hub);
        let Check { purpose, urgent, failures, .. } = *check;
        let referral = Referral { case: check.case.clone(), purpose, urgent, failures };
        self.send(hub, Message::Case(id, Box::new(referral)));
    }

    fn is_referred(&self, id: CheckId, hub: HubId) -> bool {
        self.checks.get(id).is_some_and(|check| check.referred_to == Some(hub))
    }

    pub(super) fn take_ruling(
        &mut self,
        hub: HubId,
        id: CheckId,
        ruling: Option<(Verdict, Judge)>,
    ) {
        if self.is_referred(id, hub) {
            self.checks.get_mut(id).into_iter().for_each(|check| check.referred_to = None);
            self.close_check(id, ruling.map(|(verdict, judge)| (verdict, judge.at(hub))));
        }
    }

    pub(super) fn take_back_case(&mut self, hub: HubId, id: CheckId) {
        if self.is_referred(id, hub) {
            self.retry_check(id, true);
        }
    }

    pub(super) fn take_case(&mut self, hub: HubId, theirs: CheckId, referral: Referral) {
        let Referral { case, purpose, urgent, failures } = referral;
        let ours = self.open_check(case, purpose);
        if let Some(check) = self.checks.get_mut(ours) {
            (check.referred_by, check.urgent, check.failures) =
                (Some((hub, theirs)), urgent, failures);
        }
    }

    pub(super) fn decline_case(&mut self, id: CheckId) {
        if let Some((hub, theirs)) = self.discard_check(id).and_then(|check| check.referred_by) {
            self.send(hub, Message::Decline(theirs));
        }
    }

    pub(super) fn drop_case(&mut self, hub: HubId, theirs: CheckId) {
        for id in self.checks.all_where(|check| check.referred_by == Some((hub, theirs))) {
            self.discard_check(id);
        }
    }

    /// Drops a lost hub's cases, and brings back those that it was hearing for this one.
    pub(super) fn end_cases_with(&mut self, hub: HubId) {
        for id in self.checks.all_where(|check| check.referred_by.is_some_and(|(by, _)| by == hub))
        {
            self.discard_check(id);
        }
        for id in self.checks.all_where(|check| check.referred_to == Some(hub)) {
            self.retry_check(id, false);
        }
    }
}
