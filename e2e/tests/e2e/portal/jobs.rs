//! An operator and an administrator see what a job costs, and can end it.

use outpost_e2e::{JobsApi, eventually};
use serde_json::{Value, json};

use super::{
    activity::slow_pool,
    visitor::{PortalVisitor, hub, text},
};

const GAME: &str = "[White \"Secret pupil\"]\n\n1. h4 h5 *";

async fn assert_ended_by(api: &JobsApi, id: &str, who: &str) {
    let job = api.wait_until(id, "it to be ended", |job| job["state"] == "cancelled").await;
    assert!(text(&job["note"]).contains(who), "{job}");
}

#[tokio::test]
async fn jobs_are_listed_without_their_games_and_ended_with_the_cause() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let coach = PortalVisitor::join(&hub, "Coach", &[]).await;
    let _pool = slow_pool(&hub).await;
    let api = hub.api(Some(&coach.add_token(json!({ "label": "Pupil", "pool": true })).await));
    let mut ids = Vec::new();
    for _ in 0..4 {
        ids.push(api.add("kind=review&depth=60&name=<b>Season", GAME).await);
    }

    let own = coach.read("/jobs").await["items"][0].take();
    let seen = [&own["name"], &own["token"]["name"], &own["total"]];
    assert_eq!(seen, [&json!("<b>Season"), &json!("Pupil"), &json!(3)]);
    let page = coach.get("/jobs").await.text;
    assert!(page.contains("&lt;b&gt;Season") && !page.contains("Secret"), "{page}");
    let views = [admin.read("/admin/jobs").await, hub.admin(&["job", "list"])];
    for shown in
        views.map(|it| it.to_string()).into_iter().chain([admin.get("/admin/jobs").await.text])
    {
        assert!(shown.contains("Coach") && shown.contains(&ids[3]), "{shown}");
        assert!(["Season", "Pupil", "Secret"].iter().all(|it| !shown.contains(it)), "{shown}");
    }

    coach.call(&format!("POST /jobs/{}/end", ids[0]), Value::Null).await;
    assert_ended_by(&api, &ids[0], "operator").await;
    admin.call(&format!("POST /admin/jobs/{}/end", ids[1]), Value::Null).await;
    hub.admin(&["job", "end", &ids[2]]);
    let mut searches = Value::Null;
    eventually("only the last job to search", async || {
        searches = admin.read("/admin/searches").await;
        hub.metric("outpost_jobs_running").await == 1.0 && searches["running"] == 1
    })
    .await;
    let search = admin.read("/admin/searches").await["items"][0].take();
    assert_eq!(search["kind"], "job");
    admin.call(&format!("POST /admin/searches/{}/end", text(&search["id"])), Value::Null).await;
    for id in &ids[1..] {
        assert_ended_by(&api, id, "administrator").await;
    }
    hub.wait_for_metric("outpost_searches", 0).await;
    assert_eq!(admin.read("/admin/jobs").await["total"], 0);
    assert_eq!(admin.read("/admin/log?search=job.end").await["total"], 3);
}

#[tokio::test]
async fn an_accounts_jobs_are_exported_and_then_deleted_with_it() {
    let hub = hub(&[]).await;
    let coach = PortalVisitor::join(&hub, "Coach", &[]).await;
    let api = hub.api(Some(&coach.add_token(json!({ "label": "Pupil", "pool": true })).await));
    let id = api.add("kind=import&name=Season", GAME).await;
    let link = text(&api.call(&format!("PUT /jobs/{id}/link")).await["link"]);
    let names = api.request("PUT /names").json(&json!({ "names": ["Secret pupil"] }));
    assert_eq!(JobsApi::send(names).await.0, 200);
    assert_eq!(coach.read("/account/export").await["jobs"][0]["name"], "Season");

    coach.call("POST /account/delete", json!({ "name": "Coach" })).await;
    assert_eq!(JobsApi::send(hub.api(None).request(&format!("GET /links/{link}"))).await.0, 404);
    let left = "SELECT (SELECT COUNT(*) FROM jobs) + (SELECT COUNT(*) FROM job_items)
        + (SELECT COUNT(*) FROM games) + (SELECT COUNT(*) FROM player_names)";
    let left: i64 = sqlx::query_scalar(left).fetch_one(&mut hub.store().await).await.unwrap();
    assert_eq!(left, 0);
}

#[tokio::test]
async fn a_nodes_page_counts_its_help_to_others_and_not_its_owners_jobs() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let node = hub.add_node("Admin", &["--pool", "--trusted"]);
    let _node = hub.node(&node).pool().start().await;
    for (operator, depth) in [("Admin", 1), ("Coach", 2)] {
        let api = hub.api(Some(&hub.add_token(operator, &["--pool"])));
        let id = api.add(&format!("kind=review&depth={depth}"), GAME).await;
        api.finish(&id).await;
        api.call(&format!("DELETE /jobs/{id}")).await;
    }
    let path = format!("/nodes/{}", node.id);
    let counts = json!({ "games": 1, "positions": 3, "checked": 3 });
    assert_eq!(admin.read(&path).await["contribution"], counts);
    assert!(admin.get(&path).await.text.contains("1 game and 3 positions"));
    hub.admin(&["node", "ban", &node.id]);
    assert_eq!(admin.read(&path).await["contribution"]["positions"], 0);
}
