//! The other hubs, as far as they have announced themselves.
//!
//! A node is scheduled, sampled and held to account by the hub that it is linked to. Other hubs
//! only send that hub whole searches and whole cases, so no two dispatchers share a decision.
//!
//! A search makes one hop. Its own hub keeps the last lines, so it can be stopped at once and
//! started again if the other hub is lost.

mod announcer;
mod forwards;
mod message;
mod remote_nodes;
#[cfg(test)]
mod tests;
mod wire;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use outpost_protocol::EngineId;

pub use self::wire::{PeerMessage, StoredClaim};
use self::{
    announcer::Announcer,
    forwards::Forwards,
    message::{Capacity, ForwardId, Message},
    remote_nodes::RemoteNodes,
};
pub(crate) use self::{
    announcer::LocalPool, forwards::ForwardedSearch, message::Handover, remote_nodes::RemoteNode,
};
use crate::{
    fleet::Fleet,
    model::{
        HubId, Load, NodeId, Priority, PriorityCounts, Provenance, SearchEvent, SearchKey,
        SlotDemand, SubjectUsage, Time,
    },
    trust::{CaseMessage, Twin},
};

/// How often a hub says which of another's searches it has.
const HOLDING_EVERY: Duration = Duration::from_secs(5);

/// A search of which its hub has said nothing for this long is taken back: a hub of another release
/// may have skipped the message. It is longer than a private engine may take to start, since a hub
/// of release 0.1 says nothing until then.
const LONGEST_SILENCE: Duration = Duration::from_secs(35);

#[derive(Debug)]
pub(crate) enum PeerEvent {
    Send(HubId, PeerMessage),
    /// A node has a link to another hub, opened at this time.
    NodeLinked(NodeId, Time),
    /// A node is at a hub that it was not at before.
    NodeArrived(NodeId),
    /// A hub's pool may have room that it did not have.
    MayHaveRoom(HubId),
    Twins(HubId, Vec<Twin>),
    Usage(Vec<SubjectUsage>),
    Case(HubId, CaseMessage),

    /// Another hub wants a search run, stopped or ended.
    Submitted(SearchKey, Box<Handover>),
    Stopped(SearchKey),
    Aborted(SearchKey),
    /// Another hub has news of one of this hub's searches, or takes back its lines.
    News(SearchKey, SearchEvent),
    Retracted(SearchKey),
    Source(SearchKey, Option<Provenance>),
    /// The hub that has one of this hub's searches has been silent about it for too long.
    Silent(SearchKey),
}

/// Another hub that could run a search.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Route {
    pub hub: HubId,
    /// The caller's own node there; none for its pool.
    pub node: Option<NodeId>,
    pub demand: SlotDemand,
}

impl Route {
    pub fn has_room(&self) -> bool {
        self.demand.room() > 0
    }
}

#[derive(Debug, Default)]
struct Peer {
    capacity: Capacity,
    /// Our searches in its pool now, and when it announced `capacity`.
    pool_searches: PriorityCounts,
    pool_searches_announced: PriorityCounts,
    /// Its searches that this hub has.
    held: BTreeSet<ForwardId>,
    /// Whether it says which of ours it has.
    says_what_it_holds: bool,
}

impl Peer {
    /// The announced demand, brought up to date with what this hub has sent since.
    fn demand_for(&self, engine: &EngineId, priority: Priority) -> Option<SlotDemand> {
        let SlotDemand { demand, slots } = self.capacity.demand_for(engine, priority)?;
        let demand = (demand + self.pool_searches.down_to(priority))
            .saturating_sub(self.pool_searches_announced.down_to(priority));
        Some(SlotDemand { demand, slots })
    }
}

#[derive(Debug)]
pub(crate) struct Peers {
    hubs: BTreeMap<HubId, Peer>,
    nodes: RemoteNodes,
    forwards: Forwards,
    announcer: Announcer,
    holding_due: Time,
    events: VecDeque<PeerEvent>,
}

/// What other components may ask.
impl Peers {
    pub fn any(&self) -> bool {
        !self.hubs.is_empty()
    }

    pub fn loads(&self) -> impl ExactSizeIterator<Item = &Load> {
        self.hubs.values().map(|peer| &peer.capacity.load)
    }

    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &RemoteNode)> {
        self.nodes.all()
    }

    pub fn node(&self, id: NodeId) -> Option<&RemoteNode> {
        self.nodes.get(id)
    }

    /// The jobs that should be waiting at their pool nodes when those are full.
    pub fn pool_ahead(&self) -> usize {
        self.hubs.values().map(|peer| peer.capacity.pool_ahead).sum()
    }

    /// All the demand for an engine that `hub` last announced.
    pub fn announced_demand(&self, hub: HubId, engine: &EngineId) -> Option<SlotDemand> {
        self.hubs.get(&hub)?.capacity.demand_for(engine, Priority::Idle)
    }

    /// The pool slots for an engine that this hub last announced.
    pub fn own_announced_slots(&self, engine: &EngineId) -> usize {
        self.announcer
            .capacity()
            .demand_for(engine, Priority::Idle)
            .map_or(0, |demand| demand.slots)
    }

    pub fn route_to_node(&self, id: NodeId, node: &RemoteNode, priority: Priority) -> Route {
        let demand = self.forwards.count_at(id).down_to(priority);
        Route {
            hub: node.hub,
            node: Some(id),
            demand: SlotDemand { demand, slots: node.capacity() },
        }
    }

    pub fn routes_to_pool(
        &self,
        engine: &EngineId,
        priority: Priority,
    ) -> impl Iterator<Item = Route> {
        let route = move |(&hub, peer): (_, &Peer)| {
            Some(Route { hub, node: None, demand: peer.demand_for(engine, priority)? })
        };
        self.hubs.iter().filter_map(route)
    }

    /// The engines on which the pool of `hub` could start a search at `priority` now.
    pub fn engines_with_room(&self, hub: HubId, priority: Priority) -> Vec<&EngineId> {
        let Some(peer) = self.hubs.get(&hub) else { return Vec::new() };
        let engines = peer.capacity.pool.iter().map(|(engine, _)| engine);
        engines.filter(|it| peer.demand_for(it, priority).is_some_and(|it| it.room() > 0)).collect()
    }

    pub fn is_forwarded_to(&self, key: SearchKey, hub: HubId) -> bool {
        self.forwards.is_at(key, hub)
    }

    pub fn is_announcement_due(&self, now: Time) -> bool {
        self.announcer.is_pool_due(now)
    }
}

/// What it reacts to.
impl Peers {
    pub fn new(me: HubId) -> Self {
        Self {
            hubs: BTreeMap::new(),
            nodes: RemoteNodes::default(),
            forwards: Forwards::default(),
            announcer: Announcer::new(me),
            holding_due: Time::default(),
            events: VecDeque::new(),
        }
    }

    pub fn next_event(&mut self) -> Option<PeerEvent> {
        self.events.pop_front()
    }

    /// Another hub can be reached, and knows nothing of this one.
    pub fn meet(&mut self, hub: HubId, mut pool: LocalPool<'_>, now: Time) {
        self.hubs.entry(hub).or_default();
        pool.load.peers = self.hubs.len();
        let fleet = pool.fleet;
        self.announce_pool(pool, now);
        self.send(hub, Message::Holding(Vec::new()));
        self.announcer.introduction(fleet).into_iter().for_each(|message| self.send(hub, message));
    }

    /// False if the hub was not known.
    pub fn lose(&mut self, hub: HubId) -> bool {
        self.nodes.remove_hub(hub);
        self.hubs.remove(&hub).is_some()
    }

    pub fn hear(&mut self, hub: HubId, message: PeerMessage, now: Time) {
        let Some(peer) = self.hubs.get_mut(&hub) else { return };
        let theirs = |id| SearchKey::from_peer(hub, id);
        let event = match Message::from(message) {
            Message::Node(id, view) => {
                self.events.push_back(PeerEvent::NodeLinked(id, view.connected_at));
                self.nodes.insert(hub, id, *view).then_some(PeerEvent::NodeArrived(id))
            }
            Message::NodeLeft(id) => return self.nodes.remove(hub, id),
            Message::Activity(nodes) => return self.nodes.update(hub, nodes),
            Message::Capacity(capacity) => {
                (peer.capacity, peer.pool_searches_announced) = (capacity, peer.pool_searches);
                Some(PeerEvent::MayHaveRoom(hub))
            }
            Message::Twins(twins) => Some(PeerEvent::Twins(hub, twins)),
            Message::Usage(totals) => Some(PeerEvent::Usage(totals)),
            Message::Search(id, handover) => {
                peer.held.insert(id);
                Some(PeerEvent::Submitted(theirs(id), handover))
            }
            Message::Stop(id) => Some(PeerEvent::Stopped(theirs(id))),
            Message::Abort(id) => Some(PeerEvent::Aborted(theirs(id))),
            Message::News(id, news) => {
                self.forwards.hear_of(id, now).map(|key| PeerEvent::News(key, news))
            }
            Message::Retract(id) => self.forwards.hear_of(id, now).map(PeerEvent::Retracted),
            Message::Source(id, source) => {
                self.forwards.hear_of(id, now).map(|key| PeerEvent::Source(key, source))
            }
            Message::Holding(ids) => {
                peer.says_what_it_holds = true;
                return ids.into_iter().for_each(|id| _ = self.forwards.hear_of(id, now));
            }
            Message::Case(message) => Some(PeerEvent::Case(hub, message)),
        };
        self.events.extend(event);
    }

    pub fn forward(&mut self, key: SearchKey, route: Route, handover: Handover, now: Time) {
        let priority = handover.request.priority;
        let id = self.forwards.add(key, route.hub, route.node, priority, now);
        if route.node.is_none() {
            self.hubs.entry(route.hub).and_modify(|peer| peer.pool_searches[priority] += 1);
        }
        self.send(route.hub, Message::Search(id, Box::new(handover)));
    }

    /// Asks the hub that runs a search for its best move.
    pub fn stop_forwarded(&mut self, key: SearchKey) {
        if let Some(search) = self.forwards.mark_stopping(key) {
            self.send(search.hub, Message::Stop(search.id));
        }
    }

    pub fn abort_forwarded(&mut self, key: SearchKey) -> Option<ForwardedSearch> {
        self.end_forwarded(key).inspect(|search| self.send(search.hub, Message::Abort(search.id)))
    }

    /// Forgets a forwarded search that its hub no longer runs.
    pub fn end_forwarded(&mut self, key: SearchKey) -> Option<ForwardedSearch> {
        let search = self.forwards.remove(key)?;
        if search.node.is_none() {
            self.hubs.entry(search.hub).and_modify(|peer| peer.pool_searches[search.priority] -= 1);
            self.events.push_back(PeerEvent::MayHaveRoom(search.hub));
        }
        Some(search)
    }

    /// Passes on news of a search that `hub` forwarded.
    pub fn send_news(&mut self, hub: HubId, key: SearchKey, news: SearchEvent) {
        if let (SearchEvent::Ended(_), Some(peer)) = (&news, self.hubs.get_mut(&hub)) {
            peer.held.remove(&key.serial);
        }
        self.send(hub, Message::News(key.serial, news));
    }

    /// Says where a search's lines come from, if another hub forwarded it.
    pub fn send_source(&mut self, key: SearchKey, source: Option<Provenance>) {
        if let Some(hub) = key.peer() {
            self.send(hub, Message::Source(key.serial, source));
        }
    }

    /// Tells each hub which of its searches are here, and reports those of ours that none speaks of.
    pub fn account_for_searches(&mut self, now: Time) {
        if self.holding_due <= now {
            self.holding_due = now + HOLDING_EVERY;
            for (&hub, peer) in self.hubs.iter().filter(|(_, peer)| !peer.held.is_empty()) {
                let message = Message::Holding(peer.held.iter().copied().collect());
                self.events.push_back(PeerEvent::Send(hub, message.into()));
            }
        }
        let silent = self.forwards.all_where(|search| {
            let speaks = self.hubs.get(&search.hub).is_some_and(|peer| peer.says_what_it_holds);
            (speaks || search.heard.is_none())
                && now.since(search.heard.unwrap_or(search.since)) >= LONGEST_SILENCE
        });
        self.events.extend(silent.into_iter().map(PeerEvent::Silent));
    }

    /// Takes back a search's lines, if another hub forwarded it.
    pub fn send_retraction(&mut self, key: SearchKey) {
        key.peer().into_iter().for_each(|hub| self.send(hub, Message::Retract(key.serial)));
    }

    pub fn send_case(&mut self, hub: HubId, message: CaseMessage) {
        self.send(hub, Message::Case(message));
    }

    pub fn share_usage(&mut self, totals: Vec<SubjectUsage>) {
        self.broadcast([Message::Usage(totals)]);
    }

    /// A node of this hub has come, gone or changed.
    pub fn on_node_changed(&mut self, node: NodeId) {
        if self.any() {
            self.announcer.note_changed(node);
        }
    }

    pub fn announce_changed_nodes(&mut self, fleet: &Fleet, now: Time) {
        let messages = self.announcer.changed_nodes(fleet, now);
        self.broadcast(messages);
    }

    pub fn announce_activity(&mut self, fleet: &Fleet) {
        let message = self.any().then(|| self.announcer.changed_activity(fleet));
        self.broadcast(message.flatten());
    }

    pub fn announce_pool(&mut self, pool: LocalPool<'_>, now: Time) {
        let messages = self.announcer.changed_pool(pool, now);
        self.broadcast(messages);
    }

    fn send(&mut self, hub: HubId, message: Message) {
        if self.hubs.contains_key(&hub) {
            self.events.push_back(PeerEvent::Send(hub, message.into()));
        }
    }

    fn broadcast(&mut self, messages: impl IntoIterator<Item = Message>) {
        for message in messages.into_iter().map(PeerMessage::from) {
            self.events.extend(self.hubs.keys().map(|&hub| PeerEvent::Send(hub, message.clone())));
        }
    }
}
