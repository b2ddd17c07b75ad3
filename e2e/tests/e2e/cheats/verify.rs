//! A search with `verify` ends only with a result that a second machine has found too.

use futures_util::future::try_join_all;
use outpost_client::Query;
use outpost_e2e::{
    LinkRecord, Nats, Postgres, RawSocket, TestHub, eventually, random_games, stand_in,
};
use outpost_protocol::{Score, link::Standing};
use serde_json::json;

use super::judged_pool::{
    BUDGET_MS, FALSE_CP, JudgedPool, NATIVE, ProxiedNode, SETTINGS, is_false, last_line,
};

const FALSE_MOVE: &str = "g2g4";

/// Has the hub replay their results until all are in good standing.
async fn end_probation(pool: &JudgedPool, volunteers: &[ProxiedNode]) {
    let (client, mut games) = (pool.hub.client(None).await, random_games(1));
    let is_good = |node: &ProxiedNode| {
        node.proxy.record().status.as_ref().is_some_and(|it| it.standing == Standing::Good)
    };
    eventually("probation to end", async || {
        let ask = |game| client.search(Query::of(game).depth(4).build()).finish();
        try_join_all(games.by_ref().take(6).map(ask)).await.unwrap();
        volunteers.iter().all(is_good)
    })
    .await;
    pool.hub.wait_for_metric("outpost_audit_backlog", 0).await;
}

#[tokio::test]
async fn two_volunteers_search_at_once_and_both_are_paid_for() {
    let pool = JudgedPool::start(|node| node.only(stand_in("toy", &["--depth-ms", "5"]))).await;
    let volunteers = [pool.volunteer("ann").await, pool.volunteer("bob").await];
    end_probation(&pool, &volunteers).await;
    let (_busy, player) = (pool.occupy_judge().await, pool.player("cy"));
    let mut wire = pool.hub.extended_wire(Some(&player)).await;

    // Neither can answer until both have been asked.
    volunteers.iter().for_each(|node| node.process.signal("STOP"));
    wire.start(json!({ "depth": 41, "verify": true })).await;
    for node in &volunteers {
        let has_job = |link: &LinkRecord| link.jobs.iter().any(|job| job.depth == Some(41));
        node.proxy.wait_for("the search to start", has_job).await;
    }
    volunteers.iter().for_each(|node| node.process.signal("CONT"));
    let answer = wire.finish().await;
    assert_eq!(
        (&answer.end["verification"], &answer.end["build"]),
        (&json!("agreed"), &json!("Toy 1"))
    );

    let spent_ms = BUDGET_MS - answer.end["budget"]["remainingMs"].as_u64().unwrap();
    assert!(
        spent_ms >= 2 * 40 * 5,
        "each machine took 40 steps of 5 ms, but {spent_ms} were charged"
    );
    let twice = 2 * last_line(&answer)["nodes"].as_u64().unwrap();
    eventually("both searches to be counted", async || {
        pool.hub.row("token", &player)["nodesSearched"] == twice
    })
    .await;
}

async fn liar(pool: &JudgedPool) -> ProxiedNode {
    let liar = pool.volunteer("liar").await;
    liar.proxy.edit_lines(|_, line| {
        (line.score, line.pv) = (Score::Cp(FALSE_CP), vec![FALSE_MOVE.parse().unwrap()]);
    });
    liar
}

/// The liar answers one search without `verify`, and then one with it.
async fn assert_no_lie_is_verified(pool: &JudgedPool, mut wire: RawSocket) {
    let busy = pool.occupy_judge().await;
    let plain = wire.analyse(json!({ "depth": 6 })).await;
    assert_eq!((plain.best(), &plain.end["verification"]), (FALSE_MOVE, &json!("unchecked")));

    wire.start(json!({ "depth": 6, "verify": true })).await;
    while wire.receive_a("info").await["info"]["depth"] != 6 {}
    busy.free().await;
    let (mut withdrawn, mut verified) = (None, None);
    while withdrawn.is_none() || verified.is_none() {
        let answer = wire.finish().await;
        match answer.end["type"].as_str() {
            Some("withdrawn") => withdrawn = Some(answer.end["searchId"].clone()),
            Some("bestmove") => verified = Some(answer),
            _ => panic!("{}", answer.end),
        }
    }
    let verified = verified.unwrap();
    assert_eq!((withdrawn, &verified.end["verification"]), (Some(json!(1)), &json!("trusted")));
    assert!(verified.best() != FALSE_MOVE && !is_false(&verified), "{verified:?}");
    pool.wait_for_strike("liar").await;
}

#[tokio::test]
async fn a_liars_move_never_ends_a_verified_search() {
    let pool = JudgedPool::start(NATIVE).await;
    let _liar = liar(&pool).await;
    let wire = pool.hub.extended_wire(Some(&pool.player("ann"))).await;
    assert_no_lie_is_verified(&pool, wire).await;
}

#[tokio::test]
async fn a_liars_move_never_ends_a_verified_search_through_a_second_hub() {
    let Some(postgres) = Postgres::shared() else { return };
    let Some(nats) = Nats::start().await else { return };
    let (database, broker) = (postgres.new_database(), nats.url());
    let settings = [&SETTINGS[..], &[("DATABASE_URL", &database), ("NATS_URL", &broker)]].concat();
    let (near, far) = tokio::join!(TestHub::bare(&settings), TestHub::bare(&settings));
    let pool = JudgedPool::at(far, NATIVE).await;
    let (_liar, player) = (liar(&pool).await, pool.player("ann"));
    eventually("the near hub to hear of both nodes", async || {
        near.extended_wire(Some(&player)).await.welcome["engines"][0].is_object()
    })
    .await;

    assert_no_lie_is_verified(&pool, near.extended_wire(Some(&player)).await).await;
    assert!(near.metric("outpost_forwarded_total").await >= 2.0);
}

#[tokio::test]
async fn stopping_a_verified_search_does_not_let_a_lie_through() {
    let pool = JudgedPool::start(NATIVE).await;
    let _liar = liar(&pool).await;
    let busy = pool.occupy_judge().await;
    let mut wire = pool.hub.extended_wire(Some(&pool.player("ann"))).await;
    wire.start(json!({ "verify": true })).await;
    assert_eq!(wire.receive_a("info").await["info"]["pv"][0], FALSE_MOVE);
    wire.stop().await;
    pool.hub.wait_for_metric("outpost_slots_busy", 1).await;

    busy.free().await;
    let end = wire.finish().await.end;
    assert_eq!((&end["reason"], &end["bestMove"]), (&json!("stopped"), &json!(null)), "{end}");
}
