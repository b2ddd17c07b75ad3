//! Which of the volunteers' results are checked, and what follows from each verdict.

use std::sync::Arc;

use outpost_protocol::client::Verification;
use rand::{Rng, SeedableRng, rngs::StdRng};
use rustc_hash::FxHashMap;

use super::{
    case::{Verdict, Witness},
    check::{CheckPurpose, Inquiry, Ruling},
    claim::Claim,
    context::{TrustContext, TrustEvent},
    conviction::{Conviction, Evidence},
    membership::PoolMembers,
    records::SavedCheck,
};
use crate::{
    fleet::{Payer, Run, RunEnd, RunId, Work},
    model::{
        Audience, AuditResult, CheckId, ConvictionId, Incident, KeptResult, NodeId, Provenance,
        ResultKey, Retraction, RunFault, SearchKey, Source, Subject,
    },
};

/// A smaller search costs a node nothing to get right, so it earns no standing.
const MIN_NODES_FOR_STANDING: u64 = 20_000;

/// The share of agreed results that a trusted twin replays too: 5% for each of the two
/// copies, about as for any other work. It is what catches two who collude.
const RECHECK_RATE: f64 = 0.1;

/// A search wants a volunteer's kept result confirmed.
#[derive(Debug)]
pub(crate) struct SecondOpinion {
    pub payer: Payer,
    pub claim: Claim,
    pub result: KeptResult,
}

/// A volunteer's result that is being checked.
#[derive(Debug, Clone, Default)]
struct Audit {
    /// Who gave it and where it is kept. A check from before a restart no longer knows.
    result: Option<(Source, ResultKey)>,
    /// The node limit that is said to have ended it.
    node_limit: Option<u64>,
    earns_standing: bool,
    /// The search that waits for the verdict, and its run unless it wants a second opinion.
    waiting: Option<(SearchKey, Option<RunId>)>,
    /// The volunteer who has agreed with it, and is as wrong if it is wrong.
    seconder: Option<NodeId>,
    /// Its id in the store, once it is there.
    saved_as: Option<ConvictionId>,
}

#[derive(Debug)]
pub(super) struct Audits {
    open: FxHashMap<CheckId, Audit>,
    /// The checks whose witness was sent for before their claim was in.
    early: FxHashMap<RunId, CheckId>,
    second_opinions: FxHashMap<SearchKey, CheckId>,
    /// Stored checks that have ended since the last save.
    closed: Vec<ConvictionId>,
    rng: StdRng,
}

impl Audits {
    pub fn new(rng: &mut impl Rng) -> Self {
        let (open, early, second_opinions, closed) = Default::default();
        Self { open, early, second_opinions, closed, rng: StdRng::from_rng(rng) }
    }

    /// The checks to add to the store and to take out of it. Most end within a second, unsaved.
    pub fn take_unsaved(
        &mut self,
        members: &PoolMembers,
        cx: &TrustContext<'_>,
    ) -> (Vec<SavedCheck>, Vec<ConvictionId>) {
        // After a restart nobody waits for a second opinion, unless it has raised a dispute.
        let unsaved = self.open.iter_mut().filter(|(check, audit)| {
            let is_second_opinion = matches!(audit.waiting, Some((_, None)));
            audit.saved_as.is_none() && !(is_second_opinion && cx.checks.is_undisputed(**check))
        });
        let opened = unsaved.filter_map(|(&check, audit)| {
            let claim = cx.checks.claim(check)?.clone();
            let operator = members.records.operator(claim.node)?;
            let id = *audit.saved_as.insert(ConvictionId::random(&mut self.rng));
            Some(SavedCheck { id, operator, claim })
        });
        (opened.collect(), std::mem::take(&mut self.closed))
    }

    /// Takes up a check that was unfinished when the hub stopped.
    pub fn resume(&mut self, members: &mut PoolMembers, cx: &mut TrustContext<'_>, it: SavedCheck) {
        members.records.remember_owner(it.claim.node, it.operator, cx.now);
        let audit = Audit { saved_as: Some(it.id), ..Audit::default() };
        self.open_check(members, cx, Inquiry::new(it.claim, CheckPurpose::Sample), audit);
    }

    /// Has a second machine search beside a run whose client asked for that.
    pub fn send_for_witness(
        &mut self,
        members: &PoolMembers,
        cx: &mut TrustContext<'_>,
        id: RunId,
    ) {
        let Some((run, payer)) = cx.fleet.run(id).and_then(|run| Some((run, payer_of(run)?)))
        else {
            return;
        };
        let operator = members.records.operator(id.node);
        let check = cx.checks.open_early(run.into(), operator, payer, cx.now);
        self.early.insert(id, check);
    }

    /// Has one more machine search. The result has had its chance of being drawn, so this neither
    /// earns its node standing nor holds it back.
    pub fn ask_second_opinion(
        &mut self,
        members: &PoolMembers,
        cx: &mut TrustContext<'_>,
        SecondOpinion { payer, claim, result }: SecondOpinion,
    ) {
        let (search, operator) = (payer.search, members.records.operator(claim.node));
        let check = cx.checks.open_for(claim, operator, payer, cx.now);
        let audit = Audit {
            result: Some((result.provenance.producer, result.key)),
            node_limit: result.node_limit,
            waiting: Some((search, None)),
            ..Audit::default()
        };
        self.open.insert(check, audit);
        self.second_opinions.insert(search, check);
    }

    /// Drops a second opinion that its search no longer waits for, unless it has raised a dispute.
    pub fn call_off_second_opinion(&mut self, cx: &mut TrustContext<'_>, search: SearchKey) {
        let check = self.second_opinions.remove(&search);
        if let Some(check) = check.filter(|&check| cx.checks.is_undisputed(check)) {
            cx.checks.discard(cx.fleet, check, cx.now);
            self.forget(check);
        }
    }

    /// Has a volunteer's result checked, if its client asked for that or it is drawn. The draw
    /// comes after the result, so no node can know which ones count.
    pub fn on_result(
        &mut self,
        members: &mut PoolMembers,
        cx: &mut TrustContext<'_>,
        run: &Run,
        is_awaited: bool,
    ) {
        let Some(payer) = payer_of(run) else { return };
        let (claim, node, caller) = (Claim::from(run), run.id.node, &payer.caller);
        let operator = members.records.operator(node);
        let earns_standing = (run.human || run.trace.nodes() >= MIN_NODES_FOR_STANDING)
            && operator.map(Subject::Operator) != Some(caller.account);
        let progress =
            members.records.update_progress(node, |it| it.results += u64::from(earns_standing));
        let audit = Audit {
            result: Some((run.source, run.result_key(Audience::Only(caller.token)))),
            node_limit: run.node_limit(),
            earns_standing,
            waiting: is_awaited.then_some((payer.search, Some(run.id))),
            ..Audit::default()
        };
        if is_awaited {
            let early = self.early.remove(&run.id);
            let check = early
                .unwrap_or_else(|| cx.checks.open_early(claim.clone(), operator, payer, cx.now));
            self.open.insert(check, audit);
            // A background search's check may wait long, through no fault of the node.
            if !run.priority.is_background() {
                cx.checks.count_sample(cx.fleet, node, check, cx.now);
            }
            cx.checks.supply_claim(cx.fleet, check, claim, cx.now);
        } else if claim.is_suspect() || self.rng.random_bool(progress.sampling_rate()) {
            self.open_check(members, cx, Inquiry::new(claim, CheckPurpose::Sample), audit);
        }
    }

    /// Calls off the witness of a run that has ended, unless `on_result` has taken it up.
    pub fn call_off_witness(&mut self, cx: &mut TrustContext<'_>, run: RunId) {
        if let Some(check) = self.early.remove(&run) {
            cx.checks.discard(cx.fleet, check, cx.now);
        }
    }

    fn open_check(
        &mut self,
        members: &PoolMembers,
        cx: &mut TrustContext<'_>,
        inquiry: Inquiry,
        audit: Audit,
    ) {
        let node = inquiry.case.claim.node;
        let check = cx.checks.open(inquiry, members.records.operator(node), None, cx.now);
        cx.checks.count_sample(cx.fleet, node, check, cx.now);
        self.open.insert(check, audit);
    }

    fn forget(&mut self, check: CheckId) -> Option<Audit> {
        self.early.retain(|_, early| *early != check);
        self.open.remove(&check).inspect(|audit| self.closed.extend(audit.saved_as))
    }

    pub fn on_closed(
        &mut self,
        members: &mut PoolMembers,
        cx: &mut TrustContext<'_>,
        (check, claim): (CheckId, Claim),
        ruling: Option<Ruling>,
    ) {
        let Some(audit) = self.forget(check) else { return };
        let (result, witness, mut wrong) = match ruling.map(|it| (it.verdict, it.judge.node)) {
            None => (AuditResult::Inconclusive, None, Vec::new()),
            Some((Verdict::Confirmed(witness), judge)) => {
                (AuditResult::Passed, Some((judge, witness == Witness::Trusted)), Vec::new())
            }
            Some((Verdict::Wrong(wrong), judge)) => {
                let stands = wrong.iter().all(|(node, _)| *node != claim.node);
                let result =
                    if wrong.is_empty() { AuditResult::Passed } else { AuditResult::Convicted };
                (result, stands.then_some((judge, true)), wrong)
            }
            Some((Verdict::Unrepeatable, _)) => {
                members.expel_build(cx, &claim.build);
                (AuditResult::Unrepeatable, None, Vec::new())
            }
        };
        let confirmed = witness.and_then(|it| self.uphold(members, cx, &claim, &audit, it));
        if let Some((key, run)) = audit.waiting {
            let last = confirmed.as_ref().and_then(|it| it.iterations.last().cloned());
            let provenance = confirmed.as_ref().map(|it| it.provenance.clone());
            cx.events.push_back(TrustEvent::Verified(key, run, last.zip(provenance)));
        }
        cx.events.extend(confirmed.map(|result| TrustEvent::Confirmed(Box::new(result))));

        // A seconder vouched for the lines, not for where the claimant stopped.
        let false_lines =
            wrong.iter().find(|(node, it)| *node == claim.node && !it.claimed.is_empty());
        wrong.extend(audit.seconder.zip(false_lines.map(|(_, evidence)| evidence.clone())));
        wrong.into_iter().for_each(|(node, evidence)| self.convict(members, cx, node, evidence));
        cx.events.push_back(TrustEvent::Audited(result));
    }

    /// Credits a claim that stood, and gives it as a result if it is now checked well enough.
    fn uphold(
        &mut self,
        members: &mut PoolMembers,
        cx: &mut TrustContext<'_>,
        claim: &Claim,
        audit: &Audit,
        (witness, trusted): (NodeId, bool),
    ) -> Option<KeptResult> {
        let records = &mut members.records;
        if audit.earns_standing {
            records.update_progress(claim.node, |it| it.passed += 1);
        }
        // A volunteer's word makes a result agreed only where the volunteer was drawn by lot.
        let (producer, mut key) =
            audit.result.clone().filter(|_| trusted || audit.waiting.is_some())?;
        // It may have been convicted while its answer waited for the claim.
        if !trusted && records.is_suspended(witness, cx.now) {
            return None;
        }
        let convictions = records.entry(witness).map_or(0, |entry| entry.convictions);
        let provenance = Provenance {
            build: claim.build.clone(),
            verification: if trusted { Verification::Trusted } else { Verification::Agreed },
            producer,
            witness: Some(Source { node: witness, convictions, trusted }),
            checked_depth: claim.trace.depth(),
        };
        if !records.believes(&provenance) {
            return None;
        }
        if trusted {
            key.audience = Audience::Everyone;
        } else if self.rng.random_bool(RECHECK_RATE) {
            let inquiry = Inquiry::new(claim.clone(), CheckPurpose::Sample);
            let recheck =
                Audit { result: audit.result.clone(), seconder: Some(witness), ..Audit::default() };
            self.open_check(members, cx, Inquiry { trusted_only: true, ..inquiry }, recheck);
        }
        // No replay shows that nothing more fitted into a node limit, so only the asker is told so.
        let node_limit = audit.node_limit.filter(|_| !trusted);
        let iterations = claim.trace.iterations.clone();
        Some(KeptResult { key, iterations, node_limit, provenance })
    }

    /// The strike is the operator's, so deleting the node does not escape it.
    fn convict(
        &mut self,
        members: &mut PoolMembers,
        cx: &mut TrustContext<'_>,
        node: NodeId,
        evidence: Evidence,
    ) {
        let records = &mut members.records;
        if let Some(operator) =
            records.operator(node).filter(|_| !records.is_suspended(node, cx.now))
        {
            let id = ConvictionId::random(&mut self.rng);
            records.add_conviction(Conviction { id, node, operator, at: cx.now, evidence });
            cx.events.push_back(TrustEvent::Incident(node, Incident::Convicted(id)));
        }
        self.suspend(members, cx, node);
    }

    /// Takes a convicted node out of the pool, and back to the start of its probation.
    pub fn suspend(&mut self, members: &mut PoolMembers, cx: &mut TrustContext<'_>, node: NodeId) {
        // One bad spell is one strike, however many of its results were drawn.
        for check in cx.checks.samples_of(node) {
            cx.checks.discard(cx.fleet, check, cx.now);
            self.forget(check);
        }
        members.records.update_progress(node, |it| (it.results, it.passed) = (0, 0));
        retract(cx, Retraction { node, reverses_credit: true });
        members.review(cx, node);
    }
}

/// The search that `run` is for.
fn payer_of(run: &Run) -> Option<Payer> {
    let Work::Search(search, caller) = &run.work else { return None };
    Some(Payer { search: *search, caller: Arc::clone(caller), priority: run.priority })
}

/// Stops believing a node: its pool work runs again elsewhere, and all that it gave is withdrawn.
pub(super) fn retract(cx: &mut TrustContext<'_>, retraction: Retraction) {
    let failed = RunEnd::Failed(RunFault::Retracted);
    cx.fleet.end_all(retraction.node, |run| run.pool, &failed, cx.now);
    cx.events.push_back(TrustEvent::Retracted(retraction));
}
