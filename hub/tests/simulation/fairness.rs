//! Who waits, and for how long.

use std::time::Duration;

use outpost_hub_core::{Bounds, Priority, SearchEvent, SearchRefusal, SearchRequest};
use outpost_protocol::client::EndReason;

use crate::{
    watch::SECOND,
    world::{Machine, World, depth, engine},
};

const ENDLESS: Bounds = Bounds { depth: None, nodes: None, movetime: None };

#[test]
fn a_flood_from_a_hundred_tokens_delays_another_operator_by_one_slice() {
    for (bounds, slice) in [(ENDLESS, Duration::from_millis(250)), (depth(30), SECOND * 5)] {
        let mut world = World::new(1);
        world.join(true, Machine::new(1));
        let flooder = world.operator();
        for _ in 0..100 {
            let token = world.token(flooder, &[], true);
            world.search(&token, bounds);
        }
        world.pass(Duration::from_millis(600));
        let other = world.player();
        let key = world.search(&other, depth(6));
        assert!(matches!(world.events(key).next(), Some(SearchEvent::Queued(1..=2))));
        assert!(world.first_line(key) <= slice);
    }
}

#[test]
fn an_owner_displaces_pool_work_at_once_and_the_pool_search_goes_on() {
    let mut world = World::new(1);
    let node = world.join(true, Machine::new(2));
    let stranger = world.player();
    let pooled = [0; 2].map(|_| world.search(&stranger, depth(10)));
    world.pass(Duration::from_millis(300));

    let owner = world.token(world.owner(node), &[node], false);
    let request = SearchRequest { threads: Some(2), ..world.request(&owner, depth(8)) };
    world.submit(request);
    let threads: Vec<_> =
        world.machine(node).jobs().map(|job| job.tuning.map(|tuning| tuning.threads)).collect();
    assert_eq!(threads, [Some(2)]);

    for key in pooled {
        assert_eq!(world.finish(key).unwrap().reason, EndReason::Completed);
        assert!(world.depths(key).is_sorted() && world.depths(key).ends_with(&[10]));
    }
}

#[test]
fn a_class_on_four_slots_all_have_a_line_within_six_seconds() {
    // Each size leaves a different number waiting in the last round.
    (29..=32).for_each(teach_a_class_of);
}

fn teach_a_class_of(students: usize) {
    let mut world = World::new(1);
    let node = world.join(false, Machine::new(4));
    let keys: Vec<_> = (0..students)
        .map(|_| {
            let student = world.token(world.owner(node), &[node], false);
            let request = SearchRequest { threads: Some(4), ..world.request(&student, ENDLESS) };
            world.submit(request)
        })
        .collect();
    assert!(
        world.until(|world| keys.iter().all(|&key| !world.depths(key).is_empty())) <= SECOND * 6
    );

    // Nobody waits for the last four, so they run on.
    world.pass(SECOND * 60);
    let reasons: Vec<_> =
        keys.iter().filter_map(|&key| world.ending(key)).map(|end| end.unwrap().reason).collect();
    assert_eq!(reasons, vec![EndReason::Limit; students - 4]);
}

#[test]
fn a_wide_search_narrows_when_another_arrives() {
    let mut world = World::new(1);
    let node = world.join(false, Machine::new(4));
    let owner = world.token(world.owner(node), &[node], false);
    let mut seen = Vec::new();
    for _ in 0..3 {
        let request = SearchRequest { threads: Some(4), ..world.request(&owner, ENDLESS) };
        world.submit(request);
        world.pass(SECOND);
        seen.push(
            world.machine(node).jobs().map(|job| job.tuning.unwrap().threads).collect::<Vec<_>>(),
        );
    }
    assert_eq!(seen, [vec![4], vec![2, 2], vec![2, 1, 1]]);
    assert!(world.take_ended().is_empty());
}

#[test]
fn a_reviews_position_gives_way_to_another_review_and_returns_with_twice_the_time() {
    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    let (reviewer, other) = (world.player(), world.player());
    // Depth 13 takes 8.2 s, more than one slice and less than two.
    let positions = [0; 2].map(|_| world.search_at(Priority::Review, &reviewer, depth(13)));
    let first = world.search_at(Priority::Review, &other, depth(4));
    assert_eq!(world.first_line(first).as_secs(), 5);
    world.pass(SECOND);
    let second = world.search_at(Priority::Review, &other, depth(4));
    world.first_line(second);
    assert_eq!(world.ending(positions[0]).unwrap().unwrap().last.unwrap().depth(), 13);
    assert_eq!(world.finish(positions[1]).unwrap().reason, EndReason::Completed);
}

#[test]
fn maia_is_answered_at_once_in_the_slot_of_its_tokens_deep_search_which_then_goes_on() {
    for pool in [true, false] {
        let mut world = World::new(1);
        let node = world.join(true, Machine::new(1).with_maia());
        let token = world.token(
            world.owner(node),
            if pool { &[] } else { std::slice::from_ref(&node) },
            pool,
        );
        let deep = [0; 2].map(|_| world.search(&token, depth(12)));
        world.pass(SECOND / 2);
        let maia = SearchRequest { engine: engine::maia(), ..world.request(&token, ENDLESS) };
        let maia = world.submit(maia);
        assert!(world.first_line(maia) < SECOND / 100);
        for key in deep {
            assert_eq!(world.finish(key).unwrap().last.unwrap().depth(), 12);
            assert!(world.depths(key).is_sorted());
        }
    }
}

#[test]
fn behind_a_strangers_search_maia_waits_one_turn_and_not_for_its_tokens_others() {
    let mut world = World::new(1);
    world.join(true, Machine::new(1).with_maia());
    let (stranger, player) = (world.player(), world.player());
    let theirs = world.search(&stranger, depth(11));
    (0..2).for_each(|_| _ = world.search(&player, depth(30)));
    let maia = SearchRequest { engine: engine::maia(), ..world.request(&player, ENDLESS) };
    let maia = world.submit(maia);
    assert_eq!(world.first_line(maia).as_secs(), 2);
    assert_eq!(world.depths(theirs), Vec::from_iter(1..=11));
}

#[test]
fn a_budget_is_the_operators_and_donations_raise_it() {
    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    let operator = world.operator();
    world.administer(|directory| {
        directory.operators.get_mut(&operator).unwrap().budget_ms = Some(3000)
    });
    let tokens = [0; 2].map(|_| world.token(operator, &[], true));

    let key = world.search(&tokens[0], ENDLESS);
    let outcome = world.finish(key).unwrap();
    assert_eq!((outcome.reason, outcome.budget.unwrap().remaining_ms), (EndReason::Limit, 0));
    world.restart_hub();
    let key = world.search(&tokens[1], depth(5));
    assert_eq!(world.finish(key).unwrap_err(), SearchRefusal::BudgetSpent(world.now.day().end()));

    let mut machine = Machine::new(1);
    machine.nps *= 2;
    let gift = world.register(operator, false, machine);
    world.connect(gift);
    let stranger = world.player();
    world.work(&stranger, 200);
    assert!(world.hubs[0].allowance(operator, world.now).earned_ms > 1000);
    world.work(&tokens[1], 1);
}

#[test]
fn the_smallest_hub_never_stalls() {
    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    let volunteer = world.join(false, Machine::new(1));
    let players = [0; 4].map(|_| world.player());
    let bounds = [ENDLESS, depth(9), depth(7), depth(12)];
    for _ in 0..60 {
        let keys = [0, 1, 2, 3].map(|i| world.search(&players[i], bounds[i]));
        let waited = world.until(|world| keys.iter().all(|&key| !world.depths(key).is_empty()));
        assert!(waited <= SECOND * 20, "{waited:?}");
        keys[1..].iter().for_each(|&key| drop(world.finish(key).unwrap()));
        world.step(|dispatcher, now| dispatcher.stop(now, keys[0]));
        world.inbox.clear();
    }
    assert_eq!(world.status(volunteer).standing.to_string(), "good");
    assert!(world.jobs_sent(volunteer) > 60);
}
