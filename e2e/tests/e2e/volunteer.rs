//! What a volunteer's node does, as a client of a real hub sees it.

use outpost_e2e::{Credential, TestHub, TestNodeSetup, TestProcess, random_games, test_data};
use serde_json::{Value, json};

/// A private node of `ann`, with her token for it.
fn private_node(hub: &TestHub) -> (TestNodeSetup, Credential) {
    let node = hub.add_node("ann", &[]);
    (hub.node(&node), hub.add_token("ann", &["--node", &node.id]))
}

#[tokio::test]
async fn a_client_gets_maias_policy() {
    let Some(nets) = test_data("maia/weights") else { return };
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.set("MAIA_DIR", nets.to_str().unwrap()).start().await;
    let mut wire = hub.wire(Some(&player)).await;
    let engines = wire.welcome["engines"].as_array().unwrap();
    let maia = engines.iter().find(|engine| engine["id"] == "maia-1500").unwrap();
    assert_eq!((&maia["style"], &maia["maxNodes"]), (&json!("human"), &json!(1)));
    assert_eq!(engines[0]["id"], "outpost");

    let query = json!({ "engine": "maia-1500", "movetime": 5000, "policyMoves": ["b1a3", "a1a8"] });
    let answer = wire.analyse(query).await;
    let policy = answer.lines.last().unwrap()["policy"].as_array().unwrap();
    let moves: Vec<&Value> = policy.iter().map(|entry| &entry["uci"]).collect();
    assert_eq!(moves, ["e2e4", "d2d4", "c2c4", "g1f3", "e2e3", "b1a3"]);
    assert!((policy[0]["p"].as_f64().unwrap() - 0.5022).abs() < 0.002);
    assert_eq!(answer.best(), "e2e4");
}

#[tokio::test]
async fn a_volunteers_maia_is_checked_against_maia() {
    let Some(nets) = test_data("maia/weights") else { return };
    let nets = nets.to_str().unwrap();
    let hub = TestHub::start(&[("MAIA_DIR", nets)]).await;
    let volunteer = hub.add_node("ann", &["--pool"]);
    let _node = hub.node(&volunteer).set("MAIA_DIR", nets).pool().start().await;
    hub.wait_for_metric("outpost_pool_nodes", 2).await;

    // Several at once, so that the built-in node cannot take them all.
    let client = hub.client(None).await;
    for games in Vec::from_iter(random_games(25).take(2000)).chunks(8) {
        let searches = games.iter().map(|game| {
            let query =
                outpost_client::Query::of(game.clone()).engine("maia-1100".parse().unwrap());
            client.search(query.build()).finish()
        });
        futures_util::future::try_join_all(searches).await.unwrap();
        if hub.metric(r#"outpost_audits_total{verdict="passed"}"#).await >= 10.0 {
            return assert_eq!(
                hub.metric(r#"outpost_audits_total{verdict="convicted"}"#).await,
                0.0
            );
        }
    }
    panic!("the volunteer's answers were not audited");
}

async fn trusted_pool_node(
    hub: &TestHub,
    operator: &str,
    settings: &[(&str, &str)],
) -> TestProcess {
    let node = hub.node(&hub.add_node(operator, &["--pool", "--trusted"])).pool();
    settings.iter().fold(node, |node, (name, value)| node.set(name, value)).start().await
}

#[tokio::test]
async fn a_search_moves_on_when_a_nodes_pool_time_is_spent() {
    let hub = TestHub::bare(&[]).await;
    let thrifty = trusted_pool_node(&hub, "ann", &[("NODE_POOL_CPU_SECONDS", "1")]).await;
    let _other = trusted_pool_node(&hub, "bob", &[]).await;
    hub.wait_for_metric("outpost_pool_nodes", 2).await;

    // One search for each node's only slot, longer than the budget.
    let mut wires = [hub.wire(None).await, hub.wire(None).await];
    for (wire, multipv) in wires.iter_mut().zip(1..) {
        wire.start(json!({ "movetime": 1600, "multipv": multipv })).await;
    }
    thrifty.wait_for("budget of 1 CPU seconds an hour is spent").await;
    for wire in &mut wires {
        assert_eq!(wire.finish().await.end["type"], "bestmove");
    }
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
}

#[tokio::test]
async fn a_node_that_is_told_to_stop_passes_its_search_on() {
    let hub = TestHub::bare(&[]).await;
    let nodes = [hub.add_node("ann", &[]), hub.add_node("ann", &[])];
    let player = hub.add_token("ann", &["--node", &nodes[0].id, "--node", &nodes[1].id]);
    let mut leaving = hub.node(&nodes[0]).start().await;
    let mut wire = hub.wire(Some(&player)).await;
    wire.start(json!({})).await;
    wire.receive_a("info").await;
    let _staying = hub.node(&nodes[1]).start().await;

    leaving.signal("TERM");
    assert!(leaving.exited().await.success());
    hub.wait_for_metric("outpost_nodes", 1).await;
    hub.wait_for_metric("outpost_slots_busy", 1).await;
    wire.stop().await;
    let answer = wire.finish().await;
    assert!(answer.depths().is_sorted() && answer.end["reason"] == "stopped", "{answer:?}");
}

#[tokio::test]
async fn check_leaves_a_running_node_be() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let running = node.start().await;
    let checked = node.command().arg("check").output().unwrap();
    assert!(checked.status.success(), "{checked:?}");
    hub.wire(Some(&player)).await.analyse(json!({ "depth": 1 })).await.best();
    assert!(!running.output().contains("lost the hub"));
}
