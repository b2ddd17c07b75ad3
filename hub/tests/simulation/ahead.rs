//! Sending work ahead to distant nodes.

use std::{collections::HashMap, time::Duration};

use outpost_hub::Searches;
use outpost_hub_core::{Bounds, Priority, SearchEvent, SearchRefusal, SearchRequest};
use outpost_protocol::client::EndReason;
use rand::{Rng, seq::IndexedRandom};

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth},
};

const LATENCY: Duration = Duration::from_millis(150);

/// A search to depth 6 takes this long at a machine's usual speed.
const SEARCH_MS: u64 = 64;

#[test]
fn a_distant_node_stays_busy_and_only_its_searching_is_charged() {
    for (slots, hub, pool) in [(1, 0, false), (4, 0, true), (2, 1, false), (2, 1, true)] {
        let mut world = World::with_hubs(1, 2);
        let node = world.join(true, Machine::new(slots).at(hub).behind(LATENCY));
        world.pass(SECOND * 20);
        let own = if pool { Vec::new() } else { vec![node] };
        let coach = world.token(world.owner(node), &own, pool);
        let outcomes = world.run_job(&coach, depth(6), SECOND * 60);
        let searched_ms = outcomes.len() as u64 * SEARCH_MS;
        let charged_ms: u64 = outcomes.iter().map(|outcome| outcome.cost_ms).sum();
        assert!(searched_ms >= 54_000 * u64::from(slots), "{searched_ms} ms on {slots} slots");
        assert!((searched_ms..searched_ms * 11 / 10).contains(&charged_ms), "{charged_ms}");
    }
}

#[test]
fn nothing_waits_at_a_node_that_does_not_take_it_or_would_exceed_its_share() {
    for is_old in [true, false] {
        let mut world = World::new(1);
        let mut machine = Machine::new(2).behind(LATENCY);
        machine.offer.ahead *= u32::from(!is_old);
        let node = world.join(true, machine);
        let share = if is_old { 100 } else { 50 };
        world.administer(|directory| directory.nodes.get_mut(&node).unwrap().pool_share = share);
        let coach = world.player();
        let finished = world.run_job(&coach, depth(6), SECOND * 10).len() as u32;
        // Each search takes a round trip longer.
        assert_eq!((finished, world.machines[&node].waited.len()), (27 * share / 50, 0));
    }
}

#[test]
fn an_interactive_search_passes_all_that_was_sent_ahead() {
    for (slots, pool) in [(1, true), (3, true), (1, false), (3, false)] {
        let mut world = World::new(1);
        let node = world.join(true, Machine::new(slots).behind(LATENCY));
        let own = if pool { Vec::new() } else { vec![node] };
        let coach = world.token(world.owner(node), &own, pool);
        world.run_job(&coach, depth(6), SECOND * 5);
        assert!(world.machines[&node].waited.len() > 20);
        let key = world.search(&coach, depth(6));
        assert_eq!(world.first_line(key), LATENCY * 2 + Duration::from_millis(2));
    }
}

#[test]
fn a_job_hears_only_the_first_of_a_searchs_lines() {
    for (priority, expected) in [(Priority::Review, 6), (Priority::Job, 1)] {
        let mut world = World::new(1);
        world.join(true, Machine::new(1));
        let coach = world.player();
        let request = world.request(&coach, depth(6));
        world.submit(SearchRequest { priority, ..request });
        world.pass(SECOND * 5);
        let lines = world.inbox.iter().filter(|(_, it)| matches!(it, SearchEvent::Lines(_)));
        assert_eq!(lines.count(), expected);
    }
}

#[test]
fn replays_wait_at_a_node_as_searches_do() {
    let mut world = World::new(1);
    let trusted = world.join(true, Machine::new(2).behind(LATENCY));
    world.join_in_good_standing(Machine::new(2).behind(LATENCY));
    world.pass(SECOND * 30);
    let (coach, exam_jobs) = (world.player(), world.jobs_sent(trusted));
    world.run_job(&coach, Bounds { nodes: Some(100_000), ..Bounds::default() }, SECOND * 30);

    let machine = &world.machines[&trusted];
    let jobs = machine.log.as_ref().unwrap()[exam_jobs..].iter();
    let replays = Vec::from_iter(jobs.filter(|job| job.nodes.is_none()));
    let waited = replays.iter().filter(|job| machine.waited.contains(&job.id)).count();
    assert!(waited >= 20 && waited * 10 >= replays.len() * 9, "{waited} of {}", replays.len());
    assert!(world.convictions.is_empty());
}

#[test]
fn what_waits_at_a_stuck_or_slow_node_goes_to_one_that_is_free() {
    for stalls in [true, false] {
        let mut world = World::new(1);
        let node = world.join(true, Machine::new(1).behind(LATENCY));
        let coach = world.player();
        world.run_job(&coach, depth(6), SECOND * 5);
        match stalls {
            true => world.machine(node).conduct = Conduct::Staller,
            false => world.machine(node).nps /= 100,
        }
        world.join(true, Machine::new(4));
        world.pass(SECOND * 2);
        assert_eq!(world.hubs[0].load().searches, 1);
    }
}

#[test]
fn every_search_of_every_priority_ends_once_and_whole_whatever_the_links_do() {
    let levels = [Priority::Interactive, Priority::Review, Priority::Job, Priority::Idle];
    for seed in 1..=8 {
        let mut world = World::with_hubs(seed, 1 + seed as usize % 2);
        let nodes = [(0, 2), (150, 1), (20, 4), (80, 3), (0, 2)].map(|(latency, slots)| {
            let mut machine = Machine::new(slots).behind(Duration::from_millis(latency));
            machine.hub = world.rng.random_range(0..world.hubs.len());
            machine.offer.pool_slots = slots.min(2);
            match world.machines.is_empty() {
                true => world.join(true, machine),
                false => world.join_in_good_standing(machine),
            }
        });
        world.pass(SECOND * 20);
        let callers = [0, 2, 3].map(|index| {
            world.token(
                world.owner(nodes[index]),
                &nodes[index..index + usize::from(index > 0)],
                true,
            )
        });
        let mut asked = HashMap::new();
        for _ in 0..1500 {
            let rng = &mut world.rng;
            let (caller, priority) = (callers.choose(rng).unwrap(), *levels.choose(rng).unwrap());
            let (to, verify) = (rng.random_range(3..=8), rng.random_ratio(1, 8));
            let (threads, happening) = (Some(rng.random_range(1..=4)), rng.random_range(0..200));
            let request = world.request(caller, depth(to));
            let key = world.submit(SearchRequest { priority, verify, threads, ..request });
            asked.insert(key, (priority, to));
            match happening {
                1..=4 => world.connect(nodes[happening]),
                5..=9 => world.abort(key),
                10..=14 => world.stop(key),
                15..=70 => world.pass(Duration::from_millis(happening as u64)),
                _ => {}
            }
        }
        world.until(|world| world.hubs.iter().all(|hub| hub.load().searches == 0));
        world.pass(SECOND * 10);
        for (key, event) in std::mem::take(&mut world.inbox) {
            let SearchEvent::Ended(ending) = event else { continue };
            match (asked.remove(&key).unwrap(), ending) {
                (_, Ok(outcome)) if outcome.reason == EndReason::Stopped => {}
                ((_, to), Ok(outcome)) => assert_eq!(outcome.last.unwrap().depth(), to),
                ((Priority::Interactive, _), Err(SearchRefusal::WaitedTooLong)) => {}
                (search, Err(refusal)) => panic!("seed {seed}: {search:?}: {refusal}"),
            }
        }
        assert_eq!((asked.len(), world.convictions.len()), (0, 0), "seed {seed}");
        assert!(world.machines.values().all(|machine| machine.jobs().count() == 0));
    }
}
