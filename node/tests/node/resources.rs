//! A node keeps within its owner's limits, and leaves nothing running.

use std::{
    collections::BTreeSet,
    fs,
    path::Path,
    process::{Child, Command},
    thread,
};

use jiff::Timestamp;
use outpost_protocol::{
    client::EndReason,
    link::{Failure, NodeMessage},
};
use serde_json::json;

use crate::support::{
    ChildProcess, NodeSetup, StandIn, TOKEN, eventually, exact, signal, tuned, tuning, write_script,
};

#[test]
fn engines_run_at_the_lowest_priority_unless_told_otherwise() {
    for (setting, nice) in [("", 19), ("normal", ChildProcess(std::process::id()).nice())] {
        let setup = NodeSetup::new().env("NODE_PRIORITY", setting).env("NODE_POOL", "on");
        let setup = setup.engine(json!({"id": "outpost", "enabled": false}));
        let (node, mut hub) = setup.stand_in("stub", StandIn::endless()).link();
        hub.send(exact(1, "stub", json!({"pool": true})));
        hub.report_of(1);
        let engine =
            eventually("one engine", || <[ChildProcess; 1]>::try_from(node.engines()).ok())[0];
        assert_eq!(engine.nice(), nice);
        if setting.is_empty() && Path::new("/proc/self/autogroup").exists() {
            eventually("a low session", || {
                engine.read("autogroup").contains("nice 19").then_some(())
            });
        }
    }
}

#[test]
fn an_owners_search_has_normal_priority_and_never_a_process_of_the_pools() {
    let setup = NodeSetup::new().env("NODE_PRIORITY", "").env("NODE_POOL", "on");
    let (node, mut hub) = setup.stand_in("stub", StandIn::endless()).link();
    hub.run(exact(1, "stub", json!({"pool": true, "movetime": 1}))).done();
    hub.run(tuned(2, "stub", json!({"movetime": 1}))).done();
    let expected = BTreeSet::from([ChildProcess(std::process::id()).nice(), 19]);
    let priorities = || BTreeSet::from_iter(node.engines().iter().map(|engine| engine.nice()));
    eventually("a process at each priority", || (priorities() == expected).then_some(()));
}

/// Keeps a core busy for at most a minute, or until it is dropped.
struct BusyProgram(Child);

impl Drop for BusyProgram {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn a_starved_node_hands_pool_work_back_serves_its_owner_and_returns_when_it_is_free() {
    let setup = NodeSetup::new().env("NODE_PRIORITY", "").env("NODE_POOL", "on");
    let (_node, mut hub) = setup.link();
    let spin = "while [ $SECONDS -lt 60 ]; do :; done";
    let start = |_| BusyProgram(Command::new("bash").args(["-c", spin]).spawn().unwrap());
    let busy = Vec::from_iter((0..2 * thread::available_parallelism().unwrap().get()).map(start));

    let starved = hub.run(exact(1, "outpost", json!({"pool": true})));
    assert_eq!((starved.failed().cause, starved.offers[0].pool_slots), (Failure::HandedBack, 0));
    assert!(starved.failed().detail.contains("other programs keep this machine busy"));
    assert!(!hub.run(tuned(2, "outpost", json!({"movetime": 200}))).depths().is_empty());
    drop(busy);
    assert!(matches!(hub.next(), NodeMessage::Offer(offer) if offer.pool_slots == 2));
}

#[test]
fn an_engines_memory_is_measured_and_decides_the_slots() {
    // A wrapper whose child holds 200 MB.
    let setup = |memory_mb: u32| {
        let setup = NodeSetup::new().env("NODE_MEMORY_MB", memory_mb);
        let script = "#!/bin/sh\npython3 -c 'import os, subprocess; held = b\"x\" * (200 << 20); \
            subprocess.run([\"sh\", \"large\"])'\n";
        write_script(&setup.path().join("wrapper"), script);
        setup.stand_in("large", StandIn::endless().configured(json!({"binary": "wrapper"})))
    };
    let (node, hub) = setup(400).link();
    assert_eq!((hub.hello.offer.slots, hub.hello.offer.engines.len()), (1, 2));
    assert!(node.log().contains("1 searches fit at once, not 2"));
    let (node, hub) = setup(200).link();
    assert_eq!(hub.hello.offer.engines.len(), 1);
    assert!(node.log().contains("MB for one search, and NODE_MEMORY_MB is 200"));
}

#[test]
fn lc0_is_told_its_memory_and_no_node_limit_beyond_31_bits() {
    let options = "option name RamLimitMb type spin default 0 min 0 max 100000000
option name NNCacheSize type spin default 2000000 min 0 max 999999999";
    let setup = NodeSetup::new().env("NODE_MEMORY_MB", 500);
    let (node, mut hub) = setup.stand_in("lc0", StandIn::endless().declaring(options)).link();
    for (id, nodes) in [(1, i32::MAX as u64), (2, 1 << 31)] {
        hub.run(tuned(id, "lc0", json!({"nodes": nodes, "movetime": 1}))).done();
    }
    let heard = node.heard_by("lc0").join("\n");
    for told in ["RamLimitMb value 228", "NNCacheSize value 228000", "nodes 2147483647"] {
        assert!(heard.contains(told), "{heard}");
    }
    assert!(!heard.contains("2147483648"), "{heard}");
}

#[test]
fn the_pool_gets_its_cpu_seconds_and_no_more() {
    let setup = NodeSetup::new().env("NODE_POOL", "on").env("NODE_POOL_CPU_SECONDS", 1);
    let (node, mut hub) = setup.stand_in("stub", StandIn::endless()).link();
    let job = |id| exact(id, "stub", json!({"pool": true, "movetime": 100}));
    let outcomes: Vec<_> = (1..=20).map(|id| hub.run(job(id))).collect();
    let served = outcomes.iter().take_while(|outcome| outcome.end.is_ok()).count();
    assert!((1..=10).contains(&served), "{served} searches");
    assert!(outcomes[served..].iter().all(|outcome| outcome.failed().cause == Failure::HandedBack));

    let offer = &outcomes[served].offers[0];
    assert_eq!((offer.slots, offer.pool_slots), (2, 0));
    assert!(offer.pool_pause.as_ref().unwrap().contains("is spent"));
    hub.run(tuned(21, "stub", json!({"movetime": 1}))).done();
    assert!(node.log().contains("budget of 1 CPU seconds an hour is spent"));
}

#[test]
fn a_node_that_serves_only_the_pool_holds_unmarked_jobs_to_its_limits() {
    let setup = NodeSetup::new().env("NODE_POOL_ONLY", "on").env("NODE_POOL_CPU_SECONDS", 1);
    let (_node, mut hub) =
        setup.env("NODE_POOL_SLOTS", 1).stand_in("stub", StandIn::endless()).link();
    let offer = &hub.hello.offer;
    assert_eq!((offer.slots, offer.pool_slots, offer.limits.max_threads), (1, 1, 1));

    let endless = hub.run(tuned(1, "stub", json!({})));
    assert_eq!(endless.failed().cause, Failure::HandedBack);
    assert_eq!((endless.offers[0].slots, endless.offers[0].pool_slots), (0, 0));
    let later = hub.run(exact(2, "stub", json!({"movetime": 1})));
    assert!(later.failed().detail.contains("is spent"));
}

#[test]
fn outside_its_hours_the_pool_gets_nothing() {
    let hour = Timestamp::now().as_second() / 3600;
    let hours = |from: i64, to: i64| format!("{}-{}", (hour + from) % 24, (hour + to) % 24);
    for (hours, slots) in [(hours(2, 3), 0), (hours(-1, 2), 1)] {
        let setup =
            NodeSetup::new().env("NODE_POOL", "on").env("NODE_POOL_SLOTS", 1).env("TZ", "UTC0");
        let (_node, mut hub) = setup.env("NODE_POOL_HOURS", hours).link();
        assert_eq!(hub.hello.offer.pool_slots, slots);
        assert_eq!(hub.hello.offer.pool_pause.is_some(), slots == 0);
        let outcome = hub.run(exact(1, "outpost", json!({"pool": true, "depth": 1})));
        assert_eq!(outcome.end.is_ok(), slots == 1);
    }
}

#[test]
fn as_many_jobs_as_are_offered_may_wait_and_they_start_in_order() {
    let setup = NodeSetup::new().env("NODE_CPUS", 1).env("NODE_IDLE_WORK", "off");
    let (_node, mut hub) = setup.stand_in("stub", StandIn::endless()).link();
    let offer = &hub.hello.offer;
    assert_eq!((offer.ahead, offer.refuses_idle), (64, true));
    hub.send(exact(1, "stub", json!({})));
    (2..=65).for_each(|id| hub.send(exact(id, "outpost", json!({"depth": 1}))));
    hub.control("cancel", 3);
    hub.control("cancel", 1);
    for id in (2..=65).filter(|&id| id != 3) {
        assert_eq!(hub.outcome_of(id).depths(), [1]);
    }
}

#[test]
fn two_engines_share_one_budget_of_cores() {
    let setup =
        NodeSetup::new().stand_in("a", StandIn::endless()).stand_in("b", StandIn::endless());
    let (node, mut hub) = setup.link();
    hub.send(tuned(1, "a", json!({"tuning": tuning(1, 2, 16)})));
    hub.send(tuned(2, "b", json!({"tuning": tuning(2, 2, 16)})));
    hub.report_of(1);
    // Once this is refused, the node has dealt with both.
    hub.run(tuned(3, "none", json!({}))).failed();
    assert_eq!(node.heard_by("b"), [""; 0]);
    hub.control("stop", 1);
    hub.outcome_of(1).done();
    hub.report_of(2);
    assert!(node.heard_by("b").contains(&"setoption name Threads value 2".to_owned()));
}

#[test]
fn hash_tables_and_idle_engines_give_way_to_the_memory_budget() {
    let setup =
        NodeSetup::new().stand_in("a", StandIn::endless()).stand_in("b", StandIn::endless());
    let (node, mut hub) = setup.env("NODE_MEMORY_MB", 500).link();
    let greedy = |id, engine| tuned(id, engine, json!({"tuning": tuning(id, 1, 4096)}));
    hub.send(greedy(1, "a"));
    hub.report_of(1);
    assert!(node.heard_by("a").contains(&"setoption name Hash value 228".to_owned()));
    hub.send(greedy(2, "b"));
    hub.report_of(2);
    assert!(!node.heard_by("b").iter().any(|command| command.contains("Hash")));
    for id in [1, 2] {
        hub.control("stop", id);
        hub.outcome_of(id).done();
    }
    hub.send(greedy(3, "b"));
    hub.report_of(3);
    eventually("the idle engine to go", || (node.engines().len() == 1).then_some(()));
}

#[test]
fn an_idle_engine_exits_and_a_searching_one_stays() {
    let setup = NodeSetup::new().env("ENGINE_IDLE_MS", 100).stand_in("stub", StandIn::endless());
    let (node, mut hub) = setup.link();
    for id in 1..=2 {
        let outcome = hub.run(exact(id, "stub", json!({"movetime": 600})));
        assert_eq!(outcome.reason(), EndReason::Completed);
        eventually("the idle engine to exit", || node.engines().is_empty().then_some(()));
    }
}

#[test]
fn a_session_returns_to_its_process_and_a_fresh_job_gets_a_new_one() {
    let go = "echo info depth 1 score cp $$ pv e2e4; echo info depth 2";
    let stub = StandIn::runs(&go.replace("$$", "$(($$ % 99991))")).on_stop("echo bestmove e2e4");
    let (_node, mut hub) = NodeSetup::new().stand_in("stub", stub).link();
    let session = |id, affinity| tuned(id, "stub", json!({"tuning": tuning(affinity, 1, 16)}));
    let mut homes = Vec::new();
    for id in [1, 2] {
        hub.send(session(id, id));
        homes.push(hub.report_of(id).lines[0].score);
    }
    for id in [1, 2] {
        hub.control("stop", id);
        hub.outcome_of(id).done();
    }
    for affinity in [2, 2, 1] {
        hub.send(session(3, affinity));
        assert_eq!(hub.report_of(3).lines[0].score, homes[affinity as usize - 1]);
        hub.control("stop", 3);
        hub.outcome_of(3).done();
    }
    hub.send(exact(4, "stub", json!({"fresh": true})));
    assert!(!homes.contains(&hub.report_of(4).lines[0].score));
}

#[test]
fn engines_neither_pile_up_nor_outlive_the_node() {
    let stuck = StandIn::runs("echo info depth 1 score cp 1 pv e2e4; exec sleep 100");
    let (node, mut hub) = NodeSetup::new().stand_in("stuck", stuck).link();
    for id in 1..=10 {
        hub.send(exact(id, "outpost", json!({})));
        hub.report_of(id);
        hub.control("cancel", id);
        assert!(node.engines().iter().filter(|engine| engine.is_running()).count() <= 2);
    }
    hub.send(tuned(11, "stuck", json!({})));
    hub.report_of(11);
    eventually("no zombies", || node.engines().iter().all(|e| e.is_running()).then_some(()));
    let engines = node.engines();
    signal(node.id(), "KILL");
    eventually("every engine to die", || engines.iter().all(|e| !e.is_running()).then_some(()));
}

#[test]
fn what_a_wrapper_script_starts_does_not_outlive_the_node() {
    let wrapper =
        StandIn::runs("sleep 100 & echo $! > inner; echo info depth 1 score cp 1 pv e2e4");
    let setup =
        NodeSetup::new().stand_in("wrapper", wrapper.configured(json!({"binary": "wrapper"})));
    let (node, mut hub) = setup.link();
    hub.send(tuned(1, "wrapper", json!({})));
    hub.report_of(1);
    let inner = fs::read_to_string(node.setup.path().join("inner")).unwrap();
    let inner = ChildProcess(inner.trim().parse().unwrap());
    assert!(inner.is_running());
    signal(node.id(), "KILL");
    eventually("the script's child to die", || (!inner.is_running()).then_some(()));
}

#[test]
fn sigterm_hands_searches_back_although_the_engine_hangs() {
    let stuck = StandIn::runs("trap '' TERM; echo info depth 1 score cp 1 pv e2e4; exec sleep 100");
    let (mut node, mut hub) = NodeSetup::new().stand_in("stuck", stuck).link();
    hub.send(tuned(1, "stuck", json!({})));
    hub.report_of(1);
    let engines = node.engines();
    signal(node.id(), "TERM");
    let outcome = hub.outcome_of(1);
    assert_eq!((outcome.offers[0].slots, outcome.failed().cause), (0, Failure::HandedBack));
    assert!(node.exit_status().success());
    eventually("the engine to die", || engines.iter().all(|e| !e.is_running()).then_some(()));
}

#[test]
fn neither_engines_nor_the_log_see_the_token_and_no_position_is_logged() {
    let nosy = StandIn::runs("env > seen; echo \"error $position\"");
    let (node, mut hub) = NodeSetup::new().env("LOG_LEVEL", "trace").stand_in("nosy", nosy).link();
    for fen in ["7k/8/8/8/8/8/8/K5R1 b - - 0 1", "7k/8/8/8/8/8/8/6R1 b - - 0 1"] {
        hub.run(exact(1, "nosy", json!({"game": {"fen": fen}}))).failed();
    }
    let seen = fs::read_to_string(node.setup.path().join("seen")).unwrap();
    assert!(seen.contains("PATH=") && !seen.contains("NODE_") && !seen.contains("HUB_"), "{seen}");
    assert!(!node.log().contains(&TOKEN[13..]) && !node.log().contains("7k/8"));
}
