//! What a volunteer gains by each way of cheating: nothing that lasts.

use std::sync::Arc;

use outpost_hub_core::{Bounds, Caller, Directory, NodeId, SearchOutcome, SearchRequest};
use outpost_protocol::{
    Game, Score,
    client::{Style, Verification},
    link::{BuildVerdict, PoolState, Standing},
};

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth, engine},
};

const NODE_LIMIT: Bounds = Bounds { depth: None, nodes: Some(300_000), movetime: None };

/// A trusted node, a faster volunteer, and a player.
fn pool(conduct: Conduct) -> (World, [NodeId; 2], Arc<Caller>) {
    let mut world = World::new(1);
    let trusted = world.join(true, Machine::new(1).with_maia());
    let volunteer = world.volunteer(Machine::new(1).with_maia());
    world.pass(SECOND * 5);
    world.machine(volunteer).conduct = conduct;
    let player = world.player();
    (world, [trusted, volunteer], player)
}

impl World {
    /// Fills a node's only slot with its owner's search, so that it replays nothing.
    fn occupy(&mut self, node: NodeId) {
        let owner = self.token(self.owner(node), &[node], false);
        self.search(&owner, depth(12));
    }
}

fn is_true(request: &SearchRequest, outcome: &SearchOutcome) -> bool {
    let last = outcome.last.as_ref().unwrap();
    last.head().score == Score::Cp(engine::true_score(&request.game, last.depth()))
}

fn verification(outcome: &SearchOutcome) -> Verification {
    outcome.provenance.as_ref().unwrap().verification
}

#[test]
fn an_engine_offered_in_another_style_than_its_twins_gets_no_work() {
    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    let mut machine = Machine::new(1);
    machine.offer.engines[0].style = Style::Human;
    let (node, player) = (world.volunteer(machine), world.player());
    world.work(&player, 3);
    assert_eq!(
        (world.status(node).engines[0].verdict, world.jobs_sent(node)),
        (BuildVerdict::Differs, 0)
    );
}

#[test]
fn a_search_cut_short_of_its_nodes_convicts_and_is_nobodys_answer() {
    let (mut world, [_, cheat], player) = pool(Conduct::ShortOfNodes);
    let request = world.request(&player, NODE_LIMIT);
    assert_eq!(world.ask(&request).last.unwrap().depth(), 5);
    world.pass(SECOND * 2);
    assert_eq!(world.status(cheat).standing, Standing::Suspended);
    let again = world.ask(&request);
    assert_eq!((again.cached, again.last.unwrap().depth()), (false, 8));
}

#[test]
fn a_replayed_result_answers_only_the_nodes_that_the_replay_saw() {
    let (mut world, _, player) = pool(Conduct::Honest);
    let request = world.request(&player, NODE_LIMIT);
    world.ask(&request);
    world.pass(SECOND);
    let cached = [engine::nodes(8), 300_000].map(|nodes| {
        let bounds = Bounds { nodes: Some(nodes), ..NODE_LIMIT };
        let request = SearchRequest { caller: world.player(), bounds, ..request.clone() };
        world.ask(&request).cached
    });
    assert_eq!(cached, [true, false]);
}

#[test]
fn maias_nodes_are_not_believed_and_its_score_is_checked() {
    for (conduct, convictions) in [(Conduct::MaiaInflater, 0), (Conduct::MaiaForger, 1)] {
        let (mut world, [trusted, cheat], player) = pool(conduct);
        world.occupy(trusted);
        let request =
            SearchRequest { engine: engine::maia(), ..world.request(&player, Bounds::default()) };
        let outcome = world.ask(&request);
        assert_eq!(outcome.provenance.unwrap().producer.node, cheat);
        assert_eq!(outcome.last.unwrap().nodes(), 1);
        world.pass(SECOND * 10);
        assert_eq!(world.convictions.len(), convictions);
        assert!(is_true(&request, &world.ask(&request)));
    }
}

#[test]
fn a_false_depth_from_a_node_that_drops_out_is_not_the_result() {
    let (mut world, [trusted, _], player) = pool(Conduct::DropOut);
    let request = world.request(&player, NODE_LIMIT);
    let key = world.submit(request.clone());
    let outcome = world.finish(key).unwrap();
    assert_eq!((world.depths(key)[0], world.depths(key).pop()), (60, Some(8)));
    assert!(is_true(&request, &outcome));
    assert_eq!(outcome.provenance.unwrap().producer.node, trusted);
}

#[test]
fn what_rests_on_a_node_that_is_no_longer_believed_leaves_cache_and_store() {
    let sanctions: [fn(&mut Directory, NodeId); 5] = [
        |it, id| it.nodes.get_mut(&id).unwrap().trusted = false,
        |it, id| it.nodes.get_mut(&id).unwrap().banned = true,
        |it, id| it.operators.get_mut(&it.nodes[&id].operator.unwrap()).unwrap().banned = true,
        |it, id| it.nodes.get_mut(&id).unwrap().revoked_at = Some(crate::world::START),
        |it, id| drop(it.nodes.remove(&id)),
    ];
    for sanction in sanctions {
        let mut world = World::new(1);
        let (first, player) = (world.join(true, Machine::new(1)), world.player());
        let request = world.request(&player, depth(8));
        world.ask(&request);
        world.join(true, Machine::new(1));
        world.pass(SECOND * 2);
        assert!(world.ask(&request).cached && world.stored.results.len() == 1);

        world.disconnect(first);
        world.administer(|directory| sanction(directory, first));
        world.pass(SECOND * 2);
        assert_eq!((&world.retracted[..], world.stored.results.len()), (&[first][..], 0));
        assert!(!world.ask(&request).cached);
    }
}

#[test]
fn a_stored_result_outlives_a_restart_at_any_move_number_but_not_a_missed_ban() {
    for banned in [false, true] {
        let mut world = World::new(1);
        let (first, player) = (world.join(true, Machine::new(1)), world.player());
        let request = world.request(&player, depth(8));
        world.ask(&request);
        world.join(true, Machine::new(1));
        world.pass(SECOND * 2);
        world.administer(|directory| directory.nodes.get_mut(&first).unwrap().banned = banned);
        world.restart_hub();
        let later = format!("{}7", request.game.fen());
        let game = Game::new(&later, &[], false).unwrap();
        let request = SearchRequest { game, caller: world.player(), ..request };
        assert_eq!(world.ask(&request).cached, !banned);
    }
}

#[test]
fn a_conviction_takes_back_credit_and_refunds_its_clients_even_after_a_restart() {
    let (mut world, [_, cheat], _) = pool(Conduct::Honest);
    let (owner, victim) = (world.owner(cheat), world.operator());
    let player = world.token(victim, &[], true);
    world.work(&player, 3);
    world.pass(SECOND * 2);
    world.restart_hub();
    let balance = |world: &World| {
        let [owner, victim] = [owner, victim].map(|id| world.hubs[0].allowance(id, world.now));
        (owner.earned_ms, victim.used_ms)
    };
    assert!(matches!(balance(&world), (1.., 1..)));

    world.machine(cheat).conduct = Conduct::Liar;
    world.work(&player, 1);
    world.pass(SECOND * 2);
    assert_eq!((world.convictions.len(), balance(&world)), (1, (0, 0)));
}

#[test]
fn neither_deleting_the_node_nor_a_restart_escapes_the_strike() {
    for (deletes, restarts) in [(true, false), (false, true), (true, true)] {
        let (mut world, [trusted, cheat], player) = pool(Conduct::Liar);
        let owner = world.owner(cheat);
        world.occupy(trusted);
        world.work(&player, 2);
        if deletes {
            world.disconnect(cheat);
            world.administer(|directory| drop(directory.nodes.remove(&cheat)));
        }
        world.pass(SECOND);
        if restarts {
            world.restart_hub();
        }
        assert!(world.convictions.is_empty());
        world.pass(SECOND * 10);
        assert_eq!(world.convictions.iter().map(|it| it.operator).collect::<Vec<_>>(), [owner]);
        assert!(world.stored.rows.opened_checks.is_empty());
    }
}

#[test]
fn only_real_work_for_other_people_ends_probation() {
    let (mut world, [_, node], stranger) = pool(Conduct::Honest);
    let own = world.token(world.owner(node), &[], true);
    let cases = [
        (&stranger, 1, Standing::Probation),
        (&own, 6, Standing::Probation),
        (&stranger, 6, Standing::Good),
    ];
    for (caller, to, standing) in cases {
        for _ in 0..12 {
            let request = world.request(caller, depth(to));
            assert_eq!(world.ask(&request).provenance.unwrap().producer.node, node);
            world.pass(SECOND / 2);
        }
        assert_eq!(world.hubs[0].standing(node, world.now), Some(standing));
    }
}

#[test]
fn nodes_that_stall_their_exams_keep_nobody_from_theirs() {
    let (mut world, ..) = pool(Conduct::Honest);
    for _ in 0..40 {
        let mut machine = Machine::new(1);
        (machine.conduct, machine.honest_results) = (Conduct::Staller, None);
        world.join(false, machine);
    }
    let newcomer = world.join(false, Machine::new(1));
    assert!(world.until(|world| world.status(newcomer).pool == PoolState::Serving) < SECOND * 2);
}

#[test]
fn a_verified_search_runs_twice_at_once_and_costs_twice() {
    let timed = Bounds { movetime: Some(300), ..Bounds::default() };
    for bounds in [depth(8), NODE_LIMIT, timed, Bounds::default()] {
        let (mut world, [trusted, peer], player) = pool(Conduct::Honest);
        world.work(&player, 12);
        let newcomer = world.volunteer(Machine::new(1));
        world.pass(SECOND * 2);
        world.occupy(trusted);
        // The newcomer cannot be a witness, so it must be the one that is free first.
        let blocker = world.token(world.owner(peer), &[peer], false);
        world.search(&blocker, Bounds { movetime: Some(1), ..Bounds::default() });
        let operator = world.operator();
        let asker = world.token(operator, &[], true);
        let request = SearchRequest { verify: true, ..world.request(&asker, bounds) };
        let key = world.submit(request.clone());
        world.pass(SECOND / 10);
        assert_eq!([newcomer, peer].map(|id| world.machines[&id].jobs().count()), [1, 1]);
        let started = world.now.before(SECOND / 10);
        if bounds.is_endless() {
            world.step(|dispatcher, now| dispatcher.stop(now, key));
        }
        let outcome = world.finish(key).unwrap();
        assert!(is_true(&request, &outcome) && verification(&outcome) == Verification::Agreed);
        let took = world.now.since(started).as_millis() as u64;
        let used = world.hubs[0].allowance(operator, world.now).used_ms;
        assert!(used > took * 3 / 2 && used <= took * 2 + 100, "{bounds:?}: {used} for {took}");
    }
}

#[test]
fn a_lie_never_ends_a_verified_search_at_any_hub() {
    for asked_hub in [0, 1] {
        let mut world = World::with_hubs(1, 2);
        world.join(true, Machine::new(1));
        let liar = world.volunteer(Machine::new(1));
        world.pass(SECOND * 2);
        world.machine(liar).conduct = Conduct::Liar;
        world.asked_hub = asked_hub;
        let player = world.player();
        let request = SearchRequest { verify: true, ..world.request(&player, depth(8)) };
        let outcome = world.ask(&request);
        assert!(is_true(&request, &outcome) && verification(&outcome) == Verification::Trusted);
        world.pass(SECOND);
        assert_eq!(world.status(liar).standing, Standing::Suspended);
    }
}
