use outpost_protocol::link::Tuning;

use super::*;
use crate::testing::*;

fn free(fleet: &Fleet) -> Vec<NodeId> {
    fleet.free_for(&build().engine).map(ConnectedNode::id).collect()
}

fn ends(fleet: &mut Fleet) -> Vec<RunEnd> {
    ended_runs(fleet).into_iter().map(|ended| ended.end).collect()
}

#[test]
fn the_index_lists_free_nodes_fastest_first() {
    let mut fleet = fleet("abc", 1);
    assert_eq!((free(&fleet), fleet.pool_slots()), (['c', 'b', 'a'].map(node).to_vec(), 3));

    let run = fleet.start(node('c'), pool_search(), START).unwrap();
    fleet.hold(node('b'), true, START);
    assert_eq!((free(&fleet), fleet.pool_slots()), (vec![node('a')], 3));

    fleet.end(run, RunEnd::Enough, START);
    fleet.disconnect(node('a'), START);
    assert_eq!((free(&fleet), fleet.pool_slots()), (vec![node('c')], 2));
}

#[test]
fn a_run_ends_once_and_its_node_is_told_unless_it_said_so() {
    let mut fleet = fleet("a", 2);
    let [cancelled, done] = [0; 2].map(|_| fleet.start(node('a'), pool_search(), START).unwrap());
    report(&mut fleet, done, 6, START);
    for _ in 0..2 {
        fleet.end(cancelled, RunEnd::Enough, START);
        fleet.hear(done, COMPLETED, START);
    }
    let events = fleet_events(&mut fleet);
    let ended = events.iter().filter(|event| matches!(event, FleetEvent::RunEnded(_)));
    let cancels = events.iter().filter_map(|event| match event {
        FleetEvent::Send(_, HubMessage::Cancel { job }) => Some(*job),
        _ => None,
    });
    assert_eq!((ended.count(), cancels.collect()), (2, vec![cancelled.job]));
}

#[test]
fn a_volunteer_may_not_end_a_pool_search_without_lines_or_cause() {
    let mut fleet = fleet("a", 2);
    let [bare, stopped] = [0; 2].map(|_| fleet.start(node('a'), pool_search(), START).unwrap());
    report(&mut fleet, stopped, 3, START);
    fleet.hear(bare, COMPLETED, START);
    fleet.hear(stopped, NodeEvent::Done(EndReason::Stopped, None), START);
    assert_eq!(ends(&mut fleet), vec![RunEnd::Failed(RunFault::EndedEarly); 2]);
}

#[test]
fn three_silent_runs_pause_a_node_even_if_it_reconnects() {
    let mut fleet = fleet("a", 3);
    (0..3).for_each(|_| _ = fleet.start(node('a'), pool_search(), START));
    fleet.end_late_runs(START + SECOND * 9);
    assert_eq!(ends(&mut fleet), []);
    let now = START + SECOND * 10;
    fleet.end_late_runs(now);
    assert_eq!(ends(&mut fleet), vec![RunEnd::Failed(RunFault::Stalled); 3]);

    fleet.disconnect(node('a'), now);
    fleet.connect(entry('a'), "1".to_owned(), offer(3), now);
    assert_eq!(fleet.pause(node('a'), now).unwrap().until, now + SECOND * 30);
}

#[test]
fn pool_work_makes_room_before_an_owners_wide_search() {
    let mut fleet = fleet("a", 4);
    let tuning = Tuning::builder().affinity(1).threads(3).hash_mb(16).build();
    let wide = Assignment { tuning: Some(tuning), pool: false, ..pool_search() };
    let [wide, pooled] = [wide, pool_search()].map(|it| fleet.start(node('a'), it, START).unwrap());
    assert_eq!(fleet.make_room(node('a'), &build().engine, Rank::OwnInteractive, 2, START), 1);
    assert!(fleet.run(pooled).is_none() && fleet.run(wide).is_some());
}

#[test]
fn only_the_pool_ends_an_endless_run_before_its_owners_limit() {
    let (mut fleet, mut offer) = (Fleet::default(), offer(2));
    offer.limits.max_movetime_ms = 3_600_000;
    fleet.connect(entry('t'), "1".to_owned(), offer, START);
    let [private, pooled] = [false, true].map(|pool| {
        let endless = Assignment { pool, bounds: Default::default(), ..pool_search() };
        let run = fleet.start(node('t'), endless, START).unwrap();
        report(&mut fleet, run, 3, START + SECOND * 599);
        run
    });
    fleet.end_late_runs(START + SECOND * 610);
    assert!(fleet.run(private).is_some() && fleet.run(pooled).is_none());
    fleet.end_late_runs(START + SECOND * 3610);
    assert_eq!(ends(&mut fleet), vec![RunEnd::Overdue; 2]);
}
