//! What the portal shows of real nodes, and what it does to them.

use outpost_e2e::{Credential, FaultSwitch, TestHub, eventually, random_games, stand_in};
use serde_json::{Value, json};

use super::visitor::{PortalVisitor, credential, hub, text};

async fn search(hub: &TestHub, token: &Credential, times: usize) {
    let mut wire = hub.wire(Some(token)).await;
    // Each deeper than the last, so that the cache answers none.
    for depth in 1..=times {
        wire.analyse(json!({ "depth": 6 + depth })).await.best();
    }
}

#[tokio::test]
async fn the_owner_alone_sees_what_each_node_gave() {
    let mut hub = hub(&[]).await;
    let (ada, ben) =
        (PortalVisitor::join(&hub, "Ada", &[]).await, PortalVisitor::join(&hub, "Ben", &[]).await);
    let mut nodes = Vec::new();
    for (name, searches) in [("First", 3), ("Second", 5)] {
        let node = ada.add_node(name).await;
        let _running = hub.node(&node).start().await;
        search(&hub, &ada.add_token(json!({ "label": name, "nodes": [node.id] })).await, searches)
            .await;
        nodes.push((node, searches));
    }
    hub.restart("TERM").await;

    for (node, searches) in nodes {
        let path = format!("/nodes/{}", node.id);
        let offline = ada.read(&path).await;
        assert!(offline["state"] == "offline" && offline["lastSeenAt"].is_string(), "{offline}");
        let _running = hub.node(&node).start().await;
        let shown = ada.read(&path).await;
        assert_eq!(
            (&shown["state"], &shown["usage"]["searches"]),
            (&json!("connected"), &json!(searches))
        );
        assert!(shown["usage"]["threadMs"].as_u64() > Some(0), "{shown}");
        assert!(
            ada.get(&path).await.text.contains(&format!("<dt>Searches</dt><dd>{searches}</dd>"))
        );
        assert!(ada.get(&path).await.text.contains("<dt>Given to the pool</dt><dd>0 s</dd>"));
        assert_eq!(ben.get(&path).await.status, 404);
    }
    assert_eq!(ben.read("/nodes").await["total"], 0);
}

#[tokio::test]
async fn a_rotated_token_outlasts_later_rotations_and_a_revoked_node_stops() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let first = ada.add_node("Desktop").await;
    let rotate = async || ada.api(&format!("POST /nodes/{}/rotate", first.id), Value::Null).await;
    let second = rotate().await.json();
    assert!(second["oldTokenExpiresAt"].is_string());
    let on_first = hub.node(&first).start().await;

    let third = credential(&rotate().await.json());
    search(&hub, &ada.add_token(json!({ "label": "Ada", "nodes": [first.id] })).await, 1).await;
    drop(on_first);
    drop(hub.node(&first).start().await);
    let shown = ada.read(&format!("/nodes/{}", first.id)).await;
    assert_eq!(shown["oldTokensExpireAt"][0], second["oldTokenExpiresAt"]);
    drop(hub.node(&credential(&second)).start().await);
    let mut on_third = hub.node(&third).start().await;

    ada.call(&format!("POST /nodes/{}/revoke", first.id), Value::Null).await;
    assert!(!on_third.exited().await.success());
    assert_eq!(rotate().await.status, 404);
}

#[tokio::test]
async fn an_idle_node_shows_each_reason_as_it_changes() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let node = admin.add_node("Desktop").await;
    let _running = hub.node(&node).pool().only(stand_in("toy", &[])).start().await;
    let path = format!("/nodes/{}", node.id);
    let shows = async |reason: &str| {
        eventually(reason, async || admin.get(&path).await.text.contains(reason)).await
    };

    shows("Its pool switch on the hub is off").await;
    admin
        .call(&format!("PUT {path}"), json!({ "name": "Desktop", "pool": true, "poolShare": 100 }))
        .await;
    shows("No pool work").await;
    for (command, reason) in [
        ("trust", "Serving the pool"),
        ("suspend", "An administrator decided this"),
        ("ban", "An administrator banned it"),
        ("reinstate", "Serving the pool"),
    ] {
        hub.admin(&["node", command, &node.id]);
        shows(reason).await;
    }
    assert_eq!(PortalVisitor::stranger(&hub).await.read("/pool").await["nodes"], 1);
    assert_eq!(admin.read("/admin/log?search=DESK").await["items"][0]["action"], "node.reinstate");
}

#[tokio::test]
async fn the_owner_sees_the_evidence_and_an_administrator_undoes_it() {
    let hub = hub(&[]).await;
    let (admin, ada) = (
        PortalVisitor::join(&hub, "Admin", &["--admin"]).await,
        PortalVisitor::join(&hub, "Ada", &[]).await,
    );
    let judge = hub.add_node("Admin", &["--pool", "--trusted"]);
    let _judge = hub.node(&judge).pool().only(stand_in("toy", &[])).start().await;
    let (liar, lying) = (hub.add_node("Ada", &["--pool"]), FaultSwitch::new(&hub, "lying"));
    let engine = stand_in("toy", &["--fault", "shift:300", "--when", lying.path()]);
    let _liar = hub.node(&liar).pool().only(engine).start().await;
    hub.wait_for_metric("outpost_pool_nodes", 2).await;
    lying.turn_on();

    let (path, player) = (format!("/nodes/{}", liar.id), hub.add_token("Admin", &["--pool"]));
    let (client, mut games) = (hub.client(Some(&player)).await, random_games(1));
    eventually("a conviction", async || {
        let search =
            |game| client.search(outpost_client::Query::of(game).depth(5).build()).finish();
        futures_util::future::try_join_all(games.by_ref().take(2).map(search)).await.unwrap();
        ada.read(&path).await["standing"] == "suspended"
    })
    .await;

    let conviction = &ada.read(&path).await["convictions"][0];
    let page = ada.get(&path).await.text;
    assert!(ada.read(&path).await["usage"]["poolMs"].as_u64() > Some(0));
    assert!(page.contains("A replay proved one of its results wrong"));
    assert_ne!(conviction["reported"], conviction["replayed"]);
    assert!(
        [&conviction["fen"], &conviction["reported"][0]]
            .iter()
            .all(|fact| page.contains(&text(fact)))
    );

    let undo = format!("/admin/convictions/{}/undo", text(&conviction["id"]));
    assert_eq!(ada.post(&undo, &[]).await.status, 403);
    assert!(admin.get(&format!("/admin{path}")).await.text.contains(&undo));
    hub.admin(&["node", "suspend", &liar.id]);
    assert_eq!(admin.post(&undo, &[]).await.status, 303);
    assert_eq!(ada.read(&path).await["standing"], "suspended", "that suspension had another cause");
    assert!(ada.read(&path).await["convictions"][0]["undoneAt"].is_string());
    assert_eq!(ada.read("/account").await["strikes"], 0);
}

#[tokio::test]
async fn a_token_whose_node_is_gone_says_so_to_its_operator_and_its_holder() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    for route in ["POST /nodes/ID/revoke", "DELETE /nodes/ID"] {
        let node = ada.add_node("Desktop").await;
        let token = ada.add_token(json!({ "label": "Phone", "nodes": [node.id] })).await;
        let path = format!("/tokens/{}", token.id);
        let denial = async || hub.wire(Some(&token)).await.welcome["analysisDenied"].take();
        assert_eq!(denial().await, "node_offline");

        ada.call(&route.replace("ID", &node.id), Value::Null).await;
        assert_eq!(ada.read(&path).await["state"], "stranded");
        assert!(ada.get("/tokens").await.text.contains("No node"));
        eventually("its holder to hear", async || denial().await == "revoked").await;
        let answer = hub.wire(Some(&token)).await.analyse(json!({ "depth": 1 })).await;
        assert!(answer.error().1.contains("node has been revoked or deleted"), "{answer:?}");
        assert_eq!(ada.api(&format!("POST {path}/reissue"), Value::Null).await.status, 409);

        ada.call(&format!("PUT {path}"), json!({ "label": "Phone", "pool": true })).await;
        assert_eq!(ada.read(&path).await["state"], "active");
    }
}

#[tokio::test]
async fn a_banned_operators_node_is_not_said_to_be_reinstated() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let path = format!("/admin/nodes/{}", hub.add_node("Ada", &["--pool"]).id);
    hub.admin(&["operator", "ban", "Ada"]);
    let page = admin.get(&path).await.text;
    assert!(page.contains("Unban them") && !page.contains("/reinstate"));
    let refused = admin.post(&format!("{path}/reinstate"), &[]).await;
    assert!(refused.status == 409 && refused.text.contains("unban them first"), "{refused:?}");
}

#[tokio::test]
async fn the_log_keeps_a_deleted_nodes_name_and_speaks_in_minutes() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    admin
        .call(&format!("DELETE /nodes/{}", admin.add_node("Old desktop").await.id), Value::Null)
        .await;
    let lines = admin.read("/admin/log?search=old+desk").await;
    assert_eq!(
        [0, 1].map(|line| text(&lines["items"][line]["subject"]["name"])),
        ["Old desktop"; 2]
    );
    hub.admin(&["operator", "budget", "Admin", "5400"]);
    assert_eq!(admin.read("/admin/log").await["items"][0]["detail"], "1 h 30 min a day");
}
