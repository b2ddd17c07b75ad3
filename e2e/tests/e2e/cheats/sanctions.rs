//! What rests on a node is withdrawn once the hub no longer believes it.

use outpost_e2e::{Credential, TestHub, eventually};
use serde_json::json;

use super::judged_pool::{JudgedPool, NATIVE, ProxiedNode, SETTINGS, delete_node, is_false};

async fn wait_for_stored_results(hub: &TestHub, count: i64) {
    let mut store = hub.store().await;
    eventually(&format!("{count} stored results"), async || {
        let stored = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM results");
        stored.fetch_one(&mut store).await.unwrap() == count
    })
    .await;
}

/// The liar is trusted, so no replay will find it out and everyone is served its result.
async fn assert_withdraws_results(sanction: impl AsyncFn(&TestHub, &Credential)) {
    let hub = TestHub::bare(&SETTINGS).await;
    let liar = ProxiedNode::serving(&hub, "liar", &["--trusted"], NATIVE).await;
    liar.falsify_scores();
    let question = json!({ "depth": 6 });
    let [ann, bob] = ["ann", "bob"].map(|operator| hub.add_token(operator, &["--pool"]));
    let mut extended = [hub.extended_wire(Some(&ann)).await, hub.extended_wire(Some(&bob)).await];
    let mut plain = hub.wire(Some(&bob)).await;
    for wire in extended.iter_mut().chain([&mut plain]) {
        assert!(is_false(&wire.analyse(question.clone()).await));
    }
    assert_eq!(hub.metric("outpost_cache_hits_total").await, 2.0);
    wait_for_stored_results(&hub, 1).await;

    sanction(&hub, &liar.credential).await;
    for wire in &mut extended {
        let told = wire.receive().await;
        assert_eq!(told, json!({ "type": "withdrawn", "sessionId": "s", "searchId": 1 }));
    }
    plain.assert_quiet().await;
    wait_for_stored_results(&hub, 0).await;
    let _honest = ProxiedNode::serving(&hub, "hub", &["--trusted"], NATIVE).await;
    assert!(!is_false(&plain.analyse(question).await));
}

#[tokio::test]
async fn distrusting_a_node_withdraws_its_results() {
    assert_withdraws_results(async |hub, node| _ = hub.admin(&["node", "distrust", &node.id]))
        .await;
}

#[tokio::test]
async fn banning_a_node_withdraws_its_results() {
    assert_withdraws_results(async |hub, node| _ = hub.admin(&["node", "ban", &node.id])).await;
}

#[tokio::test]
async fn banning_an_operator_withdraws_their_nodes_results() {
    assert_withdraws_results(async |hub, _| _ = hub.admin(&["operator", "ban", "liar"])).await;
}

#[tokio::test]
async fn revoking_a_node_withdraws_its_results() {
    assert_withdraws_results(async |hub, node| _ = hub.admin(&["node", "revoke", &node.id])).await;
}

#[tokio::test]
async fn deleting_a_node_withdraws_its_results() {
    assert_withdraws_results(async |hub, node| delete_node(hub, "liar", node).await).await;
}

#[tokio::test]
async fn distrusting_a_witness_withdraws_what_it_confirmed() {
    let pool = JudgedPool::start(NATIVE).await;
    let _volunteer = pool.volunteer("ann").await;
    pool.ask_volunteer(&pool.player("bob"), json!({ "depth": 6 })).await.best();
    let mut other = pool.hub.extended_wire(Some(&pool.player("cy"))).await;
    let confirmed = other.analyse(json!({ "depth": 6 })).await;
    assert_eq!((confirmed.depths(), &confirmed.end["verification"]), (vec![6], &json!("trusted")));

    pool.hub.admin(&["node", "distrust", &pool.judge.credential.id]);
    assert_eq!(other.receive().await["type"], "withdrawn");
    let _judge = ProxiedNode::serving(&pool.hub, "hub", &["--trusted"], NATIVE).await;
    other.analyse(json!({ "depth": 6 })).await.best();
    assert_eq!(pool.hub.metric("outpost_cache_hits_total").await, 1.0, "it is searched again");
}
