//! A class's tokens, handled together.

use outpost_e2e::TestHub;
use serde_json::{Value, json};

use super::visitor::{PortalVisitor, credential, hub};

async fn class(hub: &TestHub) -> PortalVisitor {
    let coach = PortalVisitor::join(hub, "Coach", &["--admin"]).await;
    let names = ["Ada King", "Ada Li", "Ben"];
    coach.call("POST /groups", json!({ "group": "7b", "names": names, "pool": true })).await;
    coach
}

async fn column(coach: &PortalVisitor, field: &str) -> Vec<Value> {
    let list = coach.read("/tokens?group=7b").await;
    list["items"].as_array().unwrap().iter().map(|token| token[field].clone()).collect()
}

#[tokio::test]
async fn an_expired_group_is_reissued_only_once_its_shared_settings_renew_it() {
    let hub = hub(&[]).await;
    let coach = class(&hub).await;
    for text in ["UPDATE tokens SET expires_at = 1", "UPDATE hub SET revision = revision + 1"] {
        sqlx::query(text).execute(&mut hub.store().await).await.unwrap();
    }
    let reissue = async || coach.api("POST /groups/reissue", json!({ "group": "7b" })).await;
    let refused = reissue().await;
    assert!(refused.status == 409 && refused.text.contains("has expired"), "{refused:?}");

    let form = coach.open_form("/tokens?group=7b", "/groups/settings").await;
    assert_eq!(form.with("lastDay=2999-06-30&dailyMinutes=5").send().await.status, 303);
    assert_eq!(column(&coach, "dailyMinutes").await, [5; 3]);
    assert_eq!(column(&coach, "label").await, ["Ada King", "Ada Li", "Ben"]);
    let card = credential(&reissue().await.json()["tokens"][0]);
    assert_eq!(hub.wire(Some(&card)).await.welcome["analysisDenied"], "no_capacity");

    let differ =
        async || coach.get("/tokens?group=7b").await.text.contains("Their settings differ");
    assert!(!differ().await);
    coach
        .call("PUT /groups/settings", json!({ "group": "7b", "search": "ben", "pool": true }))
        .await;
    assert!(differ().await);
}

#[tokio::test]
async fn a_group_refuses_a_name_that_it_has() {
    let hub = hub(&[]).await;
    let coach = class(&hub).await;
    let outsider = coach.add_token(json!({ "label": "Ben", "pool": true })).await;
    let ben = json!({ "group": "7b", "label": "BEN", "pool": true });
    for (route, body, field) in [
        ("POST /groups", json!({ "group": "7b", "names": ["Cleo", "ben"], "pool": true }), "names"),
        ("POST /groups", json!({ "group": "7b", "names": ["ben"], "pool": true }), "names"),
        ("POST /tokens", ben.clone(), "label"),
        (&format!("PUT /tokens/{}", outsider.id), ben.clone(), "label"),
    ] {
        assert_eq!(coach.api(route, body).await.json()["field"], field, "{route}");
    }
    assert_eq!(column(&coach, "id").await.len(), 3);
    coach.call("POST /groups/revoke", json!({ "group": "7b", "search": "Ben" })).await;
    coach.call("POST /tokens", ben).await;
}

#[tokio::test]
async fn under_a_search_only_the_tokens_counted_are_revoked() {
    let hub = hub(&[]).await;
    let coach = class(&hub).await;
    let found = "/tokens?group=7b&search=ada";
    assert!(coach.get(found).await.text.contains("Revoke the 2 found"));
    let (all, adas) = (
        coach.open_form("/tokens?group=7b", "/groups/revoke").await,
        coach.open_form(found, "/groups/revoke").await,
    );
    coach.add_token(json!({ "group": "7b", "label": "Cleo", "pool": true })).await;
    assert!(all.send().await.text.contains("is now 4, not 3"));
    assert_eq!(adas.send().await.status, 303);
    assert_eq!(column(&coach, "state").await, ["revoked", "revoked", "active", "active"]);

    let log = coach.read("/admin/log?search=group.").await;
    let lines = [0, 1].map(|line| ["action", "detail"].map(|it| log["items"][line][it].clone()));
    assert_eq!(lines, [["group.revoke", "2 tokens"], ["group.add", "3 tokens"]]);
    assert_eq!(coach.read("/admin/log?search=token.").await["total"], 1);
}
