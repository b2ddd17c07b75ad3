//! Asking again with `verify` after an unchecked answer.

use outpost_hub_core::{Bounds, NodeId, Priority, SearchRequest};
use outpost_protocol::{
    Score,
    client::Verification,
    link::{PoolState, Standing},
};

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth, engine},
};

const NODE_LIMIT: Bounds = Bounds { depth: None, nodes: Some(300_000), movetime: None };

/// A trusted node and two volunteers in good standing at `hub`, the first the fastest, and a job's
/// search that is asked at hub 0.
fn pool(hub: usize) -> (World, [NodeId; 3], SearchRequest) {
    let mut world = World::with_hubs(1, 2);
    let trusted = world.join(true, Machine::new(1).at(hub));
    let [first, second] = [3, 2].map(|speed| {
        let mut machine = Machine::new(1).at(hub);
        machine.nps *= speed;
        world.join_in_good_standing(machine)
    });
    world.pass(SECOND * 10);
    let coach = world.player();
    let request = SearchRequest { priority: Priority::Job, ..world.request(&coach, NODE_LIMIT) };
    (world, [trusted, first, second], request)
}

fn verified(request: &SearchRequest) -> SearchRequest {
    SearchRequest { verify: true, ..request.clone() }
}

#[test]
fn only_one_more_machine_searches_at_any_hub_and_its_answer_is_kept() {
    for (hub, is_trusted_free) in [(0, true), (0, false), (1, true), (1, false)] {
        let (mut world, nodes @ [trusted, first, _], request) = pool(hub);
        if !is_trusted_free {
            let owner = world.token(world.owner(trusted), &[trusted], false);
            world.search(&owner, depth(30));
        }
        let answer = world.ask(&request);
        assert_eq!(answer.provenance.unwrap().verification, Verification::Unchecked);
        let before = nodes.map(|node| world.jobs_sent(node));
        let confirmed = world.ask(&verified(&request));
        let sent = [0, 1, 2].map(|index| world.jobs_sent(nodes[index]) - before[index]);
        let (provenance, expected) = match is_trusted_free {
            true => (confirmed.provenance.unwrap(), ([1, 0, 0], Verification::Trusted)),
            false => (confirmed.provenance.unwrap(), ([0, 0, 1], Verification::Agreed)),
        };
        assert_eq!((sent, provenance.verification), expected);
        assert_eq!((provenance.producer.node, confirmed.last), (first, answer.last));
        assert!(!confirmed.cached && (120..=260).contains(&confirmed.cost_ms));

        let again = world.ask(&verified(&request));
        assert_eq!((again.cached, again.cost_ms), (true, 0));
    }
}

#[test]
fn a_stored_answer_gets_its_second_opinion_after_a_restart() {
    let (mut world, nodes, request) = pool(0);
    world.cut_line(0, 1);
    world.ask(&request);
    world.pass(SECOND * 2);
    world.restart_hub();
    world.pass(SECOND * 2);
    let sent = |world: &World| nodes.iter().map(|&node| world.jobs_sent(node)).sum::<usize>();
    let before = sent(&world);
    assert!(world.ask(&verified(&request)).provenance.unwrap().witness.is_some());
    assert_eq!(sent(&world), before + 1);
}

#[test]
fn a_disagreement_convicts_and_the_search_ends_with_the_truth() {
    for (hub, conduct) in [(0, Conduct::Liar), (1, Conduct::Liar), (0, Conduct::ShortOfNodes)] {
        let (mut world, [_, cheat, _], request) = pool(hub);
        world.machine(cheat).conduct = conduct;
        assert_eq!(world.ask(&request).provenance.unwrap().producer.node, cheat);
        let last = world.ask(&verified(&request)).last.unwrap();
        assert_eq!(last.head().score, Score::Cp(engine::true_score(&request.game, 8)));
        world.pass(SECOND * 2);
        assert_eq!(
            (world.status(cheat).standing, world.convictions.len()),
            (Standing::Suspended, 1)
        );
    }
}

#[test]
fn a_jobs_second_opinions_hold_no_node_back_and_give_way_and_end_with_their_search() {
    let (mut world, [trusted, first, second], request) = pool(0);
    let requests = [0; 8].map(|_| SearchRequest {
        priority: Priority::Job,
        ..world.request(&request.caller, depth(11))
    });
    for request in &requests {
        world.ask(request);
        world.pass(SECOND * 3);
    }
    let keys = requests.map(|request| world.submit(verified(&request)));
    assert_eq!(world.status(first).pool, PoolState::Serving);

    let player = world.player();
    for key in [0; 3].map(|_| world.search(&player, depth(4))) {
        assert!(world.first_line(key) < SECOND / 100);
    }
    keys.into_iter().for_each(|key| world.step(|dispatcher, now| dispatcher.abort(now, key)));
    world.pass(SECOND / 5);
    assert!([trusted, first, second].iter().all(|id| world.machines[id].jobs().count() == 0));
    assert_eq!(world.hubs[0].load().audit_backlog, 0);
}
