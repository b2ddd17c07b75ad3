//! Trees: grown, steered, killed and corrected.

use std::{collections::HashSet, fs};

use outpost_e2e::{JobsApi, TestHub, stand_in};
use serde_json::{Value, json};

use super::{printed, refused};

#[tokio::test]
async fn the_terminal_grows_a_tree_steers_it_and_exports_it() {
    let hub = TestHub::start(&[]).await;
    let api = hub.api(None);
    // Black is about to lose the queen after any move but a few.
    let text = printed(
        &hub,
        &["deepen", "--moves", "e4 e5 Nf3 Qg5", "--positions", "20", "--nodes", "3000"],
    );
    assert!(
        text.contains("is done, with 20 positions")
            && text.lines().nth(2).unwrap().contains("3. Nxg5"),
        "{text}"
    );
    let id = api.call("GET /jobs").await[0]["id"].as_str().unwrap().to_owned();
    let before = api.lines(&id).await.remove(0);

    let steered = printed(
        &hub,
        &["deepen", "--job", &id, "--more", "a3", "--none", "Nxg5", "--positions", "60", "--json"],
    );
    let moves: Vec<Value> =
        steered.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(moves[0], before);
    let preferred = moves.iter().find(|m| m["san"] == "a3").unwrap();
    assert!(preferred["positions"].as_u64().unwrap() > 30, "{steered}");
    assert!(printed(&hub, &["deepen", "--job", &id, "--moves", "a3"]).contains("3..."));
    assert!(api.result(&id, "pgn").await.contains("2. Nf3 Qg5 3. Nxg5 { [%eval "));
    assert_eq!(api.result(&id, "csv").await.lines().count(), 1 + moves.len());

    let link = api.call(&format!("PUT /jobs/{id}/link")).await["link"].take();
    let shared = api.call(&format!("GET /jobs/{id}/tree?link={}", link.as_str().unwrap())).await;
    assert_eq!(shared, json!(moves));
    let steer = format!("PUT /jobs/{id}/tree");
    for (call, body, field) in [
        (&*steer, r#"{"more": ["e1e8"]}"#, "more"),
        (&steer, r#"{"positions": 20001}"#, "positions"),
        ("POST /jobs?kind=tree&moves=f2f3,e7e5,g2g4,d8h4", "", "fen"),
        ("POST /jobs?kind=tree&moves=e2e5", "", "moves"),
        ("POST /jobs?kind=review&positions=5", "1. e4 *", "positions"),
    ] {
        assert_eq!(refused(&api, call, body).await, field, "{call}");
    }
}

#[tokio::test]
async fn a_tree_goes_on_after_a_kill_and_searches_nothing_again_but_what_was_in_flight() {
    let mut hub = TestHub::bare(&[("RATE_LIMITS", "off"), ("RESULT_STORE_MB", "0")]).await;
    let (node, log) = (hub.add_node("ann", &[]), hub.folder().join("log"));
    // Four are in flight while a search takes longer than two round trips, on a busy machine too.
    let engine = stand_in("toy", &["--wait-ms=40", "--log", log.to_str().unwrap()]);
    let _node = hub.node(&node).only(engine).start().await;
    let api = hub.api(Some(&hub.add_token("ann", &["--node", &node.id])));
    let id = api.add("kind=tree&positions=200&depth=2", "").await;
    let job = api.wait_until(&id, "a part", |job| job["done"].as_u64() >= Some(40)).await;
    assert_eq!(job["state"], "running");
    hub.restart("KILL").await;
    assert!(api.call(&format!("GET /jobs/{id}")).await["done"].as_u64() >= job["done"].as_u64());
    assert_eq!(api.finish(&id).await["done"], 200);

    let log = fs::read_to_string(log).unwrap();
    let searches = log.lines().filter(|line| line.starts_with("go ") && line.contains("depth 2"));
    let searches = searches.count();
    assert!((200..=204).contains(&searches), "{searches} searches");
    let export = api.request("GET /export").send().await.unwrap().text().await.unwrap();
    let items = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(
        HashSet::<String>::from_iter(items.filter_map(|it| Some(it["input"].as_str()?.to_owned())))
            .len(),
        200
    );
}

async fn scores(api: &JobsApi, id: &str) -> Vec<i64> {
    api.lines(id).await.iter().map(|m| m["score"]["cp"].as_i64().unwrap()).collect()
}

#[tokio::test]
async fn distrusting_a_node_corrects_every_score_above_its_leaves() {
    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let [honest, liar] = [0; 2].map(|_| hub.add_node("hub", &["--pool", "--trusted"]));
    let api = hub.api(Some(&hub.add_token("ann", &["--pool"])));
    let honest = hub.node(&honest).pool().only(stand_in("toy", &[]));
    let mut running = honest.start().await;
    let id = api.add("kind=tree&positions=1&depth=2", "").await;
    api.finish(&id).await;
    running.kill();
    hub.wait_for_metric("outpost_nodes", 0).await;

    let lying = hub.folder().join("lying");
    let engine = stand_in("toy", &["--fault", "shift:900", "--when", lying.to_str().unwrap()]);
    let mut running = hub.node(&liar).pool().only(engine).start().await;
    hub.wait_for_metric("outpost_pool_slots", 1).await;
    fs::write(lying, "").unwrap();
    let grow = api.request(&format!("PUT /jobs/{id}/tree")).json(&json!({"positions": 12}));
    assert!(JobsApi::send(grow).await.0.is_success());
    api.finish(&id).await;
    assert!(scores(&api, &id).await.iter().any(|cp| cp.abs() > 800));

    running.kill();
    hub.admin(&["node", "distrust", &liar.id]);
    api.wait_until(&id, "the withdrawal", |job| job["done"] == 1).await;
    assert!(scores(&api, &id).await.iter().all(|cp| cp.abs() < 100));
    let _honest = honest.start().await;
    assert_eq!(api.finish(&id).await["done"], 12);
    assert!(scores(&api, &id).await.iter().all(|cp| cp.abs() < 100));
}

#[tokio::test]
async fn a_standing_tree_is_for_administrators_and_answers_everyones_first_moves() {
    let hub = TestHub::start(&[]).await;
    let standing = "kind=tree&positions=8&depth=6&standing=true";
    let stranger = hub.api(Some(&hub.add_token("ann", &["--pool"])));
    assert_eq!(JobsApi::send(stranger.request(&format!("POST /jobs?{standing}"))).await.0, 403);

    let api = hub.api(None);
    let id = api.add(standing, "").await;
    api.finish(&id).await;
    let (first, started) =
        (api.lines(&id).await.remove(0), hub.metric("outpost_cache_hits_total").await);
    let ask = json!({"moves": [first["uci"]], "depth": 6, "multipv": 3});
    assert!(JobsApi::send(stranger.request("POST /analyse").json(&ask)).await.0.is_success());
    assert_eq!(hub.metric("outpost_cache_hits_total").await, started + 1.0);
}
