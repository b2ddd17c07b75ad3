//! A liar cannot escape its verdict, and keeps nothing that it earned.

use outpost_e2e::eventually;
use serde_json::json;

use super::judged_pool::{BUDGET_MS, JudgedPool, NATIVE, delete_node, is_false};

#[tokio::test]
async fn a_conviction_takes_back_two_days_credit_and_refunds_clients_across_restarts() {
    let mut pool = JudgedPool::start(NATIVE).await;
    let cheat = pool.volunteer("cheat").await;
    let [earner, ann, bob] = ["cheat", "ann", "bob"].map(|operator| pool.player(operator));
    let budgets = async |pool: &JudgedPool| {
        [pool.budget_ms(&earner).await, pool.budget_ms(&ann).await, pool.budget_ms(&bob).await]
    };
    let search = |multipv| json!({ "nodes": 200_000, "multipv": multipv });

    pool.ask_volunteer(&ann, search(1)).await.best();
    pool.wait_for_stored_searches(&cheat, 1).await;
    let a_day_passes = "UPDATE usage SET day = day - 1; UPDATE dues SET day = day - 1";
    sqlx::raw_sql(a_day_passes).execute(&mut pool.hub.store().await).await.unwrap();
    pool.restart("TERM", 2).await;
    let with_yesterdays_credit = pool.budget_ms(&earner).await;
    assert!(with_yesterdays_credit > BUDGET_MS);

    pool.ask_volunteer(&ann, search(2)).await.best();
    pool.restart("TERM", 2).await;
    cheat.falsify_scores();
    let busy = pool.occupy_judge().await;
    assert!(is_false(&pool.ask(&bob, search(3)).await));
    let before = budgets(&pool).await;
    assert!(
        before[0] > with_yesterdays_credit && before[1].max(before[2]) < BUDGET_MS,
        "{before:?}"
    );

    busy.free().await;
    eventually("the credit to be reversed", async || budgets(&pool).await == [BUDGET_MS; 3]).await;
    pool.restart("KILL", 1).await;
    assert_eq!(budgets(&pool).await, [BUDGET_MS; 3]);
}

#[tokio::test]
async fn deleting_a_node_before_its_verdict_does_not_spare_its_operator() {
    let pool = JudgedPool::start(NATIVE).await;
    let mut cheat = pool.volunteer("cheat").await;
    cheat.falsify_scores();
    let busy = pool.occupy_judge().await;
    assert!(is_false(&pool.ask(&pool.player("ann"), json!({ "depth": 6 })).await));

    delete_node(&pool.hub, "cheat", &cheat.credential).await;
    cheat.process.exited().await;
    busy.free().await;
    pool.wait_for_strike("cheat").await;
}

#[tokio::test]
async fn a_check_that_a_killed_hub_left_unfinished_is_finished_after_it() {
    let mut pool = JudgedPool::start(NATIVE).await;
    let mut cheat = pool.volunteer("cheat").await;
    cheat.falsify_scores();
    let _busy = pool.occupy_judge().await;
    assert!(is_false(&pool.ask(&pool.player("ann"), json!({ "depth": 6 })).await));
    cheat.process.kill();

    // The check is stored no later than the search that it is about.
    pool.wait_for_stored_searches(&cheat, 1).await;
    pool.hub.restart("KILL").await;
    pool.wait_for_strike("cheat").await;
    assert_eq!(pool.hub.row("node", &cheat.credential)["standing"], "suspended");
}
