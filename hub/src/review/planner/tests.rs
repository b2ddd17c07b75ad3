use outpost_hub_core::SearchRequest;
use outpost_protocol::{
    STANDARD_FEN,
    client::{EndReason, Verification},
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::testing::{iteration, node, provenance};

/// Searches that end when the test says so.
#[derive(Default)]
struct Held {
    running: Vec<(SearchKey, usize)>,
    submitted: u64,
}

impl Searches for Held {
    fn submit(&mut self, request: SearchRequest) -> SearchKey {
        self.submitted += 1;
        let key = SearchKey { origin: 0, serial: self.submitted };
        self.running.push((key, request.game.moves().len()));
        key
    }

    fn stop(&mut self, _: SearchKey) {
        panic!("a review never cuts a search short");
    }

    fn abort(&mut self, key: SearchKey) {
        self.running.retain(|(other, _)| *other != key);
    }
}

fn outcome(producer: char, verification: Verification) -> SearchOutcome {
    let (last, reason) = (Some(iteration(5)), EndReason::Completed);
    let provenance = Some(provenance(node(producer), verification));
    SearchOutcome {
        best: None,
        last,
        reason,
        limit: None,
        cached: false,
        cost_ms: 0,
        budget: None,
        provenance,
    }
}

impl ReviewPlanner<Held> {
    fn with_slots(slots: usize) -> Self {
        let mut planner = Self::new(Held::default(), Arc::new(Caller::shared()));
        planner.set_slots(slots);
        planner
    }

    /// A game of four moves, and so five positions.
    fn begin(&mut self, at: u64, id: u64) {
        let run = ReviewRun::builder()
            .review_id(id.try_into().unwrap())
            .engine("outpost".parse().unwrap())
            .fen(STANDARD_FEN)
            .moves(["e2e4", "e7e5", "g1f3", "b8c6"].map(|uci| uci.parse().unwrap()).into());
        self.start(Time(at), run.depth(5).build());
    }

    fn end(&mut self, at: u64, index: usize, refusal: Option<SearchRefusal>) {
        let (key, _) = self.searches.running.remove(index);
        let ending = refusal.map_or(Ok(outcome('a', Verification::Trusted)), Err);
        self.hear(Time(at), key, SearchEvent::Ended(ending));
    }

    fn answer_first(&mut self, producer: char, verification: Verification) {
        let (key, _) = self.searches.running.remove(0);
        self.hear(Time(0), key, SearchEvent::Ended(Ok(outcome(producer, verification))));
    }

    fn plies(&self) -> Vec<usize> {
        self.searches.running.iter().map(|&(_, ply)| ply).collect()
    }

    fn endings(&self) -> Vec<(u64, &'static str)> {
        let ending = |message: &ServerMessage| match message {
            ServerMessage::ReviewDone(done) if done.review.is_some() => {
                Some((done.review_id.get(), "done"))
            }
            ServerMessage::ReviewDone(done) => Some((done.review_id.get(), "cancelled")),
            ServerMessage::ReviewFailed(failed) => Some((failed.review_id.get(), "failed")),
            _ => None,
        };
        self.messages.iter().filter_map(ending).collect()
    }
}

#[test]
fn a_later_review_gets_only_the_slots_left_over() {
    let mut planner = ReviewPlanner::with_slots(7);
    planner.begin(0, 1);
    planner.begin(0, 2);
    assert_eq!(planner.plies(), [0, 1, 2, 3, 4, 0, 1]);
    planner.cancel(SearchId::FIRST);
    assert_eq!((planner.plies(), planner.endings()), (vec![0, 1], vec![(1, "cancelled")]));
}

#[test]
fn a_retraction_redoes_part_of_an_open_review_and_withdraws_a_finished_one() {
    let mut planner = ReviewPlanner::with_slots(5);
    let retracted = |name| Retracted::new([node(name)].into());
    planner.begin(0, 1);
    planner.answer_first('a', Verification::Unchecked);
    planner.answer_first('b', Verification::Agreed);
    planner.withdraw(Time(0), &retracted('a'));
    assert_eq!(planner.plies(), [2, 3, 4, 0]);

    (0..4).for_each(|_| planner.answer_first('c', Verification::Trusted));
    let Some(ServerMessage::ReviewDone(done)) = planner.messages.pop_back() else { panic!() };
    let review = done.review.unwrap();
    assert_eq!(
        (review.build.as_deref(), review.verification),
        (Some("Toy 1"), Verification::Agreed)
    );

    planner.messages.clear();
    planner.withdraw(Time(0), &retracted('a'));
    assert_eq!(planner.take_message(), None);
    planner.withdraw(Time(0), &retracted('b'));
    let withdrawn = ReviewWithdrawn::builder().review_id(SearchId::FIRST).build();
    assert_eq!(planner.take_message(), Some(ServerMessage::ReviewWithdrawn(withdrawn)));
}

#[test]
fn a_straggler_is_sent_again_and_the_first_answer_counts() {
    let mut planner = ReviewPlanner::with_slots(2);
    planner.begin(0, 1);
    (1..=4).for_each(|n| planner.end(n * 200, 1, None));
    assert_eq!(planner.plies(), [0, 0]);
    planner.end(1000, 1, None);
    assert_eq!((planner.plies(), planner.endings()), (vec![], vec![(1, "done")]));
}

#[test]
fn a_search_of_ordinary_length_is_not_sent_again() {
    let mut planner = ReviewPlanner::with_slots(9);
    planner.begin(0, 1);
    (0..4).for_each(|_| planner.end(1000, 0, None));
    planner.fill(Time(2999));
    assert_eq!(planner.plies(), [4]);
    planner.fill(Time(3000));
    assert_eq!(planner.plies(), [4, 4]);
}

#[test]
fn a_lost_node_is_waited_for_but_not_for_ever() {
    let mut planner = ReviewPlanner::with_slots(1);
    planner.begin(0, 1);
    planner.end(0, 0, Some(SearchRefusal::NodeLost));
    planner.fill(Time(9000));
    planner.end(9000, 0, Some(SearchRefusal::NodeOffline));
    assert_eq!(planner.endings(), []);
    planner.fill(Time(10_000));
    planner.end(10_000, 0, Some(SearchRefusal::NodeOffline));
    assert_eq!(planner.endings(), [(1, "failed")]);

    planner.begin(20_000, 2);
    planner.end(20_000, 0, Some(SearchRefusal::NodeOffline));
    assert_eq!(planner.endings()[1], (2, "failed"), "a node that was never there is not awaited");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_review_ends_exactly_once(steps in prop::collection::vec((0..12u8, 0..64usize), 0..80)) {
        let mut planner = ReviewPlanner::with_slots(3);
        let (mut started, mut now) = (0, 0);
        for (step, pick) in steps {
            now += pick as u64 * 20;
            let index = pick.checked_rem(planner.plies().len());
            match (step, index) {
                (0 | 1, _) => {
                    started += 1;
                    planner.begin(now, started);
                }
                (2, _) => planner.cancel((pick as u64 % 8 + 1).try_into().unwrap()),
                (3, _) => planner.set_slots(pick % 8),
                (4, Some(index)) => planner.end(now, index, Some(SearchRefusal::NodeLost)),
                (5, Some(index)) => planner.end(now, index, Some(SearchRefusal::QueueFull)),
                (6, Some(index)) => planner.end(now, index, Some(SearchRefusal::CrashesEngines)),
                (7.., Some(index)) => planner.end(now, index, None),
                _ => planner.fill(Time(now)),
            }
        }
        now += 1000;
        planner.fill(Time(now));
        while !planner.plies().is_empty() {
            planner.end(now, 0, None);
        }
        let mut ended: Vec<u64> = planner.endings().into_iter().map(|(id, _)| id).collect();
        ended.sort_unstable();
        prop_assert_eq!(ended, Vec::from_iter(1..=started));
    }
}
