use outpost_hub_core::SearchRefusal;
use outpost_protocol::{STANDARD_FEN, client::Verification};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::testing::{HeldSearches, node, outcome};

impl OpenReviews<HeldSearches> {
    fn with_slots(slots: usize) -> Self {
        let mut reviews = Self::new(HeldSearches::default(), Arc::new(Caller::shared()));
        reviews.planner.set_in_flight(slots);
        reviews
    }

    /// A game of four moves, and so five positions.
    fn begin(&mut self, at: u64, id: u64) {
        let run = ReviewRun::builder()
            .review_id(id.try_into().unwrap())
            .engine("outpost".parse().unwrap())
            .fen(STANDARD_FEN)
            .moves(["e2e4", "e7e5", "g1f3", "b8c6"].map(|uci| uci.parse().unwrap()).into());
        self.start(Time(at), run.depth(5).build(), None);
    }

    fn end(&mut self, at: u64, index: usize, refusal: Option<SearchRefusal>) {
        let (key, _) = self.planner.searches.running.remove(index);
        let ending = refusal.map_or(Ok(outcome('a', Verification::Trusted)), Err);
        self.hear(Time(at), key, SearchEvent::Ended(ending));
    }

    fn answer_first(&mut self, producer: char, verification: Verification) {
        let (key, _) = self.planner.searches.running.remove(0);
        self.hear(Time(0), key, SearchEvent::Ended(Ok(outcome(producer, verification))));
    }

    fn plies(&self) -> Vec<usize> {
        self.planner.searches.plies()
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
    let mut reviews = OpenReviews::with_slots(7);
    reviews.begin(0, 1);
    reviews.begin(0, 2);
    assert_eq!(reviews.plies(), [0, 1, 2, 3, 4, 0, 1]);
    reviews.cancel(SearchId::FIRST);
    assert_eq!((reviews.plies(), reviews.endings()), (vec![0, 1], vec![(1, "cancelled")]));
}

#[test]
fn a_retraction_redoes_part_of_an_open_review_and_withdraws_a_finished_one() {
    let mut reviews = OpenReviews::with_slots(5);
    let retracted = |name| Retracted::new([node(name)].into());
    reviews.begin(0, 1);
    reviews.answer_first('a', Verification::Unchecked);
    reviews.answer_first('b', Verification::Agreed);
    reviews.withdraw(Time(0), &retracted('a'));
    assert_eq!(reviews.plies(), [2, 3, 4, 0]);

    (0..4).for_each(|_| reviews.answer_first('c', Verification::Trusted));
    let Some(ServerMessage::ReviewDone(done)) = reviews.messages.pop_back() else { panic!() };
    let review = done.review.unwrap();
    assert_eq!(
        (review.build.as_deref(), review.verification),
        (Some("Toy 1"), Verification::Agreed)
    );

    reviews.messages.clear();
    reviews.withdraw(Time(0), &retracted('a'));
    assert_eq!(reviews.take_message(), None);
    reviews.withdraw(Time(0), &retracted('b'));
    let withdrawn = ReviewWithdrawn::builder().review_id(SearchId::FIRST).build();
    assert_eq!(reviews.take_message(), Some(ServerMessage::ReviewWithdrawn(withdrawn)));
}

#[test]
fn a_straggler_is_sent_again_and_the_first_answer_counts() {
    let mut reviews = OpenReviews::with_slots(2);
    reviews.begin(0, 1);
    (1..=4).for_each(|n| reviews.end(n * 200, 1, None));
    assert_eq!(reviews.plies(), [0, 0]);
    reviews.end(1000, 1, None);
    assert_eq!((reviews.plies(), reviews.endings()), (vec![], vec![(1, "done")]));
}

#[test]
fn a_search_of_ordinary_length_is_not_sent_again() {
    let mut reviews = OpenReviews::with_slots(9);
    reviews.begin(0, 1);
    (0..4).for_each(|_| reviews.end(1000, 0, None));
    reviews.planner.fill(Time(2999));
    assert_eq!(reviews.plies(), [4]);
    reviews.planner.fill(Time(3000));
    assert_eq!(reviews.plies(), [4, 4]);
}

#[test]
fn a_lost_node_is_waited_for_but_not_for_ever() {
    let mut reviews = OpenReviews::with_slots(1);
    reviews.begin(0, 1);
    reviews.end(0, 0, Some(SearchRefusal::NodeLost));
    reviews.planner.fill(Time(9000));
    reviews.end(9000, 0, Some(SearchRefusal::NodeOffline));
    assert_eq!(reviews.endings(), []);
    reviews.planner.fill(Time(10_000));
    reviews.end(10_000, 0, Some(SearchRefusal::NodeOffline));
    assert_eq!(reviews.endings(), [(1, "failed")]);

    reviews.begin(20_000, 2);
    reviews.end(20_000, 0, Some(SearchRefusal::NodeOffline));
    assert_eq!(reviews.endings()[1], (2, "failed"), "a node that was never there is not awaited");
}

#[test]
fn a_review_says_once_that_it_waits_and_outlasts_a_long_queue() {
    let mut reviews = OpenReviews::with_slots(1);
    reviews.begin(0, 1);
    for hour in 1..=3 {
        reviews.end(hour * 3_600_000, 0, Some(SearchRefusal::QueueFull));
        reviews.report_wait();
        reviews.planner.fill(Time(hour * 3_600_000 + 1000));
    }
    let waiting = ReviewWaiting::builder().review_id(SearchId::FIRST);
    let waiting = waiting.cause(SearchRefusal::QueueFull.to_string()).build();
    assert_eq!(reviews.messages, [ServerMessage::ReviewWaiting(waiting)]);
    (0..5).for_each(|_| reviews.end(4 * 3_600_000, 0, None));
    assert_eq!(reviews.endings(), [(1, "done")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_review_ends_exactly_once(steps in prop::collection::vec((0..12u8, 0..64usize), 0..80)) {
        let mut reviews = OpenReviews::with_slots(3);
        let (mut started, mut now) = (0, 0);
        for (step, pick) in steps {
            now += pick as u64 * 20;
            let index = pick.checked_rem(reviews.plies().len());
            match (step, index) {
                (0 | 1, _) => {
                    started += 1;
                    reviews.begin(now, started);
                }
                (2, _) => reviews.cancel((pick as u64 % 8 + 1).try_into().unwrap()),
                (3, _) => reviews.planner.set_in_flight(pick % 8),
                (4, Some(index)) => reviews.end(now, index, Some(SearchRefusal::NodeLost)),
                (5, Some(index)) => reviews.end(now, index, Some(SearchRefusal::QueueFull)),
                (6, Some(index)) => reviews.end(now, index, Some(SearchRefusal::CrashesEngines)),
                (7.., Some(index)) => reviews.end(now, index, None),
                _ => reviews.planner.fill(Time(now)),
            }
        }
        now += 1000;
        reviews.planner.fill(Time(now));
        while !reviews.plies().is_empty() {
            reviews.end(now, 0, None);
        }
        let mut ended: Vec<u64> = reviews.endings().into_iter().map(|(id, _)| id).collect();
        ended.sort_unstable();
        prop_assert_eq!(ended, Vec::from_iter(1..=started));
    }
}
