//! A volunteer cannot cheat its way into the pool or out of probation, nor keep others out.

use outpost_e2e::{LinkProxy, TestHub, eventually, random_games};
use outpost_protocol::{
    Secret,
    client::Style,
    link::{BuildVerdict, NodeHello, NodeMessage},
};
use serde_json::json;

use super::judged_pool::{JudgedPool, NATIVE, ProxiedNode, SETTINGS, TOY, question};

#[tokio::test]
async fn an_engine_offered_in_another_style_than_its_twin_gets_no_work() {
    let pool = JudgedPool::start(NATIVE).await;
    let proxy = LinkProxy::start(&pool.hub).await;
    proxy.edit_frames(|_, mut frame| {
        if let NodeMessage::Hello(NodeHello { offer, .. }) | NodeMessage::Offer(offer) = &mut frame
        {
            offer.engines[0].style = Style::Human;
        }
        Some(frame)
    });
    let cheat = ProxiedNode::link(&pool.hub, "cheat", &[], NATIVE, proxy).await;
    let verdict = || cheat.proxy.record().status.as_ref().map(|status| status.engines[0].verdict);
    eventually("a verdict", async || verdict().is_some_and(|it| it != BuildVerdict::Checking))
        .await;
    assert_eq!(verdict(), Some(BuildVerdict::Differs));

    let busy = pool.occupy_judge().await;
    let mut wire = pool.hub.extended_wire(Some(&pool.player("ann"))).await;
    wire.start(json!({ "nodes": 30_000 })).await;
    assert_eq!(wire.receive().await["type"], "queued", "the cheat's slot is free");
    busy.free().await;
    wire.finish().await.best();
    assert!(cheat.proxy.record().jobs.iter().all(|job| job.nodes != Some(30_000)));
}

#[tokio::test]
async fn only_sizeable_results_for_other_operators_end_probation() {
    let pool = JudgedPool::start(TOY).await;
    let volunteer = pool.volunteer("ann").await;
    let (owner, stranger) = (pool.player("ann"), pool.player("bob"));
    let row = || pool.hub.row("node", &volunteer.credential);
    let mut games = random_games(1);

    // Depth 3 is 18,000 nodes, and depth 4 is 32,000.
    let spells = [(&owner, 1, 12), (&owner, 4, 10), (&stranger, 3, 10), (&stranger, 4, 9)];
    for (player, depth, count) in spells {
        for game in games.by_ref().take(count) {
            pool.ask_volunteer(player, question(&game, json!({ "depth": depth }))).await.best();
        }
    }
    pool.wait_for_stored_searches(&volunteer, 41).await;
    assert_eq!((&row()["standing"], pool.audits("passed").await), (&json!("probation"), 41.0));

    pool.ask_volunteer(&stranger, json!({ "depth": 4 })).await.best();
    eventually("the tenth to end its probation", async || row()["standing"] == "good").await;
}

#[tokio::test]
async fn a_newcomer_is_examined_beside_sixteen_nodes_that_stall() {
    // With so long a heartbeat, sockets that are never read stay linked.
    let hub = TestHub::bare(&[&SETTINGS[..], &[("HEARTBEAT_MS", "600000")]].concat()).await;
    let pool = JudgedPool::at(hub, NATIVE).await;
    let offer = pool.judge.proxy.record().offer.clone().unwrap();
    let mut stallers = Vec::new();
    for number in 0..16 {
        let node = pool.hub.add_node(&format!("staller {number}"), &["--pool"]);
        let hello = NodeHello::builder().token(Secret::new(&node.token)).version("staller");
        let mut link = pool.hub.socket("/link").await;
        link.send(json!(NodeMessage::Hello(hello.offer(offer.clone()).build()))).await;
        stallers.push(link);
    }
    for link in &mut stallers {
        link.receive_a("start").await;
    }

    let _newcomer = pool.volunteer("newcomer").await;
    assert_eq!(pool.hub.metric("outpost_nodes").await, 18.0);
    let log = pool.hub.process.output();
    assert!(!log.contains("paused as unhealthy"), "it waited for a staller to be put out");
}
