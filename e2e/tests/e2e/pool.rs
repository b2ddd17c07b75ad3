//! Sharing the pool: reasons, budgets and load.

use futures_util::future::join_all;
use outpost_client::Query;
use outpost_e2e::{FaultSwitch, TestHub, eventually, random_games, stand_in};
use serde_json::json;

/// A suspended node's reason is in `audits`.
#[tokio::test]
async fn an_idle_node_is_told_why() {
    let hub = TestHub::bare(&[]).await;
    let trusted = hub.add_node("hub", &["--pool", "--trusted"]);
    let _trusted =
        hub.node(&trusted).pool().only(stand_in("toy", &["--nodes-per-depth", "1"])).start().await;
    let cases = [
        (&[][..], "on", stand_in("toy", &[]), "pool switch on the hub is off"),
        (&["--pool"], "off", stand_in("toy", &[]), "NODE_POOL is off"),
        (
            &["--pool"],
            "on",
            stand_in("toy", &["--name", "Toy 2"]),
            "The pool takes Toy 1, not this version",
        ),
        (
            &["--pool"],
            "on",
            stand_in("toy", &["--wait-ms", "1100", "--nodes-per-depth", "1"]),
            "Too slow for the pool",
        ),
    ];
    for (flags, node_pool, engine, reason) in cases {
        let node = hub.add_node("ann", flags);
        hub.node(&node)
            .set("NODE_POOL", node_pool)
            .only(engine)
            .start()
            .await
            .wait_for(reason)
            .await;
    }
    assert_eq!(hub.metric("outpost_pool_nodes").await, 1.0);
}

#[tokio::test]
async fn a_node_that_fails_every_search_is_paused_as_unhealthy() {
    let hub = TestHub::bare(&[]).await;
    let broken = FaultSwitch::new(&hub, "broken");
    let mut nodes = Vec::new();
    for (flags, fault) in [
        (&["--pool", "--trusted"][..], &[][..]),
        (&["--pool"], &[]),
        (&["--pool"], &["--fault", "crash", "--when", broken.path()]),
    ] {
        let node = hub.add_node(&format!("owner {}", nodes.len()), flags);
        let engine = stand_in("toy", &[&["--depth-ms", "2"], fault].concat());
        nodes.push((hub.node(&node).pool().only(engine).start().await, node));
    }
    hub.wait_for_metric("outpost_pool_nodes", 3).await;
    broken.turn_on();

    let client = hub.client(None).await;
    let searches = random_games(1)
        .take(40)
        .map(|game| client.search(Query::of(game).depth(8).build()).finish());
    assert!(join_all(searches).await.into_iter().all(|outcome| outcome.unwrap().best.is_some()));
    let (process, node) = &nodes[2];
    process.wait_for("Unhealthy").await;
    assert!(hub.process.wait_for("paused as unhealthy").await.contains(&node.id));
    assert_eq!(hub.row("node", node)["standing"], "probation");
}

#[tokio::test]
async fn a_tokens_quota_is_visible_and_survives_a_restart() {
    let mut hub = TestHub::bare(&[]).await;
    let node = hub.add_node("coach", &[]);
    let student = hub.add_token("coach", &["--node", &node.id, "--daily-seconds", "4"]);
    let process = hub.node(&node).only(stand_in("toy", &["--depth-ms", "100"])).start().await;
    let mut wire = hub.extended_wire(Some(&student)).await;
    assert_eq!(
        wire.analyse(json!({ "fen": "8/8/8/8/8/8/8/8 w - -" })).await.error().0,
        "invalid_message"
    );
    assert_eq!(hub.extended_wire(Some(&student)).await.welcome["budget"]["remainingMs"], 4000);

    let mut remaining = Vec::new();
    for _ in 0..2 {
        remaining.push(
            wire.analyse(json!({ "movetime": 2010 })).await.end["budget"]["remainingMs"]
                .as_u64()
                .unwrap(),
        );
    }
    assert!(matches!(remaining[..], [1..2000, 0]), "{remaining:?}");
    let refused = wire.analyse(json!({ "movetime": 2010 })).await;
    assert!(
        refused.error().1.contains("daily time limit") && refused.error().1.ends_with("00:00 UTC"),
        "{refused:?}"
    );
    assert_eq!(refused.end["budget"]["resetsAt"].as_u64().unwrap() % 86_400_000, 0);

    hub.restart("TERM").await;
    process.wait_for_nth("linked to the hub", 2).await;
    assert_eq!(hub.wire(Some(&student)).await.welcome["analysisDenied"], "budget_exhausted");
    for (kind, credential) in [("token", &student), ("node", &node)] {
        let row = hub.row(kind, credential);
        assert!(
            row["searches"] == 2
                && row["threadMs"].as_u64() >= Some(4000)
                && row["nodesSearched"].as_u64() > Some(0),
            "{row}"
        );
    }
}

#[tokio::test]
async fn an_owner_takes_their_node_back_from_the_pool() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let owner = hub.add_token("ann", &["--node", &node.id]);
    let _node = hub.node(&node).pool().start().await;
    let mut guest = hub.wire(None).await;
    guest.start(json!({})).await;
    guest.receive_a("info").await;

    let mut owner = hub.extended_wire(Some(&owner)).await;
    owner.start(json!({ "depth": 3 })).await;
    assert_eq!(owner.receive().await["type"], "info", "it is never queued");
    owner.finish().await.best();
    guest.stop().await;
    let answer = guest.finish().await;
    assert!(answer.depths().is_sorted() && answer.end["reason"] == "stopped", "{answer:?}");
}

#[tokio::test]
async fn the_smallest_hub_keeps_up_with_steady_load() {
    let hub = TestHub::start(&[]).await;
    let volunteer = hub.add_node("ann", &["--pool"]);
    let _node = hub.node(&volunteer).pool().start().await;
    hub.wait_for_metric("outpost_pool_nodes", 2).await;

    let client = hub.client(None).await;
    // Only the larger ones count towards ending probation.
    let searches = random_games(2).take(200).zip([5000, 50_000].into_iter().cycle());
    let searches =
        searches.map(|(game, nodes)| client.search(Query::of(game).nodes(nodes).build()).finish());
    assert!(join_all(searches).await.into_iter().all(|outcome| outcome.unwrap().best.is_some()));
    hub.wait_for_metric("outpost_audit_backlog", 0).await;
    eventually("the volunteer to be in good standing", async || {
        hub.row("node", &volunteer)["standing"] == "good"
    })
    .await;
}
