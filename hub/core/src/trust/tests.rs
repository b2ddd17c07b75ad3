use outpost_protocol::{
    Score,
    link::{HubMessage, PoolState},
};

use super::*;
use crate::{
    fleet::{Assignment, FleetEvent, NodeEvent},
    testing::*,
};

/// Trust over a real fleet, with trusted node `t` and volunteer `v`.
struct TrustRig {
    trust: Trust,
    fleet: Fleet,
    /// The nodes whose scores are off.
    liars: Vec<NodeId>,
    /// How many jobs each node was sent.
    jobs: Vec<NodeId>,
}

impl TrustRig {
    fn new(liars: &str) -> Self {
        let trust = Trust::new(HubId(1), directory("tv"), no_words, [1; 32]);
        let liars = liars.chars().map(node).collect();
        let mut rig = Self { trust, fleet: Fleet::default(), liars, jobs: Vec::new() };
        for name in ['t', 'v'] {
            rig.fleet.connect(entry(name), "1".to_owned(), offer(1), START);
        }
        rig.run();
        rig
    }

    /// Plays the scheduler and the nodes until nothing is left to do.
    fn run(&mut self) {
        loop {
            while let Some(event) = self.fleet.next_event() {
                self.react(event);
            }
            if !(self.trust.place_next_check(&mut self.fleet, |_, _| None, START) || self.answer())
            {
                return;
            }
        }
    }

    fn react(&mut self, event: FleetEvent) {
        let Self { trust, fleet, .. } = self;
        match event {
            FleetEvent::NodeChanged(id) => trust.on_node_changed(fleet, id, START),
            FleetEvent::RunEnded(ended) => trust.on_run_ended(fleet, &ended, START),
            FleetEvent::Reported(run, Work::Replay(check, _), _) => {
                trust.on_replay_report(fleet, check, run, START);
            }
            FleetEvent::Send(id, HubMessage::Start(_)) => self.jobs.push(id),
            FleetEvent::MayHaveRoom(id) => {
                let Some(node) = fleet.node(id).filter(|node| node.has_pool_slot()) else { return };
                if let Some(engine) = trust.challenge_due(node).map(|engine| engine.id().clone()) {
                    trust.start_challenge(fleet, id, engine, START);
                } else if let Some(check) = trust.next_check(node, |_| true) {
                    trust.start_replay(fleet, check.id, id, START);
                }
            }
            _ => {}
        }
    }

    /// Has the oldest run send its next frame. Every search ends at depth 10 at the latest.
    fn answer(&mut self) -> bool {
        let Some(&id) = self.fleet.runs_where(|_, _| true).first() else { return false };
        let run = self.fleet.run(id).unwrap();
        let next = iteration(run.trace.depth() + 1);
        let event = match self.liars.contains(&id.node) {
            _ if run.is_at_last_depth() || next.depth() > 10 => COMPLETED,
            true => NodeEvent::Report(edited(&next, |line| line.score = Score::Cp(99))),
            false => NodeEvent::Report(next),
        };
        self.fleet.hear(id, event, START);
        true
    }

    fn search_on_volunteer(&mut self) -> Vec<TrustEvent> {
        while self.trust.next_event().is_some() {}
        self.fleet.start(node('v'), Assignment { bounds: depth(8), ..pool_search() }, START);
        self.run();
        std::iter::from_fn(|| self.trust.next_event()).collect()
    }

    fn state(&self) -> (PoolState, Standing) {
        let status = self.fleet.node(node('v')).unwrap().status.as_ref().unwrap();
        (status.pool, status.standing)
    }
}

#[test]
fn a_twin_proves_itself_and_then_examines_the_volunteer() {
    let rig = TrustRig::new("");
    let sent = ['t', 'v'].map(|name| rig.jobs.iter().filter(|&&id| id == node(name)).count());
    assert_eq!(sent, [12 * 2 + 3, 3]);
    assert_eq!(rig.state(), (PoolState::Serving, Standing::Probation));
}

#[test]
fn failing_an_exam_keeps_an_engine_out_without_a_conviction() {
    let mut rig = TrustRig::new("v");
    assert_eq!(rig.state(), (PoolState::NoTwin, Standing::Probation));
    assert!(rig.trust.take_unsaved(&mut rig.fleet, START).convictions.is_empty());
}

#[test]
fn ten_upheld_results_end_probation() {
    let mut rig = TrustRig::new("");
    for _ in 0..10 {
        assert_eq!(rig.trust.standing(node('v'), START), Some(Standing::Probation));
        let events = rig.search_on_volunteer();
        assert!(matches!(events[..], [TrustEvent::Confirmed(_), _]), "{events:?}");
    }
    assert_eq!(rig.trust.standing(node('v'), START), Some(Standing::Good));
}

#[test]
fn a_false_result_suspends_its_node_before_the_conviction_is_stored() {
    let mut rig = TrustRig::new("");
    rig.liars.push(node('v'));
    let events = rig.search_on_volunteer();
    assert!(matches!(events[1], TrustEvent::Retracted(it) if it.node == node('v')), "{events:?}");
    assert_eq!(rig.state(), (PoolState::Suspended, Standing::Suspended));
    assert_eq!(
        (rig.trust.take_unsaved(&mut rig.fleet, START).convictions.len(), rig.trust.open_checks()),
        (1, 0)
    );
}
