//! A case on its way to a verdict, and who may replay it.

use outpost_protocol::link::Standing;
use rand::{Rng, seq::IteratorRandom};

use super::{
    case::{Case, CaseStep, Verdict, Witness},
    check_queue::Urgency,
    claim::Claim,
    twins::{Twin, Twins},
};
use crate::{
    fleet::{ConnectedNode, Fleet, OfferedEngine, Payer, RunId},
    model::{Bounds, CheckId, HubId, NodeId, OperatorId, Priority, SlotDemand, Time, Trace},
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
    /// Whether no volunteer may replay it.
    pub trusted_only: bool,
    pub failures: u32,
}

impl Inquiry {
    pub fn new(claim: Claim, purpose: CheckPurpose) -> Self {
        Self { case: Case::new(claim), purpose, urgent: false, trusted_only: false, failures: 0 }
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
    /// Its witness has finished before the claimant.
    Answered,
    /// Another hub has been hearing it since this time.
    Referred(HubId, Time),
}

/// A replay that starts beside the search that it checks, within the same bounds.
#[derive(Debug, Default)]
pub(super) struct EarlyReplay {
    pub has_claim: bool,
    /// Its node and what that said, if it ended before the claim was in.
    pub answer: Option<(NodeId, Witness, Trace)>,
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
    /// The search that asked for it, if one did.
    pub payer: Option<Payer>,
    pub early: Option<EarlyReplay>,
}

impl OpenCheck {
    pub fn claim(&self) -> &Claim {
        &self.inquiry.case.claim
    }

    pub fn urgency(&self) -> Urgency {
        match &self.payer {
            Some(payer) if payer.priority.is_background() => Urgency::Of(payer.priority),
            _ if self.inquiry.urgent => Urgency::Urgent,
            _ => Urgency::Routine,
        }
    }

    /// The priority of its replay. A routine one that is sent `ahead` gets its slot without the
    /// hub's choosing, so it must give it up to any interactive search that was waiting.
    pub fn replay_priority(&self, ahead: bool) -> Priority {
        match self.urgency() {
            Urgency::Of(priority) => priority,
            Urgency::Routine if ahead => Priority::Review,
            Urgency::Routine | Urgency::Urgent => Priority::Interactive,
        }
    }

    pub fn awaits_claim(&self) -> bool {
        self.early.as_ref().is_some_and(|early| !early.has_claim)
    }

    pub fn replay_bounds(&self) -> Bounds {
        if self.awaits_claim() { self.claim().bounds } else { self.claim().replay_bounds() }
    }

    pub fn needs_trusted(&self) -> bool {
        let Inquiry { case, purpose, failures, trusted_only, .. } = &self.inquiry;
        *trusted_only
            || *purpose == CheckPurpose::Exam
            || case.is_disputed()
            || *failures >= FAILURES_FOR_PEERS
    }

    /// Weighs all that the current replay has reported.
    pub fn hear(&mut self, witness: Witness, replay: &Trace) -> CaseStep {
        let case = &mut self.inquiry.case;
        match &self.early {
            None => case.hear(witness, replay),
            Some(EarlyReplay { has_claim: false, .. }) => CaseStep::Continue,
            Some(_) => {
                case.claim.shorten_to(replay);
                // Under a node or time limit an honest witness may end sooner than the claimant.
                case.hear(witness, &Trace { ended: false, ..replay.clone() })
            }
        }
    }

    /// The engine with which `node` could replay it, room aside.
    pub fn replay_engine<'a>(
        &self,
        node: &'a ConnectedNode,
        twins: &Twins,
    ) -> Option<&'a OfferedEngine> {
        let claim = self.claim();
        let engine = node.engine_of(&claim.build)?;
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
                && !(node.offer.refuses_idle && self.urgency() == Urgency::Of(Priority::Idle))
        };
        let fits = claim.fits(self.replay_bounds(), &engine.offer, &node.offer.limits);
        (fits && qualified && node.serves_pool_with(engine)).then_some(engine)
    }

    /// A free trusted twin, else a free peer. The peer is drawn by lot where a client will rely on
    /// it, so that two who collude cannot arrange to be chosen together.
    pub fn free_witness(&self, fleet: &Fleet, twins: &Twins, rng: &mut impl Rng) -> Option<NodeId> {
        let build = &self.claim().build;
        let is_free = |node: &&ConnectedNode| {
            self.replay_engine(node, twins).is_some_and(|engine| node.has_pool_room(engine))
        };
        let mut trusted = twins.of(build).iter().filter_map(|twin| fleet.node(twin.node()?));
        let mut peers = fleet.free_for(&build.engine).filter(is_free);
        let witness = trusted.find(is_free).or_else(|| match self.payer {
            _ if self.needs_trusted() => None,
            Some(_) => peers.choose(rng),
            None => peers.next(),
        });
        witness.map(ConnectedNode::id)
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
        twins
            .proven(&claim.build)
            .filter(|twin| claim.fits(claim.replay_bounds(), &twin.engine, &twin.limits))
    }
}
