//! The core as its shell sees it: inputs in, actions out.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    Game,
    link::{JobId, Offer, PoolBuild, Standing},
};

use crate::{
    action::Action,
    fleet::{Fleet, NodeEvent, NodeView, RunId},
    journal::{Journal, PendingCheck},
    ledger::{Allowance, BudgetPolicy, Ledger},
    model::{
        Caller, Directory, HubId, KeptResult, Load, NodeId, OperatorId, Priority, Provenance,
        Question, ResultKey, SearchKey, SearchRefusal, SearchRequest, SubjectUsage, Time,
    },
    peers::{PeerMessage, Peers, RemoteNode, StoredClaim},
    results::Results,
    scheduler::{Availability, Scheduler, SearchView, Supply},
    trust::{RecordBatch, SavedCheck, StatusWording, Trust},
    wiring::Components,
};

/// How often [`Dispatcher::tick`] should be called.
pub const TICK: Duration = Duration::from_millis(50);

/// How often budgets, long waits and unfinished checks are looked at.
const SWEEP_EVERY: Duration = Duration::from_secs(1);

/// What a dispatcher is given once.
#[derive(Debug, Clone, Copy)]
pub struct DispatcherSetup {
    /// The id by which other hubs know it.
    pub hub: HubId,
    /// How much of the pool callers may use.
    pub budgets: BudgetPolicy,
    /// Puts a node's place in the pool into words.
    pub wording: StatusWording,
    /// Whether the shell stores results, and answers [`Action::LookUp`].
    pub has_store: bool,
    /// Decides its challenges and which results it samples, so it must be secret.
    pub seed: [u8; 32],
}

/// All that the hub knows about work in progress.
#[derive(Debug)]
pub struct Dispatcher {
    parts: Components,
    directory: Arc<Directory>,
    /// The checks from before a restart, until the first input says what time it is.
    unresumed: Vec<PendingCheck>,
    next_sweep: Time,
}

/// Inputs.
impl Dispatcher {
    /// A dispatcher with no node connected, which remembers what `journal` holds.
    pub fn new(setup: DispatcherSetup, directory: Arc<Directory>, mut journal: Journal) -> Self {
        let usage = std::mem::take(&mut journal.usage);
        let unresumed = std::mem::take(&mut journal.opened_checks);
        let parts = Components {
            fleet: Fleet::default(),
            ledger: Ledger::new(setup.budgets, directory.clone(), usage),
            trust: Trust::new(setup.hub, directory.clone(), setup.wording, setup.seed),
            results: Results::new(setup.has_store),
            peers: Peers::new(setup.hub),
            scheduler: Scheduler::default(),
            now: Time::default(),
            actions: Vec::new(),
            notes: Vec::new(),
            retractions: Vec::new(),
        };
        let mut dispatcher = Self { parts, directory, unresumed, next_sweep: Time::default() };
        dispatcher.remember(journal);
        dispatcher
    }

    /// Takes in nodes' stored records, where they are later than its own.
    pub fn remember(&mut self, Journal { progress, exams, .. }: Journal) {
        self.parts.trust.remember(RecordBatch { progress, exams, ..RecordBatch::default() });
    }

    /// Takes in totals of usage just read from the store, and passes them to the other hubs.
    pub fn learn_totals(&mut self, now: Time, totals: Vec<SubjectUsage>) {
        self.step(now, |parts| {
            parts.ledger.catch_up(&totals);
            parts.peers.share_usage(totals);
        });
    }

    /// Operators, nodes or tokens have changed.
    pub fn set_directory(&mut self, now: Time, directory: Arc<Directory>) {
        if Arc::ptr_eq(&self.directory, &directory) {
            return;
        }
        self.directory = directory.clone();
        self.step(now, |parts| {
            parts.fleet.forget_deleted(&directory);
            parts.ledger.set_directory(directory.clone());
            parts.trust.set_directory(&mut parts.fleet, directory, parts.now);
        });
    }

    /// Starts a search under a key that has never been used.
    pub fn submit(&mut self, now: Time, key: SearchKey, mut request: SearchRequest) {
        self.supply(now).name_build(&mut request);
        self.step(now, |parts| parts.schedule(|it, cx| it.submit(cx, key, request.into())));
    }

    /// Takes in what the store had for an [`Action::LookUp`].
    pub fn recall(&mut self, now: Time, key: SearchKey, mut stored: Vec<KeptResult>) {
        self.step(now, |parts| {
            // A retraction takes a moment to reach the store.
            stored.retain(|result| parts.trust.believes(&result.provenance));
            stored.iter().for_each(|result| parts.results.recall(result));
            parts
                .schedule(|scheduler, cx| scheduler.on_store_answered(cx, key, !stored.is_empty()));
        });
    }

    /// Ends a search with the best move that it has, waiting for a first one if it is running.
    pub fn stop(&mut self, now: Time, key: SearchKey) {
        self.step(now, |parts| parts.schedule(|it, cx| it.stop(cx, key)));
    }

    /// Ends a search at once.
    pub fn abort(&mut self, now: Time, key: SearchKey) {
        self.step(now, |parts| parts.schedule(|it, cx| it.abort(cx, key)));
    }

    /// Ends a search at once, and tells its client that an administrator did.
    pub fn end_by_administrator(&mut self, now: Time, key: SearchKey) {
        self.step(now, |parts| parts.schedule(|it, cx| it.end_by_administrator(cx, key)));
    }

    /// A node has been admitted. It replaces any earlier link of the same node.
    pub fn connect(&mut self, now: Time, id: NodeId, version: String, offer: Offer) {
        self.step(now, |parts| {
            parts.fleet.disconnect(id, parts.now);
            // Each link numbers its own jobs, so the old one's must be done with first.
            parts.react();
            if let Some(entry) = parts.trust.entry(id) {
                parts.fleet.connect(entry, version, offer, parts.now);
                parts.trust.on_node_connected(&mut parts.fleet, id, parts.now);
            }
        });
    }

    /// A node has answered a ping after this long.
    pub fn pong(&mut self, now: Time, id: NodeId, took: Duration) {
        self.step(now, |parts| parts.fleet.note_ping(id, took));
    }

    /// A node has changed what it lends.
    pub fn offer(&mut self, now: Time, id: NodeId, offer: Offer) {
        self.step(now, |parts| parts.fleet.change_offer(id, offer, parts.now));
    }

    /// Takes in what a node says about one of its jobs.
    pub fn hear(&mut self, now: Time, node: NodeId, job: JobId, event: NodeEvent) {
        self.step(now, |parts| parts.fleet.hear(RunId { node, job }, event, parts.now));
    }

    /// A node's link has ended.
    pub fn disconnect(&mut self, now: Time, id: NodeId) {
        self.step(now, |parts| parts.fleet.disconnect(id, parts.now));
    }

    /// Another hub can be reached, and knows nothing of this one.
    pub fn meet(&mut self, now: Time, hub: HubId) {
        self.step(now, |parts| parts.describe_pool(|peers, pool, now| peers.meet(hub, pool, now)));
    }

    /// Takes in what another hub says.
    pub fn hear_peer(&mut self, now: Time, hub: HubId, message: PeerMessage) {
        self.step(now, |parts| parts.peers.hear(hub, message, parts.now));
    }

    /// A hub is gone, or has missed a message. All that the two had under way is undone.
    pub fn lose(&mut self, now: Time, hub: HubId) {
        self.step(now, |parts| {
            if parts.peers.lose(hub) {
                parts.schedule(|scheduler, cx| scheduler.on_hub_lost(cx, hub));
                parts.react();
                parts.trust.on_hub_lost(&mut parts.fleet, hub, parts.now);
            }
        });
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Time) {
        let sweeps = self.next_sweep <= now;
        if sweeps {
            self.next_sweep = now + SWEEP_EVERY;
        }
        self.step(now, |parts| {
            parts.fleet.end_late_runs(parts.now);
            parts.scheduler.end_late_look_ups(parts.now);
            parts.react();
            parts.trust.review_due_nodes(&mut parts.fleet, parts.now);
            if sweeps {
                sweep(parts);
            }
            parts.settle();
            for run in parts.schedule(|scheduler, cx| scheduler.slices_over(cx)) {
                parts.schedule(|scheduler, cx| scheduler.end_slice(cx, run));
                parts.settle();
            }
            for node in parts.fleet.with_work_ahead() {
                let waiting = parts.fleet.node(node).map_or(0, |node| node.ahead.len());
                for _ in 0..waiting {
                    if !parts.schedule(|scheduler, cx| scheduler.move_to_free_slot(cx, node)) {
                        break;
                    }
                    parts.settle();
                }
            }
            if parts.peers.is_announcement_due(parts.now) {
                parts.announce_pool();
            }
        });
    }

    fn step(&mut self, now: Time, input: impl FnOnce(&mut Components)) {
        let parts = &mut self.parts;
        parts.now = parts.now.max(now);
        for PendingCheck { id, operator, claim, .. } in self.unresumed.drain(..) {
            let saved = SavedCheck { id, operator, claim: claim.into_claim() };
            parts.trust.resume_check(&mut parts.fleet, saved, parts.now);
        }
        input(parts);
        parts.settle();
        parts.peers.announce_changed_nodes(&parts.fleet, parts.now);
        parts.react();
    }
}

fn sweep(parts: &mut Components) {
    parts.fleet.meter(parts.now);
    parts.react();
    parts.schedule(Scheduler::enforce_budgets);
    parts.react();
    parts.schedule(Scheduler::sweep_queues);
    parts.trust.sweep(&mut parts.fleet, parts.peers.any(), parts.now);
    parts.peers.announce_activity(&parts.fleet);
    parts.peers.account_for_searches(parts.now);
}

/// Outputs.
impl Dispatcher {
    /// What the inputs so far call for, in order.
    pub fn actions(&mut self) -> impl Iterator<Item = Action> + '_ {
        self.parts.actions.drain(..)
    }

    /// All that has not been stored yet.
    pub fn take_journal(&mut self) -> Journal {
        let Components { fleet, ledger, trust, results, notes, retractions, now, .. } =
            &mut self.parts;
        let records = trust.take_unsaved(fleet, *now);
        let pending = |SavedCheck { id, operator, claim }| PendingCheck {
            id,
            node: claim.node,
            operator,
            claim: StoredClaim::new(claim),
        };
        Journal {
            usage: ledger.take_unsaved(),
            progress: records.progress,
            exams: records.exams,
            convictions: records.convictions,
            results: results.take_unsaved(),
            dues: ledger.take_unsaved_dues(),
            retractions: std::mem::take(retractions),
            opened_checks: records.opened_checks.into_iter().map(pending).collect(),
            closed_checks: records.closed_checks,
            notes: std::mem::take(notes),
        }
    }

    /// What `caller` may use now, or why nothing.
    pub fn availability(&self, caller: &Caller, now: Time) -> Result<Availability, SearchRefusal> {
        self.supply(now).availability(caller, Priority::Interactive)
    }

    /// The same for idle work, which needs no pool budget.
    pub fn idle_availability(
        &self,
        caller: &Caller,
        now: Time,
    ) -> Result<Availability, SearchRefusal> {
        self.supply(now).availability(caller, Priority::Idle)
    }

    /// Where the results for a position that everyone may have are kept, the strongest engine's first.
    pub fn public_keys(&self, game: &Game, multipv: u32) -> Vec<ResultKey> {
        self.supply(self.parts.now).public_keys(&Question::new(game.recent(0), multipv, Vec::new()))
    }

    /// The builds that the pool takes.
    pub fn pool_builds(&self, now: Time) -> Vec<PoolBuild> {
        self.parts.trust.twins().pool_builds(&self.parts.fleet, now)
    }

    /// Whether nothing that a result rests on has been retracted since.
    pub fn believes(&self, provenance: &Provenance) -> bool {
        self.parts.trust.believes(provenance)
    }

    fn supply(&self, now: Time) -> Supply<'_> {
        let Components { fleet, ledger, trust, peers, .. } = &self.parts;
        Supply { fleet, ledger, trust, peers, now }
    }

    /// A node, if it is connected to this hub or to another.
    pub fn node(&self, id: NodeId) -> Option<NodeView> {
        let remote = || self.parts.peers.node(id).map(RemoteNode::whole_view);
        self.parts.fleet.node(id).map(NodeView::from).or_else(remote)
    }

    /// The searches that run or wait at this hub.
    pub fn searches(&self) -> Vec<SearchView> {
        self.parts.scheduler.views().collect()
    }

    /// Where a node stands, connected or not.
    pub fn standing(&self, id: NodeId, now: Time) -> Option<Standing> {
        self.parts.trust.standing(id, now)
    }

    /// An operator's pool time today.
    pub fn allowance(&self, operator: OperatorId, now: Time) -> Allowance {
        self.parts.ledger.allowance(operator, now)
    }

    /// How busy this hub is.
    pub fn load(&self) -> Load {
        self.parts.load()
    }

    /// How busy all the hubs are together.
    pub fn total_load(&self) -> Load {
        let mut total = self.load();
        self.parts.peers.loads().for_each(|load| total.include(load));
        total
    }
}
