//! Which node gets a search, and what happens when it fails.

use std::sync::Arc;

use outpost_hub_core::{Caller, Priority, SearchEvent, SearchRefusal, SearchRequest};
use outpost_protocol::link::PoolState;

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth},
};

#[test]
fn a_token_uses_its_own_nodes_before_the_pool() {
    let mut world = World::new(1);
    let pool = world.join(true, Machine::new(1));
    let owner = world.operator();
    let own = [0; 2].map(|_| {
        let mut machine = Machine::new(1);
        machine.offer.pool_slots = 0;
        let id = world.register(owner, false, machine);
        world.connect(id);
        id
    });
    let token = world.token(owner, &own, true);
    let mut busy = Vec::new();
    for _ in 0..3 {
        world.search(&token, depth(12));
        busy.push((world.jobs_sent(own[0]) + world.jobs_sent(own[1]), world.jobs_sent(pool)));
    }
    assert_eq!(busy, [(1, 0), (2, 0), (2, 1)]);
    assert_eq!(world.status(own[0]).pool, PoolState::OffOnNode);
}

#[test]
fn a_session_returns_to_its_node() {
    let mut world = World::new(1);
    let owner = world.operator();
    let nodes = [0; 3].map(|_| world.register(owner, false, Machine::new(2)));
    nodes.into_iter().for_each(|id| world.connect(id));
    let token = world.token(owner, &nodes, false);
    let in_session = |world: &mut World, session, to| {
        let request = SearchRequest { session, ..world.request(&token, depth(to)) };
        world.submit(request)
    };
    // Another search keeps the first choice busy while the session begins elsewhere.
    let other = in_session(&mut world, 1, 8);
    let first = in_session(&mut world, 2, 3);
    let home = nodes
        .into_iter()
        .find(|id| world.machines[id].jobs().any(|job| job.depth == Some(3)))
        .unwrap();
    [first, other].into_iter().for_each(|key| drop(world.finish(key)));
    in_session(&mut world, 2, 4);
    assert_eq!(world.jobs_sent(home), 2);
}

#[test]
fn the_pool_prefers_speed_and_keeps_to_the_owners_share() {
    let mut world = World::new(1);
    let slow = world.join(true, Machine::new(4));
    let fast = world.volunteer(Machine::new(4));
    world.administer(|directory| directory.nodes.get_mut(&fast).unwrap().pool_share = 50);
    let player = world.player();
    let mut running = Vec::new();
    for _ in 0..3 {
        world.search(&player, depth(20));
        running.push([fast, slow].map(|id| world.machines[&id].jobs().count()));
    }
    assert_eq!(running, [[1, 0], [2, 0], [2, 1]]);

    world.administer(|directory| directory.nodes.get_mut(&fast).unwrap().pool = false);
    world.pass(SECOND);
    assert_eq!([fast, slow].map(|id| world.machines[&id].jobs().count()), [0, 3]);
    assert_eq!(world.status(fast).pool, PoolState::OffOnHub);
}

#[test]
fn a_lost_or_stalled_search_restarts_unseen() {
    for stalls in [false, true] {
        let mut world = World::new(1);
        let spare = world.join(true, Machine::new(1));
        let first = world.volunteer(Machine::new(1));
        world.machine(first).conduct = if stalls { Conduct::Staller } else { Conduct::Honest };
        let player = world.player();
        let key = world.search(&player, depth(12));
        world.pass(SECOND);
        if !stalls {
            world.disconnect(first);
            assert!(world.machines[&spare].jobs().any(|job| job.depth == Some(12)));
        }
        assert_eq!(world.finish(key).unwrap().last.unwrap().depth(), 12);
        assert!(world.depths(key).is_sorted());
        world.pass(SECOND * 30);
        assert_eq!(
            world.events(key).filter(|event| matches!(event, SearchEvent::Ended(_))).count(),
            1
        );
        assert!(world.convictions.is_empty());
    }
}

#[test]
fn a_search_whose_only_node_is_lost_says_so() {
    let mut world = World::new(1);
    let node = world.join(false, Machine::new(1));
    let token = world.token(world.owner(node), &[node], false);
    let [running, waiting] = [0; 2].map(|_| world.search(&token, depth(20)));
    world.disconnect(node);
    assert_eq!(world.finish(running).unwrap_err(), SearchRefusal::NodeLost);
    assert_eq!(world.finish(waiting).unwrap_err(), SearchRefusal::NodeOffline);
}

#[test]
fn an_unhealthy_node_is_paused_and_then_tried_again() {
    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    let node = world.volunteer(Machine::new(3));
    world.machine(node).conduct = Conduct::Crasher;
    let player = world.player();
    let keys = [0; 3].map(|_| world.search(&player, depth(5)));
    keys.into_iter().for_each(|key| drop(world.finish(key).unwrap()));
    assert_eq!(world.status(node).pool, PoolState::Unhealthy);
    assert!(world.status(node).reason.contains("crashed"));
    let pause = world.until(|world| world.status(node).pool == PoolState::Serving);
    assert!(pause.abs_diff(SECOND * 30) <= SECOND, "{pause:?}");
    assert!(world.convictions.is_empty());
}

#[test]
fn only_a_checked_result_is_cached_for_everyone() {
    let mut world = World::new(1);
    let trusted = world.join(true, Machine::new(1));
    world.volunteer(Machine::new(1));
    let (asker, stranger) = (world.player(), world.player());
    let is_cached = |world: &mut World, request: &SearchRequest, caller: &Arc<Caller>| {
        let key = world.submit(SearchRequest {
            caller: caller.clone(),
            bounds: depth(5),
            ..request.clone()
        });
        world.step(|dispatcher, now| dispatcher.abort(now, key));
        world.ending(key).unwrap().unwrap().cached
    };

    let pooled = world.request(&asker, depth(8));
    let key = world.submit(pooled.clone());
    world.finish(key).unwrap();
    assert_eq!(
        [&asker, &stranger].map(|caller| is_cached(&mut world, &pooled, caller)),
        [true, false]
    );
    world.pass(SECOND);
    assert!(is_cached(&mut world, &pooled, &stranger));

    // Even on a trusted node, a private search stays private.
    let owner = world.token(world.owner(trusted), &[trusted], false);
    let private = world.request(&owner, depth(8));
    let key = world.submit(private.clone());
    world.finish(key).unwrap();
    assert_eq!(
        [&owner, &stranger].map(|caller| is_cached(&mut world, &private, caller)),
        [true, false]
    );
}

#[test]
fn a_class_that_reviews_one_position_on_their_coachs_node_computes_it_once() {
    let mut world = World::new(1);
    let node = world.join(false, Machine::new(4));
    let students = [0; 30].map(|_| world.token(world.owner(node), &[node], false));
    let position =
        SearchRequest { priority: Priority::Review, ..world.request(&students[0], depth(8)) };
    let keys = students.map(|caller| world.submit(SearchRequest { caller, ..position.clone() }));
    assert!(keys.iter().all(|&key| world.finish(key).unwrap().last.unwrap().depth() == 8));
    assert_eq!(world.jobs_sent(node), 1);

    let other = world.join(false, Machine::new(1));
    let caller = world.token(world.owner(other), &[other], false);
    let key = world.submit(SearchRequest { caller, ..position });
    assert!(!world.finish(key).unwrap().cached);
}
