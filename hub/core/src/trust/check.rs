//! A case on its way to a verdict, and who may replay it.

use outpost_protocol::link::Standing;

use super::{
    case::{Case, Verdict},
    claim::Claim,
    twins::{Twin, Twins},
};
use crate::{
    fleet::{ConnectedNode, Fleet, OfferedEngine, RunId},
    model::{CheckId, HubId, NodeId, OperatorId, SlotDemand, Time},
};

/// Failed replays after which only trusted twins are asked.
const FAILURES_FOR_PEERS: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckPurpose {
    /// A pool result that was drawn; being wrong convicts.
    Sample,
    /// The answer to a challenge; being wrong only keeps the engine out.
    Exam,
}

/// The engine whose replay gave a verdict.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Judge {
    pub node: NodeId,
    pub fingerprint: Option<String>,
    /// Its hub, if that is another.
    pub hub: Option<HubId>,
}

#[derive(Debug, Clone)]
pub(crate) struct Ruling {
    pub verdict: Verdict,
    pub judge: Judge,
}

/// The part of a check that goes with it to another hub.
#[derive(Debug, Clone)]
pub(crate) struct Inquiry {
    pub case: Case,
    pub purpose: CheckPurpose,
    /// Whether it goes ahead of interactive searches.
    pub urgent: bool,
    pub failures: u32,
}

impl Inquiry {
    pub fn new(claim: Claim, purpose: CheckPurpose) -> Self {
        Self { case: Case::new(claim), purpose, urgent: false, failures: 0 }
    }
}

/// What hubs say to each other about a check. The id is the one that the claimant's hub gave it.
#[derive(Debug, Clone)]
pub(crate) enum CaseMessage {
    /// The receiver has a trusted twin, so it finds the witnesses and gives the verdict.
    Refer(CheckId, Box<Inquiry>),
    Withdraw(CheckId),
    Rule(CheckId, Option<Ruling>),
    /// The sender has no trusted twin for the case after all.
    Decline(CheckId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum CheckStage {
    /// About to be placed, or in the queue.
    Waiting,
    Running(RunId),
    /// Another hub is hearing it.
    Referred(HubId),
}

#[derive(Debug)]
pub(super) struct OpenCheck {
    pub inquiry: Inquiry,
    pub stage: CheckStage,
    pub opened: Time,
    /// The claimant's owner, whose other nodes may not replay it.
    pub operator: Option<OperatorId>,
    /// The hub that this one is hearing it for, and what it is called there.
    pub referred_by: Option<(HubId, CheckId)>,
}

impl OpenCheck {
    pub fn claim(&self) -> &Claim {
        &self.inquiry.case.claim
    }

    pub fn needs_trusted(&self) -> bool {
        let Inquiry { case, purpose, failures, .. } = &self.inquiry;
        *purpose == CheckPurpose::Exam || case.is_disputed() || *failures >= FAILURES_FOR_PEERS
    }

    /// The engine with which `node` could replay it, room aside.
    pub fn replay_engine<'a>(
        &self,
        node: &'a ConnectedNode,
        twins: &Twins,
    ) -> Option<&'a OfferedEngine> {
        let claim = self.claim();
        let engine = node.engine(&claim.build.engine).filter(|it| it.build == claim.build)?;
        let qualified = if node.entry.trusted {
            let mut proven = twins.proven(&claim.build).peekable();
            // The first trusted engine of a build has only itself to be compared with.
            let tests_itself = self.inquiry.purpose == CheckPurpose::Exam
                && self.referred_by.is_none()
                && node.id() == claim.node
                && proven.peek().is_none();
            tests_itself || proven.any(|twin| twin.node() == Some(node.id()))
        } else {
            !self.needs_trusted()
                && node.standing == Standing::Good
                && node.entry.operator != self.operator
        };
        let fits = claim.fits(&engine.offer, &node.offer.limits);
        (fits && qualified && node.serves_pool_with(engine)).then_some(engine)
    }

    /// A free trusted twin, else a free peer.
    pub fn free_witness(&self, fleet: &Fleet, twins: &Twins) -> Option<NodeId> {
        let build = &self.claim().build;
        let trusted = twins.of(build).iter().filter_map(|twin| fleet.node(twin.node()?));
        let peers = (!self.needs_trusted()).then(|| fleet.free_for(&build.engine));
        let is_free = |node: &&ConnectedNode| {
            self.replay_engine(node, twins).is_some_and(|engine| node.has_pool_room(engine))
        };
        trusted.chain(peers.into_iter().flatten()).find(is_free).map(ConnectedNode::id)
    }

    /// Whether a trusted node of this hub could settle it.
    pub fn has_local_judge(&self, twins: &Twins) -> bool {
        self.judges(twins).any(|twin| twin.node().is_some())
    }

    /// The least crowded other hub that could settle it.
    pub fn remote_judge(
        &self,
        twins: &Twins,
        demand_at: impl Fn(HubId) -> Option<SlotDemand>,
    ) -> Option<(HubId, SlotDemand)> {
        let hubs = self.judges(twins).filter_map(Twin::hub);
        let known = hubs.filter_map(|hub| Some((hub, demand_at(hub)?)));
        known.min_by_key(|(_, demand)| demand.crowding())
    }

    fn judges<'a>(&'a self, twins: &'a Twins) -> impl Iterator<Item = &'a Twin> {
        let claim = self.claim();
        twins.proven(&claim.build).filter(|twin| claim.fits(&twin.engine, &twin.limits))
    }
}
