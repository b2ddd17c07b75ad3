//! Sends a search to the hub whose nodes should run it, and runs those that other hubs send.
//!
//! A search makes one hop. Its own hub keeps the last lines, so it can be stopped at once and
//! started again if the other hub is lost.

use std::time::Duration;

use outpost_protocol::client::EndReason;

use super::{
    Action, Dispatcher, Event, Observation, PeerMessage, Refusal, SearchKey,
    menu::check_fit,
    peer_message::{Forwarded, Message, Pressure, Ticket},
    peers::Peer,
    searches::{Place, Search},
};
use crate::{
    ids::{HubId, NodeId},
    time::Time,
};

const NODES_RELINK_WITHIN: Duration = Duration::from_secs(5);

/// Another hub that could run a search.
#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    hub: HubId,
    /// The caller's own node there; none for its pool.
    node: Option<NodeId>,
    pub pressure: Pressure,
}

impl Route {
    pub fn has_room(&self) -> bool {
        self.pressure.room() > 0
    }
}

/// Where a forwarded search is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Errand {
    hub: HubId,
    pub node: Option<NodeId>,
    ticket: Ticket,
    since: Time,
    stopping: bool,
}

impl Peer {
    /// The announced pressure, brought up to date with what this hub has sent since.
    fn pressure(&self, announced: Pressure) -> Pressure {
        let demand = announced.demand + self.pool_searches;
        Pressure { demand: demand.saturating_sub(self.pool_searches_announced), ..announced }
    }
}

impl Dispatcher {
    fn may_travel(&self, key: SearchKey, search: &Search, pool: bool) -> bool {
        self.peers.any()
            && key.peer().is_none()
            && self.ledger.allows(&search.request.caller, pool, &self.directory, self.now).is_ok()
    }

    /// The caller's least crowded node at another hub.
    pub(super) fn own_route(&self, key: SearchKey, search: &Search) -> Option<Route> {
        if !self.may_travel(key, search, false) {
            return None;
        }
        let request = &search.request;
        let routes = self.distant_nodes(&request.caller).filter_map(|(id, node)| {
            let (engine, _) =
                node.engines.iter().find(|(engine, _)| engine.id == request.engine)?;
            check_fit(request, engine, &node.view.offer.limits).ok()?;
            let demand = self.peers.private_searches.get(&id).copied().unwrap_or(0);
            let pressure = Pressure { demand, slots: node.capacity() };
            (!search.avoid.contains(&id)).then_some(Route {
                hub: node.hub,
                node: Some(id),
                pressure,
            })
        });
        least_crowded(search, routes)
    }

    /// The other hub whose part of the pool is least crowded.
    pub(super) fn pool_route(&self, key: SearchKey, search: &Search) -> Option<Route> {
        let request = &search.request;
        if !(request.caller.pool
            && self.may_travel(key, search, true)
            && self.twins_for(request).next().is_some())
        {
            return None;
        }
        let routes = self.peers.hubs.iter().filter_map(|(&hub, peer)| {
            let pressure = peer.pressure(peer.capacity.pressure_on(&request.engine)?);
            Some(Route { hub, node: None, pressure })
        });
        least_crowded(search, routes)
    }

    /// Moves searches out of the pool's queue while `hub` has room for them.
    pub(super) fn share_queue_with(&mut self, hub: HubId) {
        while let Some(peer) = self.peers.hubs.get(&hub) {
            let roomy =
                |engine| peer.capacity.pressure_on(engine).map(|it| peer.pressure(it).room());
            if peer.capacity.pool.iter().all(|(engine, _)| roomy(engine) == Some(0)) {
                return;
            }
            let next = self.pool_queue.all().find_map(|key| {
                let search =
                    self.searches.get(&key).filter(|s| roomy(&s.request.engine) > Some(0))?;
                Some((key, self.pool_route(key, search).filter(Route::has_room)?))
            });
            let Some((key, route)) = next else { return };
            self.forward(key, route);
        }
    }

    pub(super) fn forward(&mut self, key: SearchKey, Route { hub, node, .. }: Route) {
        self.dequeue(key);
        let original = self.searches.get(&key).and_then(|search| search.request.avoid_like);
        let original = original.and_then(|key| self.errand(key)).filter(|it| it.hub == hub);
        let Some(search) = self.searches.get_mut(&key) else { return };
        let peers = &mut self.peers;
        peers.tickets_issued += 1;
        let ticket = peers.tickets_issued;
        peers.tickets.insert(ticket, key);
        match node {
            Some(node) => *peers.private_searches.entry(node).or_default() += 1,
            None => {
                peers.hubs.entry(hub).or_default().pool_searches += 1;
                self.pool_queue.served(&search.request, self.now);
            }
        }
        search.place =
            Place::Abroad(Errand { hub, node, ticket, since: self.now, stopping: false });

        let mut request = search.request.clone();
        request.avoid_like = original.map(|it| SearchKey::from_peer(peers.me, it.ticket));
        let Search { runs, crashes, spent, .. } = *search;
        let forwarded = Forwarded { request, shown: search.shown.clone(), runs, crashes, spent };
        self.send(hub, Message::Search(ticket, Box::new(forwarded)));
        self.observe(Observation::Forwarded);
    }

    fn errand(&self, key: SearchKey) -> Option<Errand> {
        match self.searches.get(&key)?.place {
            Place::Abroad(errand) => Some(errand),
            _ => None,
        }
    }

    /// Asks the other hub for a best move, since this one has none to give.
    pub(super) fn stop_errand(&mut self, key: SearchKey, errand: Errand) {
        let place = Place::Abroad(Errand { stopping: true, ..errand });
        self.searches.entry(key).and_modify(|search| search.place = place);
        self.send(errand.hub, Message::Stop(errand.ticket));
    }

    pub(super) fn abort_errand(&mut self, key: SearchKey, errand: Errand) {
        self.send(errand.hub, Message::Abort(errand.ticket));
        self.end_errand(key);
    }

    fn end_errand(&mut self, key: SearchKey) -> Option<Errand> {
        let errand = self.errand(key)?;
        let (search, peers) = (self.searches.get_mut(&key)?, &mut self.peers);
        (search.place, search.waiting_since) = (Place::Loose, self.now);
        if search.shown.is_some() {
            search.spent += self.now.since(errand.since);
        }
        peers.tickets.remove(&errand.ticket);
        if let Some(node) = errand.node {
            let left = peers.private_searches.remove(&node).map_or(0, |count| count - 1);
            peers.private_searches.extend((left > 0).then_some((node, left)));
        } else {
            peers.hubs.entry(errand.hub).and_modify(|peer| peer.pool_searches -= 1);
            self.share_queue_with(errand.hub);
        }
        Some(errand)
    }

    /// Takes in news of a search that was forwarded.
    pub(super) fn pass_on(&mut self, ticket: Ticket, event: Event) {
        let Some(&key) = self.peers.tickets.get(&ticket) else { return };
        let Some(search) = self.searches.get_mut(&key) else { return };
        match &event {
            Event::Queued(_) => {}
            Event::Lines(block) => {
                (search.shown, search.runs) = (Some(block.clone()), search.runs.max(1));
            }
            Event::Ended(Err(refusal)) if refusal.is_local() => {
                return self.place_again(key, Some(refusal.clone()));
            }
            Event::Ended(_) => {
                self.end_errand(key);
                self.searches.remove(&key);
            }
        }
        self.actions.push(Action::Client(key, event));
    }

    pub(super) fn retract(&mut self, ticket: Ticket) {
        if let Some(&key) = self.peers.tickets.get(&ticket) {
            self.searches.entry(key).and_modify(|search| search.shown = None);
        }
    }

    /// Finds another place for a search whose hub refused it, or else was lost.
    fn place_again(&mut self, key: SearchKey, refusal: Option<Refusal>) {
        let Some(errand) = self.end_errand(key) else { return };
        if errand.stopping {
            return self.conclude(key, EndReason::Stopped, None);
        }
        let Some(search) = self.searches.get_mut(&key) else { return };
        match refusal {
            Some(refusal) => search.refused_by.push((errand.hub, refusal)),
            None => {
                search.awaits_nodes_until = self.now + NODES_RELINK_WITHIN;
                self.actions.push(Action::Observe(Observation::Failover));
            }
        }
        self.restart(key, None);
    }

    /// Starts a search that another hub forwarded.
    pub(super) fn take_search(&mut self, key: SearchKey, forwarded: Forwarded) {
        let Forwarded { request, shown, runs, crashes, spent } = forwarded;
        match self.admit(request) {
            Ok(search) => self.begin(key, Search { shown, runs, crashes, spent, ..search }),
            Err(refusal) => self.actions.push(Action::Client(key, Event::Ended(Err(refusal)))),
        }
    }

    /// Drops a lost hub's searches, and brings back those that it was running for this one.
    pub(super) fn end_searches_with(&mut self, hub: HubId) {
        let shared = |key: &SearchKey| {
            key.peer() == Some(hub) || self.errand(*key).is_some_and(|errand| errand.hub == hub)
        };
        let mut keys: Vec<_> = self.searches.keys().copied().filter(shared).collect();
        keys.sort_unstable();
        for key in keys {
            match key.peer() {
                Some(_) => self.drop_search(key),
                None => self.place_again(key, None),
            }
        }
    }
}

fn least_crowded(search: &Search, routes: impl Iterator<Item = Route>) -> Option<Route> {
    let untried = routes.filter(|route| search.refused_by.iter().all(|(hub, _)| *hub != route.hub));
    untried.min_by_key(|route| route.pressure.crowding())
}

/// Turns news of another hub's search into a message for that hub.
pub(super) fn address(action: Action) -> Action {
    match action {
        Action::Client(key, event) => match key.peer() {
            Some(hub) => Action::Peer(hub, PeerMessage(Message::News(key.serial, event))),
            None => Action::Client(key, event),
        },
        action => action,
    }
}
