//! The other hubs, as far as they have announced themselves.
//!
//! A node is scheduled, sampled and held to account by the hub that it is linked to. Other hubs
//! only send that hub whole searches and whole cases, so no two dispatchers share a decision.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use outpost_protocol::link::{BuildVerdict, HubMessage, LinkError, LinkErrorCode};
use rustc_hash::FxHashMap;

use super::{
    Action, Dispatcher, NodeView, PeerMessage, SearchKey,
    peer_message::{Capacity, Message, Ticket},
    roster::Roster,
    twins::{Twin, Twins},
};
use crate::{
    audit::Build,
    ids::{HubId, NodeId},
    time::Time,
};

/// How long volunteers go on serving after the only hub with their trusted twin is lost. Their
/// unfinished checks hold them back sooner if no peer can replay.
const TWIN_MEMORY: Duration = Duration::from_mins(15);

#[derive(Debug, Default)]
pub(super) struct Peer {
    pub capacity: Capacity,
    pub twins: Vec<Twin>,
    /// Our searches in its pool now, and when it announced `capacity`.
    pub pool_searches: usize,
    pub pool_searches_announced: usize,
}

#[derive(Debug, Default)]
pub(super) struct Peers {
    pub me: HubId,
    pub hubs: BTreeMap<HubId, Peer>,
    pub roster: Roster,
    /// The twins of lost hubs, and since when.
    remembered: Vec<(Time, Twin)>,

    /// Our searches at other hubs.
    pub tickets: FxHashMap<Ticket, SearchKey>,
    pub tickets_issued: Ticket,
    /// How many of them each private node there has.
    pub private_searches: FxHashMap<NodeId, usize>,

    /// What was last announced, and what is yet to be.
    pub capacity: Capacity,
    pub twins: Vec<Twin>,
    pub changed_nodes: BTreeSet<NodeId>,
    pub next_announcement: Time,
}

impl Peers {
    pub fn any(&self) -> bool {
        !self.hubs.is_empty()
    }

    /// Notes that a node has come, gone or changed. Every hub has a built-in node of one id, and
    /// keeps it to itself.
    pub fn node_changed(&mut self, node: NodeId) {
        if self.any() && node != NodeId::built_in() {
            self.changed_nodes.insert(node);
        }
    }
}

impl Dispatcher {
    /// Gives the dispatcher the id by which other hubs know it.
    #[must_use]
    pub fn named(mut self, id: HubId) -> Self {
        self.peers.me = id;
        self
    }

    /// Another hub can be reached, and knows nothing of this one.
    pub fn meet(&mut self, now: Time, hub: HubId) {
        self.step(now, |this| {
            this.peers.hubs.entry(hub).or_default();
            this.introduce_to(hub);
        });
    }

    /// A hub is gone, or has missed a message. All that the two had under way is undone.
    pub fn lose(&mut self, now: Time, hub: HubId) {
        self.step(now, |this| {
            let Some(peer) = this.peers.hubs.remove(&hub) else { return };
            this.peers.remembered.extend(peer.twins.into_iter().map(|twin| (now, twin)));
            this.peers.roster.remove_hub(hub);
            this.end_searches_with(hub);
            this.end_cases_with(hub);
            this.review_pool();
        });
    }

    /// Takes in what another hub says.
    pub fn hear_peer(&mut self, now: Time, hub: HubId, PeerMessage(message): PeerMessage) {
        if !self.peers.hubs.contains_key(&hub) {
            return;
        }
        let guest = |ticket| SearchKey::from_peer(hub, ticket);
        self.step(now, |this| match message {
            Message::Node(id, view) => this.node_announced(hub, id, *view),
            Message::NodeLeft(id) => this.peers.roster.remove(hub, id),
            Message::Activity(nodes) => this.peers.roster.update(hub, nodes),
            Message::Capacity(capacity) => this.capacity_announced(hub, capacity),
            Message::Twins(twins) => {
                this.peers.hubs.entry(hub).or_default().twins = twins;
                this.review_pool();
                // They may be the very twins that were remembered, and only now within reach.
                this.reroute_checks();
            }
            Message::Usage(totals) => this.ledger.catch_up(&totals),
            Message::Search(ticket, search) => this.take_search(guest(ticket), *search),
            Message::Stop(ticket) => this.stop_search(guest(ticket)),
            Message::Abort(ticket) => this.drop_search(guest(ticket)),
            Message::News(ticket, event) => this.pass_on(ticket, event),
            Message::Retract(ticket) => this.retract(ticket),
            Message::Case(id, referral) => this.take_case(hub, id, *referral),
            Message::Withdraw(id) => this.drop_case(hub, id),
            Message::Ruling(id, ruling) => this.take_ruling(hub, id, ruling),
            Message::Decline(id) => this.take_back_case(hub, id),
        });
    }

    pub(super) fn send(&mut self, hub: HubId, message: Message) {
        if self.peers.hubs.contains_key(&hub) {
            self.actions.push(Action::Peer(hub, PeerMessage(message)));
        }
    }

    pub(super) fn broadcast(&mut self, message: &Message) {
        let copy = |&hub| Action::Peer(hub, PeerMessage(message.clone()));
        self.actions.extend(self.peers.hubs.keys().map(copy));
    }

    fn node_announced(&mut self, hub: HubId, id: NodeId, view: NodeView) {
        if self.nodes.get(&id).is_some_and(|ours| ours.connected_at < view.connected_at) {
            self.actions.push(Action::Node(id, HubMessage::Error(replaced())));
            self.drop_node(id);
        }
        if self.peers.roster.insert(hub, id, view) {
            self.reroute(|_, search| search.request.caller.nodes.contains(&id));
        }
    }

    fn capacity_announced(&mut self, hub: HubId, capacity: Capacity) {
        let peer = self.peers.hubs.entry(hub).or_default();
        (peer.capacity, peer.pool_searches_announced) = (capacity, peer.pool_searches);
        self.share_queue_with(hub);
    }

    /// Adds the other hubs' trusted engines to this one's.
    pub(super) fn add_peers_twins(&mut self, twins: &mut Twins) {
        self.peers.hubs.values().flat_map(|peer| &peer.twins).for_each(|it| twins.add(it.clone()));
        self.peers.remembered.retain(|(since, twin)| {
            let build = Build::from(&*twin.engine);
            let mut engines = self.nodes.values().flat_map(|node| &node.engines);
            self.now.since(*since) < TWIN_MEMORY
                && twins.of(&build).is_empty()
                && engines.any(|e| e.build == build && e.verdict == BuildVerdict::Accepted)
        });
        self.peers.remembered.iter().for_each(|(_, twin)| twins.add(twin.clone()));
    }
}

/// What a node is told when its token connects again.
pub(crate) fn replaced() -> LinkError {
    LinkError::new(LinkErrorCode::Replaced, "another node connected with this token")
}
