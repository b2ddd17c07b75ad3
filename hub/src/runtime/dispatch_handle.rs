//! The shell around the dispatcher: a clock, a lock, and the channels that its actions go down.
//!
//! Socket tasks call straight in. A step takes microseconds and never waits, which spares every
//! frame a trip through another task.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use outpost_hub_core::{
    Action, Build, Dispatcher, HubId, Incident, Journal, KeptResult, NodeEvent, NodeId,
    PeerMessage, SearchEvent, SearchKey, SearchRequest, SubjectUsage, TICK, Time, link_replaced,
};
use outpost_protocol::link::{HubMessage, JobId, Offer};
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::mpsc;

use super::{Mail, Metrics, mailbox::Mailbox, result_store::Lookup};
use crate::{
    clock,
    cluster::{Envelope, Outbox},
    registry::Registry,
};

/// A node that leaves this many messages unread loses its link.
const NODE_BACKLOG: usize = 4096;

/// Each node's current link, by the number that tells it from an earlier one.
type Links = FxHashMap<NodeId, (u64, mpsc::Sender<HubMessage>)>;

#[derive(Debug)]
struct DispatchState {
    dispatcher: Dispatcher,
    mailboxes: FxHashMap<u64, Arc<Mailbox>>,
    links: Links,
    opened: u64,
    outbox: Outbox,
    lookups: mpsc::Sender<Lookup>,
    /// The nodes behind the results that clients have got. No other's retraction concerns them.
    relied_on: FxHashSet<NodeId>,
}

impl DispatchState {
    fn is_current(&self, node: NodeId, link: u64) -> bool {
        self.links.get(&node).is_some_and(|(current, _)| *current == link)
    }

    fn deliver(&mut self, metrics: &Metrics) {
        let (mut stalled, mut unqueued, mut retracted) = (Vec::new(), Vec::new(), BTreeSet::new());
        for action in self.dispatcher.actions() {
            match action {
                Action::Client(key, event) => {
                    if let Some(mailbox) = self.mailboxes.get(&key.origin) {
                        if let SearchEvent::Ended(Ok(outcome)) = &event {
                            let sources = outcome.provenance.iter().flat_map(|it| it.rests_on());
                            self.relied_on.extend(sources.map(|source| source.node));
                        }
                        mailbox.push(key, event);
                    }
                }
                Action::Node(id, message) => {
                    if self.links.get(&id).is_some_and(|(_, link)| link.try_send(message).is_err())
                    {
                        stalled.push(id);
                    }
                }
                Action::Peer(hub, message) => self.outbox.send(hub, Envelope::Dispatch(message)),
                Action::LookUp(search, keys) => {
                    unqueued
                        .extend(self.lookups.try_send((search, keys)).is_err().then_some(search));
                }
                Action::Retracted(node) => retracted.extend(self.relied_on.take(&node)),
                Action::Observe(observation) => metrics.observe(observation),
                Action::Log(node, incident) => log(node, &incident),
            }
        }
        if !retracted.is_empty() {
            let retracted = Arc::new(retracted);
            self.mailboxes.values().for_each(|mailbox| mailbox.retract(&retracted));
        }
        for search in unqueued {
            self.dispatcher.recall(clock::now(), search, Vec::new());
            self.deliver(metrics);
        }
        stalled.into_iter().for_each(|id| self.disconnect(id, metrics));
    }

    fn disconnect(&mut self, id: NodeId, metrics: &Metrics) {
        self.links.remove(&id);
        self.dispatcher.disconnect(clock::now(), id);
        self.deliver(metrics);
    }
}

fn log(node: NodeId, incident: &Incident) {
    match incident {
        Incident::RunFailed(fault) => tracing::debug!(%node, "{fault}"),
        Incident::Paused(fault) => tracing::warn!(%node, "paused as unhealthy: {fault}"),
        Incident::FailedExam(Build { engine, .. }, result) => {
            tracing::info!(%node, %engine, ?result, "an engine failed its challenges");
        }
        Incident::Convicted(_) => {
            tracing::warn!(%node, "convicted: a trusted twin twice found another result");
        }
    }
}

/// A cloneable handle to the hub's dispatcher.
#[derive(Debug, Clone)]
pub struct DispatchHandle {
    state: Arc<Mutex<DispatchState>>,
    metrics: Arc<Metrics>,
}

impl DispatchHandle {
    /// Takes charge of `dispatcher`.
    pub fn new(
        dispatcher: Dispatcher,
        metrics: Arc<Metrics>,
        outbox: Outbox,
        lookups: mpsc::Sender<Lookup>,
    ) -> Self {
        let state = DispatchState {
            dispatcher,
            mailboxes: FxHashMap::default(),
            links: FxHashMap::default(),
            opened: 0,
            outbox,
            lookups,
            relied_on: FxHashSet::default(),
        };
        Self { state: Arc::new(Mutex::new(state)), metrics }
    }

    fn lock(&self) -> MutexGuard<'_, DispatchState> {
        self.state.lock().unwrap_or_else(|_| {
            // Half a step has been taken. A restart loses only the searches in flight.
            tracing::error!("the dispatcher panicked; exiting so that the hub is restarted");
            std::process::exit(70)
        })
    }

    fn step(&self, step: impl FnOnce(&mut Dispatcher, Time)) {
        let mut state = self.lock();
        step(&mut state.dispatcher, clock::now());
        state.deliver(&self.metrics);
    }

    /// Looks at the dispatcher. Everything else waits meanwhile, so look briefly.
    pub fn read<T>(&self, look: impl FnOnce(&Dispatcher, Time) -> T) -> T {
        look(&self.lock().dispatcher, clock::now())
    }

    /// All that has not been stored yet.
    pub fn take_journal(&self) -> Journal {
        self.lock().dispatcher.take_journal()
    }

    /// Takes in a node's stored record.
    pub fn remember(&self, stored: Journal) {
        self.lock().dispatcher.remember(stored);
    }

    /// Takes in stored totals of usage, and passes them to the other hubs.
    pub fn learn_totals(&self, totals: Vec<SubjectUsage>) {
        self.step(|dispatcher, now| dispatcher.learn_totals(now, totals));
    }

    /// Answers a search's lookup with what the store has.
    pub fn recall(&self, search: SearchKey, found: Vec<KeptResult>) {
        self.step(|dispatcher, now| dispatcher.recall(now, search, found));
    }

    /// Ends a search, and tells its client that an administrator did.
    pub fn end_by_administrator(&self, search: SearchKey) {
        self.step(|dispatcher, now| dispatcher.end_by_administrator(now, search));
    }

    /// Another hub can be reached.
    pub fn meet(&self, hub: HubId) {
        self.step(|dispatcher, now| dispatcher.meet(now, hub));
    }

    /// Another hub is gone, or has missed a message.
    pub fn lose(&self, hub: HubId) {
        self.step(|dispatcher, now| dispatcher.lose(now, hub));
    }

    /// Takes in what another hub says.
    pub fn hear_peer(&self, hub: HubId, message: PeerMessage) {
        self.step(|dispatcher, now| dispatcher.hear_peer(now, hub, message));
    }

    /// Keeps the dispatcher's time and directory current, for ever.
    pub async fn run(self, registry: Registry) {
        let mut directory = registry.watch();
        directory.mark_changed();
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                _ = ticks.tick() => self.step(Dispatcher::tick),
                Ok(()) = directory.changed() => self.step(|it, now| it.set_directory(now, registry.directory())),
            }
        }
    }

    /// A new handle for submitting searches.
    pub fn searches(&self) -> SearchHandle {
        let (mut state, mailbox) = (self.lock(), Arc::<Mailbox>::default());
        state.opened += 1;
        let id = state.opened;
        state.mailboxes.insert(id, mailbox.clone());
        SearchHandle {
            dispatch: self.clone(),
            id,
            mailbox,
            submitted: 0,
            unfinished: FxHashSet::default(),
        }
    }

    /// Connects an admitted node, unless `max_nodes` others are. An earlier link of the same node
    /// is told that it has been replaced.
    pub fn attach(
        &self,
        registry: &Registry,
        id: NodeId,
        version: String,
        offer: Offer,
        max_nodes: usize,
    ) -> Option<NodeHandle> {
        let mut state = self.lock();
        if let Some((_, old)) = state.links.remove(&id) {
            old.try_send(HubMessage::Error(link_replaced())).ok();
            state.disconnect(id, &self.metrics);
        } else if state.links.len() - usize::from(state.links.contains_key(&NodeId::built_in()))
            >= max_nodes
        {
            return None;
        }
        state.opened += 1;
        let (link, (sender, messages)) = (state.opened, mpsc::channel(NODE_BACKLOG));
        state.links.insert(id, (link, sender));
        // The node may be newer than the directory that `run` last passed on.
        state.dispatcher.set_directory(clock::now(), registry.directory());
        state.dispatcher.connect(clock::now(), id, version, offer);
        state.deliver(&self.metrics);
        Some(NodeHandle { dispatch: self.clone(), id, link, messages })
    }

    /// For a hub that stops: its nodes are neither heard nor lost while they are held, so a search
    /// ends with its best move even where its node's link closes first.
    pub fn hold_nodes(&self) -> HeldNodes {
        HeldNodes { dispatch: self.clone(), links: std::mem::take(&mut self.lock().links) }
    }
}

/// Dropping it disconnects the nodes.
#[derive(Debug)]
pub struct HeldNodes {
    dispatch: DispatchHandle,
    links: Links,
}

impl Drop for HeldNodes {
    fn drop(&mut self) {
        let mut state = self.dispatch.lock();
        self.links.keys().for_each(|&id| state.disconnect(id, &self.dispatch.metrics));
    }
}

/// Where searches are sent: a [`SearchHandle`], or a test's dispatcher.
pub trait Searches {
    /// Starts a search. Even a refusal comes as an event.
    fn submit(&mut self, request: SearchRequest) -> SearchKey;
    /// Asks a search for its best move now.
    fn stop(&mut self, key: SearchKey);
    /// Ends a search at once: its `Ended` precedes every event of a later search.
    fn abort(&mut self, key: SearchKey);
}

/// Submits searches and receives their events. Dropping it aborts those still unfinished.
#[derive(Debug)]
pub struct SearchHandle {
    dispatch: DispatchHandle,
    id: u64,
    mailbox: Arc<Mailbox>,
    submitted: u64,
    unfinished: FxHashSet<SearchKey>,
}

impl Searches for SearchHandle {
    fn submit(&mut self, request: SearchRequest) -> SearchKey {
        self.submitted += 1;
        let key = SearchKey { origin: self.id, serial: self.submitted };
        self.unfinished.insert(key);
        self.dispatch.step(|dispatcher, now| dispatcher.submit(now, key, request));
        key
    }

    fn stop(&mut self, key: SearchKey) {
        self.dispatch.step(|dispatcher, now| dispatcher.stop(now, key));
    }

    fn abort(&mut self, key: SearchKey) {
        self.dispatch.step(|dispatcher, now| dispatcher.abort(now, key));
    }
}

impl SearchHandle {
    /// Waits for the next event. Safe to use in `select!`.
    pub async fn next(&mut self) -> Mail {
        let event = self.mailbox.pop().await;
        self.noted(event)
    }

    /// The next event, if one has arrived.
    pub fn try_next(&mut self) -> Option<Mail> {
        self.mailbox.try_pop().map(|event| self.noted(event))
    }

    fn noted(&mut self, mail: Mail) -> Mail {
        if let Mail::Event(key, SearchEvent::Ended(_)) = &mail {
            self.unfinished.remove(key);
        }
        mail
    }
}

impl Drop for SearchHandle {
    fn drop(&mut self) {
        self.dispatch.lock().mailboxes.remove(&self.id);
        // Newest first: the waiting ones go before a running one can free a slot for them.
        let mut keys = Vec::from_iter(self.unfinished.drain());
        keys.sort_unstable();
        keys.into_iter().rev().for_each(|key| self.abort(key));
    }
}

/// One node's link to the dispatcher. Dropping it disconnects the node.
#[derive(Debug)]
pub struct NodeHandle {
    dispatch: DispatchHandle,
    id: NodeId,
    link: u64,
    /// What to send the node; it ends when the dispatcher has dropped the link.
    pub messages: mpsc::Receiver<HubMessage>,
}

impl NodeHandle {
    fn step(&self, step: impl FnOnce(&mut Dispatcher, Time)) {
        let mut state = self.dispatch.lock();
        if state.is_current(self.id, self.link) {
            step(&mut state.dispatcher, clock::now());
            state.deliver(&self.dispatch.metrics);
        }
    }

    /// Passes on news of a job.
    pub fn hear(&self, job: JobId, event: NodeEvent) {
        self.step(|dispatcher, now| dispatcher.hear(now, self.id, job, event));
    }

    /// Passes on how long a ping took.
    pub fn pong(&self, took: Duration) {
        self.step(|dispatcher, now| dispatcher.pong(now, self.id, took));
    }

    /// Passes on a new offer.
    pub fn offer(&self, offer: Offer) {
        self.step(|dispatcher, now| dispatcher.offer(now, self.id, offer));
    }
}

impl Drop for NodeHandle {
    fn drop(&mut self) {
        let mut state = self.dispatch.lock();
        if state.is_current(self.id, self.link) {
            state.disconnect(self.id, &self.dispatch.metrics);
        }
    }
}
