//! A job waits, pauses, outlasts its budget, and takes back what a liar gave.

use outpost_e2e::{JobsApi, TestHub, stand_in};
use outpost_protocol::Score;
use serde_json::{Value, json};

use super::{GAMES, random_pgn};
use crate::cheats::judged_pool::{JudgedPool, NATIVE};

fn says(job: &Value, text: &str) -> bool {
    job["note"].as_str().is_some_and(|note| note.contains(text))
}

#[tokio::test]
async fn a_job_waits_for_its_node_and_can_be_paused_resumed_and_cancelled() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let token = hub.add_token("ann", &["--node", &node.id]);
    let api = hub.api(Some(&token));
    let [kept, ended] =
        [api.add("kind=review&depth=3", GAMES).await, api.add("kind=review", GAMES).await];
    api.wait_until(&kept, "it to say why it waits", |job| says(job, "node is offline")).await;

    let steps = [
        (&kept, "pause", 200, "paused"),
        (&kept, "pause", 200, "paused"),
        (&ended, "cancel", 200, "cancelled"),
        (&ended, "resume", 409, "cancelled"),
        (&ended, "pause", 409, "cancelled"),
    ];
    for (id, action, status, state) in steps {
        assert_eq!(
            JobsApi::send(api.request(&format!("POST /jobs/{id}/{action}"))).await.0,
            status
        );
        assert_eq!(api.call(&format!("GET /jobs/{id}")).await["state"], state);
    }
    let _node = hub.node(&node).start().await;
    api.finish(&api.add("kind=review&depth=2", GAMES).await).await;
    for id in [&kept, &ended] {
        assert_eq!(api.call(&format!("GET /jobs/{id}")).await["done"], 0);
    }
    api.call(&format!("POST /jobs/{kept}/resume")).await;
    assert_eq!(api.finish(&kept).await["itemsDone"], 2);
}

#[tokio::test]
async fn a_job_whose_budget_is_spent_goes_on_as_idle_work_and_finishes_its_games_in_turn() {
    let hub = TestHub::bare(&[("POOL_DAILY_BUDGET_MIN", "0.001")]).await;
    let node = hub.add_node("hub", &["--pool", "--trusted"]);
    let _node = hub.node(&node).pool().only(stand_in("toy", &["--wait-ms", "10"])).start().await;
    let api = hub.api(Some(&hub.add_token("class", &["--pool"])));
    let id = api.add("kind=review&depth=3", random_pgn(2, 6)).await;
    let is_idle = |job: &Value| says(job, "idle") && job["itemsDone"] != 0;
    api.wait_until(&id, "a game to be finished as idle work", is_idle).await;
    assert_eq!(api.lines(&id).await[0]["game"], 1);
    assert_eq!(api.finish(&id).await["itemsDone"], 6);
}

#[tokio::test]
async fn a_game_that_crashes_the_engine_is_reported_and_the_rest_go_on() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let engine = stand_in("toy", &["--fault", "crash-on:6P1/5P2"]);
    let _node = hub.node(&node).only(engine).start().await;
    let api = hub.api(Some(&hub.add_token("ann", &["--node", &node.id])));
    let job = api.finish(&api.add("kind=review&depth=3", GAMES).await).await;
    assert_eq!([&job["done"], &job["total"], &job["itemsDone"], &job["rejected"]], [5, 5, 1, 2]);
    assert!(job["problems"][1]["cause"].to_string().contains("crashed"), "{job}");
}

#[tokio::test]
async fn a_liar_makes_no_false_error_and_its_conviction_reruns_what_it_gave() {
    let pool = JudgedPool::start(NATIVE).await;
    let cheat = pool.volunteer("cheat").await;
    let api = pool.hub.api(Some(&pool.player("ann")));
    // A newcomer is given only four searches that nobody has checked.
    let quiet_game = "1. d4 d5 *";
    let sources = async || {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM job_answers WHERE producer = $1");
        let count: i64 =
            query.bind(&cheat.credential.id).fetch_one(&mut pool.hub.store().await).await.unwrap();
        count
    };

    // With the judge busy, the volunteer alone finishes a job, honestly.
    let busy = pool.occupy_judge().await;
    let earlier = api.add("kind=positions&depth=5", outpost_protocol::STANDARD_FEN).await;
    api.finish(&earlier).await;
    assert_eq!(sources().await, 1);

    // Its lies show as errors, which wait for a second opinion.
    cheat.proxy.edit_lines(|_, line| line.score = Score::Cp(900));
    let id = api.add("kind=review&depth=6", quiet_game).await;
    let job = api.wait_until(&id, "every first answer", |job| job["done"] == 3).await;
    assert_eq!(job["itemsDone"], 0);
    busy.free().await;
    pool.wait_for_strike("cheat").await;

    for id in [&earlier, &id] {
        api.finish(id).await;
        assert_eq!(api.lines(id).await[0]["verification"], "trusted");
    }
    assert_eq!(api.lines(&id).await[0]["keyMoments"], json!([]));
    assert_eq!(sources().await, 0);
}

#[tokio::test]
async fn a_finished_job_outlasts_its_nodes_revocation_but_not_its_ban() {
    let mut hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let _node = hub.node(&node).start().await;
    let api = hub.api(Some(&hub.add_token("ann", &["--node", &node.id])));
    let id = api.add("kind=review&depth=2", GAMES).await;
    api.finish(&id).await;
    hub.admin(&["node", "revoke", &node.id]);
    hub.wait_for_metric("outpost_nodes", 0).await;
    hub.restart("TERM").await;
    assert_eq!(api.lines(&id).await.len(), 2);

    hub.admin(&["node", "ban", &node.id]);
    let job = api.call(&format!("GET /jobs/{id}")).await;
    assert!(job["state"] != "done" && job["done"] == 0, "{job}");
    assert_eq!(api.result(&id, "jsonl").await, "");
}
