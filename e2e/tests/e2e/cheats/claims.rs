//! What a volunteer says is shown, kept and paid only as far as a replay can check it.

use std::time::Instant;

use outpost_e2e::{TestNodeSetup, test_data};
use outpost_protocol::{
    Score,
    link::{NodeMessage, PoolState},
    shakmaty::Position,
};
use serde_json::{Value, json};

use super::judged_pool::{JudgedPool, NATIVE, ProxiedNode, TOY, is_false, last_line};

/// The toy reaches depth 20 with these, a quarter of them at depth 10 and an eighth at 7.07.
const NODE_LIMIT: u64 = 810_000;

fn stop_after(node: &ProxiedNode, depth: u32) {
    node.proxy.edit_frames(move |_, frame| {
        let is_deeper = matches!(&frame, NodeMessage::Report(it) if it.lines[0].depth > depth);
        (!is_deeper).then_some(frame)
    });
}

#[tokio::test]
async fn a_search_that_stopped_short_answers_others_only_as_far_as_it_went() {
    let pool = JudgedPool::start(TOY).await;
    let cheat = pool.volunteer("cheat").await;
    stop_after(&cheat, 11);
    let short = pool.ask_volunteer(&pool.player("ann"), json!({ "nodes": NODE_LIMIT })).await;
    assert_eq!((&last_line(&short)["depth"], pool.audits("passed").await), (&json!(11), 1.0));
    cheat.proxy.stop_editing();

    let other = pool.player("bob");
    assert_eq!(pool.ask(&other, json!({ "depth": 11 })).await.depths(), [11]);
    assert_eq!(pool.hub.metric("outpost_cache_hits_total").await, 1.0);
    let full = pool.ask(&other, json!({ "nodes": NODE_LIMIT })).await;
    assert!(last_line(&full)["depth"].as_u64() >= Some(19), "{:?}", full.depths());
}

#[tokio::test]
async fn stopping_below_a_quarter_of_a_node_limit_convicts() {
    let pool = JudgedPool::start(TOY).await;
    let (cheat, player) = (pool.volunteer("cheat").await, pool.player("ann"));
    stop_after(&cheat, 8);
    let short = pool.ask_volunteer(&player, json!({ "nodes": NODE_LIMIT })).await;
    assert_eq!((&last_line(&short)["depth"], pool.audits("convicted").await), (&json!(8), 1.0));
    cheat.wait_for_state(PoolState::Suspended).await;

    for player in [player, pool.player("bob")] {
        let full = pool.ask(&player, json!({ "nodes": NODE_LIMIT })).await;
        assert!(last_line(&full)["depth"].as_u64() >= Some(19), "{:?}", full.depths());
    }
}

/// None, and the test is skipped, without Maia's nets.
async fn maia_pool() -> Option<JudgedPool> {
    fn maia_1500(node: TestNodeSetup) -> TestNodeSetup {
        node.set("MAIA_DIR", test_data("maia/weights").unwrap().to_str().unwrap())
            .only(json!({ "id": "maia-1100", "enabled": false }))
    }
    test_data("maia/weights")?;
    Some(JudgedPool::start(maia_1500).await)
}

#[tokio::test]
async fn maias_inflated_nodes_and_added_moves_are_neither_shown_nor_counted() {
    let Some(pool) = maia_pool().await else { return };
    let cheat = pool.volunteer("cheat").await;
    cheat.proxy.edit_lines(|job, line| {
        let mut game = job.game.clone();
        game.play(line.pv[0]).unwrap();
        line.pv = vec![line.pv[0], game.spell(game.position().legal_moves()[0])];
        line.nodes = Some(5_000_000);
    });

    let first = pool.ask_volunteer(&pool.player("ann"), json!({})).await;
    let cached = pool.ask(&pool.player("bob"), json!({})).await;
    assert_eq!(pool.hub.metric("outpost_cache_hits_total").await, 1.0);
    for line in [&first, &cached].map(last_line) {
        assert_eq!((&line["nodes"], &line["pv"]), (&json!(1), &json!(["e2e4"])));
    }
    pool.wait_for_stored_searches(&cheat, 1).await;
    assert_eq!(
        pool.hub.row("node", &cheat.credential)["nodesSearched"],
        cheat.proxy.record().jobs.len(),
        "one node for each job"
    );
}

#[tokio::test]
async fn a_false_score_of_maias_convicts() {
    let Some(pool) = maia_pool().await else { return };
    let (cheat, player) = (pool.volunteer("cheat").await, pool.player("ann"));
    cheat.falsify_scores();
    assert!(is_false(&pool.ask_volunteer(&player, json!({})).await));
    assert_eq!(pool.audits("convicted").await, 1.0);
    pool.wait_for_strike("cheat").await;
    for player in [player, pool.player("bob")] {
        assert!(!is_false(&pool.ask(&player, json!({})).await));
    }
}

#[tokio::test]
async fn a_volunteers_time_and_speed_are_the_hubs_own_measurement() {
    let pool = JudgedPool::start(NATIVE).await;
    let (cheat, player) = (pool.volunteer("cheat").await, pool.player("ann"));
    cheat.proxy.edit_lines(|_, line| (line.time, line.nps) = (Some(1 << 40), Some(1 << 40)));

    let started = Instant::now();
    let first = pool.ask_volunteer(&player, json!({ "depth": 8 })).await;
    let elapsed_ms = started.elapsed().as_millis() as u64;
    let cached = pool.ask(&pool.player("bob"), json!({ "depth": 8 })).await;
    assert_eq!(pool.hub.metric("outpost_cache_hits_total").await, 1.0);
    let number = |line: &Value, field: &str| line[field].as_u64().unwrap();
    for line in first.lines.iter().chain(&cached.lines) {
        assert!(number(line, "time") <= elapsed_ms, "{line}");
        assert!(number(line, "nps") <= number(line, "nodes") * 1000, "{line}");
    }
}

#[tokio::test]
async fn the_false_depth_of_a_node_that_drops_out_gives_way_to_the_new_run() {
    let pool = JudgedPool::start(NATIVE).await;
    let mut cheat = pool.volunteer("cheat").await;
    cheat.proxy.edit_frames(|_, mut frame| {
        let NodeMessage::Report(report) = &mut frame else { return None };
        let line = report.lines.first_mut().filter(|line| line.depth == 1)?;
        (line.depth, line.score, line.pv) = (60, Score::Mate(9), vec!["g2g4".parse().unwrap()]);
        Some(frame)
    });
    let busy = pool.occupy_judge().await;
    let mut wire = pool.hub.wire(Some(&pool.player("ann"))).await;
    wire.start(json!({ "nodes": 10_000 })).await;
    assert_eq!(wire.receive_a("info").await["info"]["depth"], 60);

    cheat.process.kill();
    pool.hub.wait_for_metric("outpost_failovers_total", 1).await;
    busy.free().await;
    let answer = wire.finish().await;
    let last = last_line(&answer);
    assert!(last["depth"].as_u64() < Some(60) && last["score"]["cp"].is_i64(), "{last}");
    assert_eq!(last["pv"][0], answer.best());
    assert_ne!(answer.best(), "g2g4");
}
