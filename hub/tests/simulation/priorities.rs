//! Reviews, jobs and idle work beside interactive searches.

use std::time::Duration;

use outpost_hub_core::{Bounds, Priority, SearchEvent, SearchRefusal, SearchRequest};
use outpost_protocol::client::EndReason;

use crate::{
    watch::SECOND,
    world::{Machine, World, depth, engine},
};

const LEVELS: [Priority; 4] =
    [Priority::Idle, Priority::Job, Priority::Review, Priority::Interactive];

/// Longer than a message between hubs takes, and shorter than any search here.
const AT_ONCE: Duration = Duration::from_millis(10);

#[test]
fn each_level_takes_the_slot_at_once_and_those_below_finish_whole_afterwards() {
    for (hub, pool) in [(0, true), (0, false), (1, true), (1, false)] {
        let mut world = World::with_hubs(1, 2);
        let node = world.join(true, Machine::new(1).at(hub));
        world.pass(SECOND * 5);
        let own = if pool { Vec::new() } else { vec![node] };
        let caller = world.token(world.owner(node), &own, pool);
        let keys = LEVELS.map(|priority| {
            let key = world.search_at(priority, &caller, depth(10));
            assert!(world.first_line(key) < AT_ONCE, "{priority:?} at hub {hub}");
            let is_exact = world.machines[&node].jobs().all(|job| job.tuning.is_none());
            assert_eq!(is_exact, pool || priority != Priority::Interactive);
            world.pass(SECOND / 2);
            key
        });
        for (level, key) in keys.into_iter().enumerate().rev() {
            assert_eq!(world.finish(key).unwrap().last.unwrap().depth(), 10);
            assert!(keys[..level].iter().all(|&below| world.ending(below).is_none()));
        }
    }
}

#[test]
fn an_interactive_search_goes_to_the_hub_whose_slots_hold_only_jobs() {
    let mut world = World::with_hubs(1, 2);
    (0..2).for_each(|hub| _ = world.join(true, Machine::new(1).at(hub)));
    world.pass(SECOND * 10);
    let (coach, player) = (world.player(), world.player());
    world.search(&player, depth(14));
    world.asked_hub = 1;
    (0..50).for_each(|_| _ = world.search_at(Priority::Job, &coach, depth(12)));
    world.pass(SECOND);
    world.asked_hub = 0;
    let key = world.search(&player, depth(8));
    assert!(world.first_line(key) < AT_ONCE);
}

#[test]
fn an_owners_job_yields_the_lent_slots_to_people_who_wait_but_not_to_their_jobs() {
    let mut world = World::new(1);
    let mut machine = Machine::new(2);
    machine.offer.pool_slots = 1;
    let node = world.join(true, machine);
    let (owner, stranger) = (world.token(world.owner(node), &[node], false), world.player());
    (0..4).for_each(|_| _ = world.search_at(Priority::Job, &owner, depth(14)));
    let pool_jobs = |world: &World| world.machines[&node].jobs().filter(|job| job.pool).count();
    world.search_at(Priority::Job, &stranger, depth(10));
    assert_eq!(pool_jobs(&world), 0);
    (0..2).for_each(|_| _ = world.search(&stranger, depth(10)));
    assert_eq!(pool_jobs(&world), 1);
}

#[test]
fn background_searches_wait_for_as_long_as_it_takes_and_a_job_cuts_nothing_short() {
    let mut world = World::new(1);
    let node = world.join(true, Machine::new(1));
    let (owner, player) = (world.token(world.owner(node), &[node], false), world.player());
    let mut keys = vec![world.search(&owner, Bounds::default())];
    keys.extend(LEVELS[..2].iter().map(|&it| world.search_at(it, &owner, depth(6))));
    keys.push(world.search_at(Priority::Review, &player, depth(6)));
    world.pass(SECOND * 590);
    assert!(keys.iter().all(|&key| world.ending(key).is_none()));

    world.search(&owner, Bounds::default());
    world.pass(SECOND * 590);
    assert!(keys[1..].iter().all(|&key| world.ending(key).is_none()));
    for &key in &keys[1..] {
        assert_eq!(world.finish(key).unwrap().reason, EndReason::Completed);
    }
}

#[test]
fn a_job_whose_budget_is_spent_goes_on_uncharged_where_idle_work_is_welcome() {
    for hub in [0, 1] {
        let mut world = World::with_hubs(1, 2);
        let mut refusing = Machine::new(1).at(hub);
        refusing.offer.refuses_idle = true;
        let refusing = world.join(true, refusing);
        let operator = world.operator();
        world.administer(|it| it.operators.get_mut(&operator).unwrap().budget_ms = Some(1500));
        let caller = world.token(operator, &[], true);
        world.pass(SECOND * 5);
        let spent = SearchRefusal::BudgetSpent(world.now.day().end());
        for priority in [Priority::Job, Priority::Idle] {
            let key = world.search_at(priority, &caller, depth(13));
            assert_eq!(world.finish(key).unwrap_err(), spent);
        }

        let willing = world.join(true, Machine::new(1).at(hub));
        world.pass(SECOND * 10);
        let used = |world: &World| world.hubs[hub].allowance(operator, world.now).used_ms;
        let before = (used(&world), world.jobs_sent(refusing));
        assert_eq!(world.hubs[0].availability(&caller, world.now).unwrap_err(), spent);
        assert_eq!(world.hubs[0].idle_availability(&caller, world.now).unwrap().slots, 2);
        for key in [0; 3].map(|_| world.search_at(Priority::Idle, &caller, depth(11))) {
            assert_eq!(world.finish(key).unwrap().provenance.unwrap().producer.node, willing);
        }
        assert_eq!((used(&world), world.jobs_sent(refusing)), before);
    }
}

#[test]
fn only_the_build_that_is_named_answers_from_a_node_or_the_cache() {
    for hub in [0, 1] {
        let mut world = World::with_hubs(1, 2);
        world.join(true, Machine::new(1));
        let mut newer = Machine::new(1).at(hub);
        newer.offer.engines[0].build = "Fish 2".to_owned();
        world.join(true, newer);
        world.pass(SECOND * 10);
        let player = world.player();
        let request = world.request(&player, depth(6));
        let of = |build: &str| SearchRequest { build: Some(build.into()), ..request.clone() };
        for (build, cached) in [("Fish 1", false), ("Fish 2", false), ("Fish 1", true)] {
            let outcome = world.ask(&of(build));
            assert_eq!((&*outcome.provenance.unwrap().build.name, outcome.cached), (build, cached));
        }
        let key = world.submit(of("Fish 3"));
        assert_eq!(world.finish(key).unwrap_err(), SearchRefusal::UnknownEngine(engine::fish()));
    }
}

#[test]
fn an_outcome_says_what_its_search_was_charged() {
    for hub in [0, 1] {
        let mut world = World::with_hubs(1, 2);
        world.join(true, Machine::new(1).at(hub));
        world.pass(SECOND * 5);
        let (operator, other) = (world.operator(), world.player());
        let caller = world.token(operator, &[], true);
        let request =
            SearchRequest { priority: Priority::Job, ..world.request(&caller, depth(11)) };
        let key = world.submit(request.clone());
        world.pass(SECOND / 2);
        world.search(&other, depth(8));
        let cost_ms = world.finish(key).unwrap().cost_ms;
        assert!(
            (2500..2600).contains(&cost_ms),
            "{cost_ms} for a run that was cut and a whole one"
        );
        assert_eq!(world.hubs[hub].allowance(operator, world.now).used_ms, cost_ms);
        assert_eq!(world.ask(&request).cost_ms, 0);
    }

    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    let player = world.player();
    let key = world.search(&player, Bounds::default());
    world.pass(SECOND * 3 / 2);
    world.step(|dispatcher, now| dispatcher.stop(now, key));
    assert_eq!(world.finish(key).unwrap().cost_ms, 1500);
}

#[test]
fn one_tokens_job_fills_two_hundred_slots_and_its_interactive_searches_still_get_in() {
    for hubs in [1, 2] {
        let mut world = World::with_hubs(1, hubs);
        (0..25).for_each(|index| _ = world.join(true, Machine::new(8).at(index % hubs)));
        world.pass(SECOND * 30);
        let coach = world.player();
        // Each takes 256 ms, so a slot finishes 19.
        let finished = world.run_job(&coach, depth(8), SECOND * 5).len();
        assert!(finished >= 190 * 19, "{finished} on {hubs} hubs");
        let key = world.search(&coach, depth(6));
        assert!(world.first_line(key) < AT_ONCE);
        assert!(!world.events(key).any(|event| matches!(event, SearchEvent::Queued(_))));
    }
}
