//! Who joins the pool, and who is put out of it.

use outpost_hub_core::{DAY, SearchRefusal};
use outpost_protocol::link::{BuildVerdict, PoolState, Standing};

use crate::{
    watch::SECOND,
    world::{Conduct, Machine, World, depth},
};

fn behaving(conduct: Conduct, honest_results: Option<u64>) -> Machine {
    let mut machine = Machine::new(1);
    (machine.conduct, machine.honest_results) = (conduct, honest_results);
    machine
}

fn hub_with_a_trusted_node() -> World {
    let mut world = World::new(1);
    world.join(true, Machine::new(1));
    world
}

#[test]
fn an_engine_that_is_no_twin_gets_a_reason_and_no_strike() {
    let mut world = hub_with_a_trusted_node();
    let (mut newer, mut slow) = (Machine::new(1), Machine::new(1));
    newer.offer.engines[0].build = "Fish 2".to_owned();
    slow.nps = 5000;
    let cases = [
        (newer, BuildVerdict::OtherVersion, "Fish 1"),
        (behaving(Conduct::Liar, None), BuildVerdict::Differs, "unlike the trusted engine"),
        (slow, BuildVerdict::Slow, "nodes a second"),
    ];
    for (machine, verdict, reason) in cases {
        let node = world.volunteer(machine);
        let (sent, player) = (world.jobs_sent(node), world.player());
        world.work(&player, 5);
        let status = world.status(node);
        assert_eq!((status.engines[0].verdict, status.standing), (verdict, Standing::Probation));
        assert!(status.engines[0].reason.contains(reason), "{status:?}");
        assert_eq!(world.jobs_sent(node), sent);
    }
}

#[test]
fn challenges_are_remembered_until_an_engines_file_changes() {
    let mut world = hub_with_a_trusted_node();
    let trusted = *world.machines.keys().next().unwrap();
    let node = world.volunteer(Machine::new(1));
    let challenges_after = |world: &mut World, change: &dyn Fn(&mut World)| {
        let before = world.jobs_sent(node);
        change(world);
        world.pass(SECOND * 30);
        assert_eq!(world.status(node).pool, PoolState::Serving);
        world.jobs_sent(node) - before
    };
    assert_eq!(challenges_after(&mut world, &|world| world.connect(node)), 0);
    assert_eq!(challenges_after(&mut world, &World::restart_hub), 0);
    for changed in [node, trusted] {
        let upgrade = |world: &mut World| {
            world.machine(changed).offer.engines[0].fingerprint = "b".to_owned();
            world.connect(changed);
        };
        assert_eq!(challenges_after(&mut world, &upgrade), 3);
    }
}

#[test]
fn a_trusted_engine_that_does_not_repeat_leaves_the_pool_and_blames_nobody() {
    for from_the_start in [true, false] {
        let mut world = World::new(1);
        let conduct = if from_the_start { Conduct::Unrepeatable } else { Conduct::Honest };
        let trusted = world.join(true, behaving(conduct, None));
        let node = world.volunteer(Machine::new(1));
        let player = world.player();
        if !from_the_start {
            world.machine(trusted).conduct = Conduct::Unrepeatable;
            world.work(&player, 1);
        }
        world.pass(SECOND * 5);
        for id in [trusted, node] {
            assert_eq!(world.status(id).engines[0].verdict, BuildVerdict::Unrepeatable);
        }
        let key = world.search(&player, depth(3));
        assert_eq!(world.finish(key).unwrap_err(), SearchRefusal::PoolEmpty);
        assert!(world.convictions.is_empty());
    }
}

#[test]
fn a_conviction_takes_two_trusted_runs_and_lasts_a_day() {
    for conduct in [Conduct::Lazy, Conduct::Quitter, Conduct::Liar] {
        let mut world = hub_with_a_trusted_node();
        let trusted = *world.machines.keys().next().unwrap();
        let node = world.volunteer(behaving(conduct, Some(0)));
        let (before, player) = (world.jobs_sent(trusted), world.player());
        world.work(&player, 1);
        world.until(|world| world.status(node).standing == Standing::Suspended);
        let replays = &world.machines[&trusted].log.as_ref().unwrap()[before..];
        assert_eq!(replays.iter().map(|job| job.fresh).collect::<Vec<_>>(), [false, true]);

        world.restart_hub();
        assert_eq!(world.status(node).pool, PoolState::Suspended);
        let owner = world.token(world.owner(node), &[node], false);
        world.work(&owner, 1);
        assert_eq!(world.hubs[0].standing(node, world.now + DAY), Some(Standing::Probation));
    }
}

#[test]
fn an_operators_third_conviction_bans_their_new_nodes_too() {
    let mut world = hub_with_a_trusted_node();
    let (cheat, player) = (world.operator(), world.player());
    let mut standings = Vec::new();
    for _ in 0..4 {
        let mut machine = behaving(Conduct::Liar, Some(0));
        machine.nps *= 2;
        let node = world.register(cheat, false, machine);
        world.connect(node);
        world.pass(SECOND * 10);
        world.work(&player, 4);
        world.pass(SECOND * 2);
        standings.push(world.status(node).standing);
    }
    assert_eq!(
        standings,
        [Standing::Suspended, Standing::Suspended, Standing::Banned, Standing::Banned]
    );
    assert_eq!(world.convictions.len(), 3);
}

#[test]
fn a_node_with_four_unfinished_checks_waits_and_is_told_why() {
    let mut world = hub_with_a_trusted_node();
    let trusted = *world.machines.keys().next().unwrap();
    let node = world.volunteer(Machine::new(1));
    let (owner, player) = (world.token(world.owner(trusted), &[trusted], false), world.player());
    let blocker = world.search(&owner, depth(40));
    world.work(&player, 4);
    let fifth = world.search(&player, depth(6));
    world.pass(SECOND * 10);
    assert_eq!(
        (world.status(node).pool, world.depths(fifth).len()),
        (PoolState::AwaitingReplays, 0)
    );

    world.step(|dispatcher, now| dispatcher.stop(now, blocker));
    world.finish(fifth).unwrap();
}

#[test]
fn a_replay_goes_to_a_peer_of_another_operator_when_no_trusted_twin_is_free() {
    let mut world = hub_with_a_trusted_node();
    let trusted = *world.machines.keys().next().unwrap();
    let (peer, player) = (world.volunteer(Machine::new(1)), world.player());
    world.work(&player, 12);
    world.pass(SECOND * 2);
    assert_eq!(world.status(peer).standing, Standing::Good);

    for (same_operator, replays) in [(false, 1), (true, 0)] {
        let mut machine = Machine::new(1);
        machine.nps *= 4;
        let owner = if same_operator { world.owner(peer) } else { world.operator() };
        let newcomer = world.register(owner, false, machine);
        world.connect(newcomer);
        world.pass(SECOND * 5);
        let private = world.token(world.owner(trusted), &[trusted], false);
        let blocker = world.search(&private, depth(40));
        let before = world.jobs_sent(peer);
        world.work(&player, 1);
        world.pass(SECOND);
        assert_eq!(world.jobs_sent(peer) - before, replays);
        world.step(|dispatcher, now| dispatcher.stop(now, blocker));
        world.disconnect(newcomer);
    }
}
