//! Several dispatchers act as one.

use std::sync::Arc;

use outpost_hub_core::{Bounds, Caller, SearchRefusal, SearchRequest};
use outpost_protocol::{
    client::EndReason,
    link::{PoolState, Standing},
};

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth},
};

#[test]
fn a_token_uses_its_own_nodes_at_every_hub_before_the_pool() {
    let mut world = World::with_hubs(1, 3);
    let pool = world.join(true, Machine::new(4));
    let owner = world.operator();
    let nodes = [1, 2].map(|hub| {
        let mut machine = Machine::new(2).at(hub);
        machine.offer.pool_slots = 0;
        world.register(owner, false, machine)
    });
    nodes.into_iter().for_each(|node| world.connect(node));
    world.pass(SECOND * 5);
    let caller = world.token(owner, &nodes, true);
    assert_eq!(world.hubs[0].availability(&caller, world.now).unwrap().slots, 8);

    let keys = [0; 5].map(|_| world.search(&caller, Bounds::default()));
    world.pass(SECOND * 2);
    assert_eq!([nodes[0], nodes[1], pool].map(|id| world.machines[&id].jobs().count()), [2, 2, 1]);
    assert_eq!(world.hubs[0].node(nodes[0]).unwrap().running, 2);

    // The lines are at hand, so stopping takes no round trip.
    world.step(|dispatcher, now| dispatcher.stop(now, keys[0]));
    let outcome = world.ending(keys[0]).unwrap().unwrap();
    assert!(outcome.best.is_some() && outcome.reason == EndReason::Stopped && !outcome.cached);
    world.pass(SECOND);
    assert_eq!(world.hubs[0].total_load().busy, 4);
}

#[test]
fn a_search_stopped_before_its_first_line_still_has_a_move() {
    let mut world = World::with_hubs(1, 2);
    world.join(true, Machine::new(1).at(1));
    world.pass(SECOND * 5);
    let player = world.player();
    let key = world.search(&player, Bounds::default());
    world.step(|dispatcher, now| dispatcher.stop(now, key));
    assert!(world.finish(key).unwrap().best.is_some());
}

#[test]
fn a_crowd_at_one_hub_is_spread_over_the_whole_pool() {
    let mut world = World::with_hubs(1, 3);
    let nodes =
        [(0, 1), (1, 3), (2, 8)].map(|(hub, slots)| world.join(true, Machine::new(slots).at(hub)));
    world.pass(SECOND * 10);
    let before = nodes.map(|node| world.jobs_sent(node));
    let players = [0; 120].map(|_| world.player());
    let keys = players.map(|player| world.search(&player, depth(10)));
    // Each takes a second, and there are twelve slots.
    world.pass(SECOND * 12);
    assert!(keys.iter().all(|&key| world.ending(key).unwrap().is_ok()));
    assert!(world.jobs_sent(nodes[2]) - before[2] >= 75);
}

#[test]
fn waiting_searches_go_to_a_hub_that_gains_room() {
    let mut world = World::with_hubs(1, 2);
    world.join(true, Machine::new(1));
    world.pass(SECOND * 5);
    let player = world.player();
    let keys = [0; 4].map(|_| world.search(&player, depth(30)));
    world.join(true, Machine::new(4).at(1));
    assert!(world.first_line(keys[3]) < SECOND);
}

#[test]
fn a_search_outlives_the_hub_or_node_that_ran_it_and_its_depth_never_falls() {
    for cut in [true, false] {
        let mut world = World::with_hubs(1, 3);
        let first = world.join(true, Machine::new(1).at(1));
        world.pass(SECOND * 5);
        let player = world.player();
        let key = world.search(&player, depth(14));
        world.until(|world| world.depths(key).contains(&10));
        world.join(true, Machine::new(2).at(2));
        world.pass(SECOND / 10);
        if cut {
            world.cut_line(0, 1)
        } else {
            world.disconnect(first)
        }

        assert_eq!(world.finish(key).unwrap().last.unwrap().depth(), 14);
        assert!(world.depths(key).is_sorted());
        world.pass(SECOND * 10);
        assert_eq!(world.hubs.iter().map(|hub| hub.load().searches).sum::<usize>(), 0);
    }
}

#[test]
fn a_volunteer_is_examined_and_convicted_by_a_twin_at_another_hub() {
    let mut world = World::with_hubs(1, 3);
    world.join(true, Machine::new(1).at(2));
    world.pass(SECOND * 5);
    let mut machine = Machine::new(4).at(1);
    (machine.conduct, machine.honest_results) = (Conduct::Liar, Some(3));
    let liar = world.volunteer(machine);
    world.pass(SECOND);
    let player = world.player();
    world.work(&player, 3);
    let request = world.request(&player, depth(6));
    let ask = |world: &mut World| {
        let key = world.submit(SearchRequest::clone(&request));
        world.finish(key).unwrap().last.unwrap().head().score
    };
    let lie = ask(&mut world);
    world.pass(SECOND * 2);
    assert_eq!(world.convictions.iter().map(|it| it.node).collect::<Vec<_>>(), [liar]);
    assert!(
        world.hubs.iter().all(|hub| hub.standing(liar, world.now) == Some(Standing::Suspended))
    );
    assert_ne!(ask(&mut world), lie);

    world.move_to(liar, 2);
    assert_eq!(world.status(liar).pool, PoolState::Suspended);
}

#[test]
fn a_node_takes_its_standing_and_exams_to_another_hub() {
    let mut world = World::with_hubs(1, 2);
    world.join(true, Machine::new(1));
    let node = world.volunteer(Machine::new(1));
    let player = world.player();
    world.work(&player, 15);
    world.pass(SECOND * 2);
    let sent = world.jobs_sent(node);
    world.move_to(node, 1);
    world.pass(SECOND * 2);
    assert_eq!(
        (world.status(node).standing, world.status(node).pool),
        (Standing::Good, PoolState::Serving)
    );
    assert_eq!(world.jobs_sent(node), sent);
}

#[test]
fn the_later_of_two_links_of_one_node_wins() {
    let mut world = World::with_hubs(1, 2);
    let node = world.join(true, Machine::new(1));
    world.pass(SECOND * 5);
    // The first hub does not notice that the link is dead.
    world.machine(node).hub = 1;
    world.connect(node);
    world.pass(SECOND / 10);
    assert_eq!([0, 1].map(|hub| world.hubs[hub].load().nodes), [0, 1]);
    let caller = world.token(world.owner(node), &[node], false);
    world.work(&caller, 1);
}

#[test]
fn a_budget_is_spent_once_for_all_hubs() {
    for connected in [true, false] {
        let mut world = World::with_hubs(1, 3);
        (0..3).for_each(|hub| _ = world.join(true, Machine::new(1).at(hub)));
        world.pass(SECOND * 10);
        if !connected {
            [(0, 1), (1, 2), (0, 2)].into_iter().for_each(|(a, b)| world.cut_line(a, b));
        }
        let operator = world.operator();
        world.administer(|it| it.operators.get_mut(&operator).unwrap().budget_ms = Some(20_000));
        let caller = world.token(operator, &[], true);
        let keys = [0, 1].map(|hub| {
            world.asked_hub = hub;
            world.search(&caller, Bounds::default())
        });
        let took = world.until(|world| keys.iter().all(|&key| world.ending(key).is_some()));
        assert!((SECOND * 10..=SECOND * 12).contains(&took), "{took:?}");

        world.pass(SECOND * 2);
        let told = world.hubs[2].availability(&caller, world.now);
        assert_eq!(matches!(told, Err(SearchRefusal::BudgetSpent(_))), connected);
    }
}

#[test]
fn a_hub_that_is_cut_off_serves_its_own_nodes_until_unchecked_results_hold_them() {
    let mut world = World::with_hubs(1, 2);
    let trusted = world.join(true, Machine::new(1).at(1));
    world.pass(SECOND * 5);
    let volunteer = world.volunteer(Machine::new(1));
    world.cut_line(0, 1);

    let own =
        |world: &mut World, node| -> Arc<Caller> { world.token(world.owner(node), &[node], false) };
    let (near, far, player) =
        (own(&mut world, volunteer), own(&mut world, trusted), world.player());
    world.work(&near, 1);
    let key = world.search(&far, depth(6));
    assert_eq!(world.finish(key).unwrap_err(), SearchRefusal::NodeOffline);
    world.work(&player, 4);
    let key = world.search(&player, depth(6));
    world.pass(SECOND * 5);
    assert_eq!(world.status(volunteer).pool, PoolState::AwaitingReplays);

    world.reset_line(0, 1);
    world.finish(key).unwrap();
    world.until(|world| world.hubs[0].load().audit_backlog == 0);
    assert!(world.convictions.is_empty());
}

#[test]
fn a_search_or_a_check_that_another_hub_skips_comes_back() {
    let mut world = World::with_hubs(1, 2);
    world.join(true, Machine::new(2).at(1));
    world.pass(SECOND * 5);
    let volunteer = world.volunteer(Machine::new(1));
    let player = world.player();
    world.skips_messages = Some(1);
    let keys = [0; 2].map(|_| world.search(&player, depth(8)));
    assert!(
        keys.map(|key| world.finish(key).unwrap().provenance.unwrap().producer.node)
            == [volunteer; 2]
    );

    world.skips_messages = None;
    world.until(|world| world.hubs[0].load().audit_backlog == 0);
    world.pass(SECOND * 2);
    assert_eq!(world.stored.rows.progress[&volunteer].passed, 2);
}

#[test]
fn a_long_silent_search_stays_at_the_hub_that_says_it_has_it() {
    let mut world = World::with_hubs(1, 2);
    let node = world.join(true, Machine::new(1).at(1));
    world.pass(SECOND * 10);
    let (sent, player) = (world.jobs_sent(node), world.player());
    // Its last iteration takes 65 s.
    let key = world.search(&player, depth(17));
    world.finish(key).unwrap();
    assert_eq!(world.jobs_sent(node), sent + 1);
}
