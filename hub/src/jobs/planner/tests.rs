use outpost_hub_core::{Bounds, Iteration};
use outpost_protocol::{
    Game, Line, STANDARD_FEN, Score,
    client::Verification::{self, Agreed, Unchecked},
};

use super::*;
use crate::{
    jobs::Effort,
    testing::{HeldSearches, outcome},
};

impl Planner<HeldSearches> {
    /// A job of games of four moves, and so five positions.
    fn job(games: u64, in_flight: usize) -> Self {
        let mut planner =
            Self::new(HeldSearches::default(), Caller::shared().into(), Priority::Job);
        let moves = ["e2e4", "e7e5", "g1f3", "b8c6"].map(|uci| uci.parse().unwrap());
        let game = Game::new(STANDARD_FEN, &moves, false).unwrap();
        let bounds = Bounds { depth: Some(5), ..Bounds::default() };
        let effort =
            Effort { engine: "toy".parse().unwrap(), build: None, bounds, tablebases: None };
        (1..=games)
            .for_each(|id| planner.add(Item::for_review(id, game.clone(), None, effort.clone())));
        planner.set_in_flight(in_flight);
        planner.fill(Time(0));
        planner
    }

    fn end_first(&mut self, at: u64, ending: Result<SearchOutcome, SearchRefusal>) {
        let (key, _) = self.searches.running.remove(0);
        self.hear(Time(at), key, SearchEvent::Ended(ending));
        self.fill(Time(at));
    }

    fn answer_first(&mut self, cp: i32, verification: Verification) {
        let line = Line::builder().depth(5).score(Score::Cp(cp)).pv(vec!["a2a3".parse().unwrap()]);
        let last = Iteration::new(vec![line.build()]);
        self.end_first(0, Ok(SearchOutcome { last, ..outcome('a', verification) }));
    }

    /// Each ended item's id, with its number of errors if it was finished.
    fn endings(&mut self) -> Vec<(u64, Option<usize>)> {
        let ending = |event| match event {
            PlannerEvent::Answered(_) => None,
            PlannerEvent::Finished(item) => {
                Some((item.id, Some(item.review().moves.iter().filter(|m| m.is_error()).count())))
            }
            PlannerEvent::Failed(item, _) => Some((item.id, None)),
        };
        self.events.drain(..).filter_map(ending).collect()
    }
}

#[test]
fn a_false_swing_is_searched_again_at_both_ends_and_is_then_no_error() {
    let mut planner = Planner::job(1, 5);
    [0, 0, 400, 0, 0].into_iter().for_each(|cp| planner.answer_first(cp, Unchecked));
    assert_eq!((planner.searches.plies(), planner.endings()), (vec![1, 2, 3], vec![]));
    assert!(planner.searches.running.iter().all(|(_, request)| request.verify));

    (0..3).for_each(|_| planner.answer_first(0, Agreed));
    assert_eq!(planner.endings(), [(1, Some(0))]);
}

#[test]
fn an_error_that_a_second_opinion_uncovers_is_confirmed_too() {
    let mut planner = Planner::job(1, 5);
    [0, 400, -400, 400, -400].into_iter().for_each(|cp| planner.answer_first(cp, Unchecked));
    assert_eq!(planner.searches.plies(), [0, 1]);
    planner.answer_first(0, Agreed);
    planner.answer_first(900, Agreed);
    assert_eq!(planner.searches.plies(), [2]);
    planner.answer_first(-400, Agreed);
    assert_eq!(planner.endings(), [(1, Some(2))]);
}

#[test]
fn a_job_waits_for_a_node_or_its_budget_for_as_long_as_it_takes() {
    let mut planner = Planner::job(1, 1);
    let refusals = [SearchRefusal::NodeOffline, SearchRefusal::BudgetSpent(Time(0))];
    for (hour, refusal) in (1..).zip(refusals) {
        planner.end_first(hour * 3_600_000, Err(refusal.clone()));
        assert_eq!(planner.wait(), Some(refusal.to_string()));
        planner.fill(Time((hour + 1) * 3_600_000));
    }
    assert_eq!((planner.searches.plies(), planner.endings()), (vec![0], vec![]));
}

#[test]
fn a_game_that_crashes_engines_is_left_out_and_the_rest_go_on() {
    let mut planner = Planner::job(2, 3);
    planner.end_first(0, Err(SearchRefusal::CrashesEngines));
    (0..5).for_each(|_| planner.answer_first(0, Unchecked));
    assert_eq!(planner.endings(), [(1, None), (2, Some(0))]);
}
