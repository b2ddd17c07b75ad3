//! Joins the components: who reacts to which event, and in what order.

use crate::{
    action::Action,
    fleet::{Fleet, FleetEvent, Work},
    journal::Note,
    ledger::Ledger,
    model::{Incident, Load, NodeId, Observation, Retraction, SearchEvent, SearchKey, Time},
    peers::{LocalPool, PeerEvent, Peers},
    results::Results,
    scheduler::{Scheduler, SchedulerContext, SchedulerEvent},
    trust::{Trust, TrustEvent},
};

#[derive(Debug)]
pub(crate) struct Components {
    pub fleet: Fleet,
    pub ledger: Ledger,
    pub trust: Trust,
    pub results: Results,
    pub peers: Peers,
    pub scheduler: Scheduler,
    pub now: Time,
    pub actions: Vec<Action>,
    pub notes: Vec<Note>,
    pub retractions: Vec<Retraction>,
}

impl Components {
    /// Reacts to all that has happened, and gives out the slots that it freed.
    pub fn settle(&mut self) {
        loop {
            self.react();
            if self.schedule(Scheduler::advance) {
                continue;
            }
            let demand_at = |hub, engine: &_| self.peers.announced_demand(hub, engine);
            if !self.trust.place_next_check(&mut self.fleet, demand_at, self.now) {
                return;
            }
        }
    }

    /// Handles events until there are none. The fleet's go first, so that nobody acts on a run
    /// that has ended.
    pub fn react(&mut self) {
        loop {
            if let Some(event) = self.fleet.next_event() {
                self.on_fleet(event);
            } else if let Some(event) = self.trust.next_event() {
                self.on_trust(event);
            } else if let Some(event) = self.scheduler.next_event() {
                self.on_scheduler(event);
            } else if let Some(event) = self.peers.next_event() {
                self.on_peers(event);
            } else {
                return;
            }
        }
    }

    fn on_fleet(&mut self, event: FleetEvent) {
        let Self { fleet, ledger, trust, results, peers, scheduler, actions, .. } = self;
        let now = self.now;
        match event {
            FleetEvent::Send(node, message) => actions.push(Action::Node(node, message)),
            FleetEvent::NodeChanged(node) => {
                trust.on_node_changed(fleet, node, now);
                peers.on_node_changed(node);
                scheduler.on_node_changed(node);
            }
            FleetEvent::EngineWithdrawn(node, engine) => {
                trust.on_engine_withdrawn(fleet, node, &engine, now);
            }
            FleetEvent::StatusChanged(node) => peers.on_node_changed(node),
            FleetEvent::NodeLeft { id, trusted } => {
                trust.on_node_left(fleet, id, trusted, now);
                peers.on_node_changed(id);
                scheduler.on_node_left(id);
            }
            FleetEvent::MayHaveRoom(node) => scheduler.on_room_at_node(node),
            FleetEvent::WitnessNeeded(run) => trust.on_witness_needed(fleet, run, now),
            FleetEvent::Reported(run, work, iteration) => match work {
                Work::Search(..) if let Some(run) = fleet.run(run) => {
                    scheduler.on_report(run, iteration, now)
                }
                Work::Replay(check, _) => trust.on_replay_report(fleet, check, run, now),
                Work::Search(..) | Work::Challenge => {}
            },
            FleetEvent::TimeSpent(spent) => {
                ledger.on_time_spent(&spent, now);
                scheduler.on_time_spent(&spent);
                let (time, replay) = (spent.time, matches!(spent.work, Work::Replay(_, None)));
                let observation = spent.pool.then_some(Observation::PoolTime { time, replay });
                actions.extend(observation.map(Action::Observe));
            }
            FleetEvent::RunEnded(ended) => {
                ledger.on_run_ended(&ended, trust.twins().nps(&ended.run.build), now);
                if trust.believes(&ended.run.provenance()) {
                    results.on_run_ended(&ended);
                }
                trust.on_run_ended(fleet, &ended, now);
                self.schedule(|scheduler, cx| scheduler.on_run_ended(cx, &ended));
            }
            FleetEvent::Incident(node, incident) => {
                if let Incident::Paused(_) = incident {
                    trust.on_node_changed(fleet, node, now);
                }
                self.log(node, incident);
            }
        }
    }

    fn on_trust(&mut self, event: TrustEvent) {
        match event {
            TrustEvent::TwinsChanged => {
                self.scheduler.on_twins_changed();
                self.announce_pool();
            }
            TrustEvent::Confirmed(result) => _ = self.results.keep(*result),
            TrustEvent::Verified(key, run, result) => {
                self.schedule(|it, cx| it.on_verified(cx, key, run, result))
            }
            TrustEvent::Retracted(retraction) => {
                self.results.withdraw(retraction.node);
                self.schedule(|scheduler, cx| scheduler.on_retracted(cx, retraction.node));
                self.retractions.push(retraction);
                self.actions.push(Action::Retracted(retraction.node));
            }
            TrustEvent::Audited(it) => self.actions.push(Action::Observe(Observation::Audit(it))),
            TrustEvent::Incident(node, incident) => self.log(node, incident),
            TrustEvent::TellPeer(hub, message) => self.peers.send_case(hub, message),
        }
    }

    fn on_scheduler(&mut self, event: SchedulerEvent) {
        let (trust, fleet, now) = (&mut self.trust, &mut self.fleet, self.now);
        match event {
            SchedulerEvent::News(key, news) => self.tell(key, news),
            SchedulerEvent::Finished(key, caller, mut outcome) => {
                outcome.budget = self.ledger.budget(&caller, now);
                self.tell(key, SearchEvent::Ended(Ok(outcome)));
            }
            SchedulerEvent::LinesDiscredited(key) => self.peers.send_retraction(key),
            SchedulerEvent::SourceChanged(key, source) => self.peers.send_source(key, source),
            SchedulerEvent::LookUp(key, keys) => self.actions.push(Action::LookUp(key, keys)),
            SchedulerEvent::SecondOpinionWanted(it) => trust.ask_second_opinion(fleet, *it, now),
            SchedulerEvent::SecondOpinionUnwanted(key) => {
                trust.call_off_second_opinion(fleet, key, now)
            }
            SchedulerEvent::SlotForChallenge(node, it) => {
                trust.start_challenge(fleet, node, it, now)
            }
            SchedulerEvent::SlotForReplay(node, check) => {
                trust.start_replay(fleet, check, node, now)
            }
            SchedulerEvent::ReplayMustYield(check) => trust.abandon(fleet, check, now),
            SchedulerEvent::Observed(observation) => {
                self.actions.push(Action::Observe(observation))
            }
        }
    }

    fn on_peers(&mut self, event: PeerEvent) {
        let (trust, fleet, now) = (&mut self.trust, &mut self.fleet, self.now);
        match event {
            PeerEvent::Send(hub, message) => self.actions.push(Action::Peer(hub, message)),
            PeerEvent::NodeLinked(node, opened) => fleet.yield_link(node, opened, now),
            PeerEvent::NodeArrived(node) => self.scheduler.on_node_changed(node),
            PeerEvent::MayHaveRoom(hub) => self.schedule(|it, cx| it.on_room_at_hub(cx, hub)),
            PeerEvent::Twins(hub, twins) => trust.on_peer_twins(fleet, hub, twins, now),
            PeerEvent::Usage(totals) => self.ledger.catch_up(&totals),
            PeerEvent::Case(hub, message) => trust.on_case_message(fleet, hub, message, now),
            PeerEvent::Submitted(key, asked) => self.schedule(|it, cx| it.submit(cx, key, *asked)),
            PeerEvent::Stopped(key) => self.schedule(|it, cx| it.stop(cx, key)),
            PeerEvent::Aborted(key) => self.schedule(|it, cx| it.abort(cx, key)),
            PeerEvent::News(key, news) => self.schedule(|it, cx| it.on_news(cx, key, news)),
            PeerEvent::Retracted(key) => self.scheduler.on_lines_retracted(key),
            PeerEvent::Source(key, source) => self.scheduler.on_source_announced(key, source),
            PeerEvent::Silent(key) => self.schedule(|it, cx| it.on_hub_silent(cx, key)),
        }
    }

    /// Lends the scheduler the other components.
    pub fn schedule<T>(
        &mut self,
        step: impl FnOnce(&mut Scheduler, &mut SchedulerContext<'_>) -> T,
    ) -> T {
        let Self { fleet, ledger, trust, results, peers, scheduler, now, .. } = self;
        step(scheduler, &mut SchedulerContext { fleet, ledger, trust, results, peers, now: *now })
    }

    /// Lends `peers` a description of this hub's pool.
    pub fn describe_pool(&mut self, to: impl FnOnce(&mut Peers, LocalPool<'_>, Time)) {
        let (queued, load) = (self.scheduler.waiting_for_pool(), self.load());
        let pool = LocalPool { fleet: &self.fleet, twins: self.trust.twins(), queued, load };
        to(&mut self.peers, pool, self.now);
    }

    pub fn announce_pool(&mut self) {
        if self.peers.any() {
            self.describe_pool(Peers::announce_pool);
        }
    }

    pub fn load(&self) -> Load {
        Load {
            searches: self.scheduler.len(),
            queued: self.scheduler.waiting(),
            audit_backlog: self.trust.open_checks(),
            cached: self.results.len(),
            pool_builds: self.trust.twins().taken().map(ToString::to_string).collect(),
            peers: self.peers.loads().len(),
            ..self.fleet.load()
        }
    }

    fn tell(&mut self, key: SearchKey, news: SearchEvent) {
        match key.peer() {
            Some(hub) => self.peers.send_news(hub, key, news),
            None => self.actions.push(Action::Client(key, news)),
        }
    }

    fn log(&mut self, node: NodeId, incident: Incident) {
        self.notes.extend(Note::of(node, &incident));
        self.actions.push(Action::Log(node, incident));
    }
}
