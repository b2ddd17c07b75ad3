//! Maia without Lc0, and the rules that all its levels share.

use std::{fs, os::unix::fs::symlink};

use outpost_protocol::{MoveProbability, client::Style};
use serde_json::json;

use crate::support::{NodeLink, NodeSetup, START, eventually, exact, maia_data, tuned, tuning};

/// Levels 1100 and 1500 are the real nets; any other is 1500 under another name.
pub fn with_nets(levels: &[u32]) -> Option<NodeSetup> {
    let (data, setup) = (maia_data()?, NodeSetup::new());
    let folder = setup.path().join("nets");
    fs::create_dir(&folder).unwrap();
    for &level in levels {
        let real =
            data.join(format!("weights/maia-{}.pb.gz", if level == 1100 { 1100 } else { 1500 }));
        symlink(real, folder.join(format!("maia-{level}.pb.gz"))).unwrap();
    }
    Some(setup.env("MAIA_DIR", folder.display()))
}

fn policy_after(hub: &mut NodeLink, engine: &str, moves: &[&str]) -> Vec<MoveProbability> {
    let mut outcome = hub.run(exact(1, engine, json!({"game": {"fen": START, "moves": moves}})));
    outcome.blocks.remove(0).remove(0).policy.unwrap()
}

#[test]
fn maia_gives_the_same_answer_again() {
    let Some(setup) = with_nets(&[1100, 1500]) else { return };
    let (node, mut hub) = setup.link();
    let offer = hub.engine("maia-1500");
    assert_eq!((offer.style, offer.rating, offer.max_nodes), (Style::Human, Some(1500), Some(1)));
    assert_eq!(offer.build, "Maia net 35ab6f20421d");
    assert!(offer.digest.is_some() && offer.digest != hub.engine("maia-1100").digest);
    assert_eq!(node.log().matches("WARN").count(), 1);
    assert!(node.log().contains("no net for 1200, 1300, 1400, 1600, 1700, 1800, 1900"));

    let first = policy_after(&mut hub, "maia-1500", &[]);
    assert_eq!((first.len(), first[0].uci.to_string().as_str()), (20, "e2e4"));
    assert!((first[0].p - 0.5022).abs() < 0.002);
    assert_ne!(policy_after(&mut hub, "maia-1500", &["g1f3", "g8f6", "f3g1", "f6g8"]), first);
    assert_ne!(policy_after(&mut hub, "maia-1100", &[]), first);
    assert_eq!(policy_after(&mut hub, "maia-1500", &[]), first);
}

#[test]
fn a_seed_draws_from_the_policy() {
    let Some(setup) = with_nets(&[1500]) else { return };
    let (_node, mut hub) = setup.link();
    let mut play = |seed: u32| {
        let mut tuning = tuning(1, 1, 16);
        tuning["strength"] = json!({"elo": 1500, "seed": seed});
        let outcome = hub.run(tuned(1, "maia-1500", json!({"tuning": tuning})));
        outcome.done().best.unwrap().uci.to_string()
    };
    let moves: Vec<_> = (0..100).map(&mut play).collect();
    let count = |wanted: &str| moves.iter().filter(|&uci| uci == wanted).count();
    assert!((35..=65).contains(&count("e2e4")) && (12..=35).contains(&count("d2d4")), "{moves:?}");
    assert_eq!((0..10).map(play).collect::<Vec<_>>(), moves[..10]);
}

#[test]
fn all_levels_share_one_cap_and_the_least_recently_used_gives_way() {
    let Some(setup) = with_nets(&[1100, 1200, 1500]) else { return };
    let (node, mut hub) = setup.env("MAIA_MAX_PROCESSES", 2).link();
    for engine in ["maia-1100", "maia-1200", "maia-1100", "maia-1500"] {
        policy_after(&mut hub, engine, &[]);
    }
    let engines = eventually("two engines", || Some(node.engines()).filter(|all| all.len() == 2));
    let commands: String = engines.iter().map(|engine| engine.read("cmdline")).collect();
    assert!(commands.contains("maia-1100") && commands.contains("maia-1500"), "{commands}");
}

#[test]
fn a_broken_net_costs_only_its_level() {
    let Some(setup) = with_nets(&[1500]) else { return };
    fs::write(setup.path().join("nets/maia-1900.pb.gz"), "<html>").unwrap();
    let (node, hub) = setup.link();
    assert_eq!(hub.hello.offer.engines.len(), 2);
    assert_eq!(node.log().matches("WARN").count(), 1);
    assert!(
        node.log().contains("level 1900 is left out") && node.log().contains("not a gzip file")
    );
}

#[test]
fn maia_is_silent_unless_it_is_wanted() {
    assert!(!NodeSetup::new().link().0.log().contains("Maia"));
    assert!(NodeSetup::new().env("MAIA", "on").link().0.log().contains("outpost-node fetch-maia"));
    let Some(setup) = with_nets(&[1500]) else { return };
    assert_eq!(setup.env("MAIA", "off").link().1.hello.offer.engines.len(), 1);
}
