//! Player tokens, from the portal to a socket.

use outpost_e2e::eventually;
use serde_json::{Value, json};

use super::visitor::{PortalVisitor, credential, hub};

#[tokio::test]
async fn usage_per_student_and_revocation_of_one_or_all() {
    let hub = hub(&[]).await;
    let coach = PortalVisitor::join(&hub, "Coach", &[]).await;
    let node = coach.add_node("Club").await;
    let _running = hub.node(&node).start().await;
    let names: Vec<_> = (10..40).map(|number| format!("Student {number}")).collect();
    let class =
        json!({ "group": "Juniors", "names": names, "nodes": [node.id], "lastDay": "2999-06-30" });
    let issued = coach.call("POST /groups", class).await;
    let students: Vec<_> = issued["tokens"].as_array().unwrap().iter().map(credential).collect();
    let own = coach.add_token(json!({ "label": "Coach", "nodes": [node.id] })).await;
    let [mut first, mut second, mut outside] = [
        hub.wire(Some(&students[0])).await,
        hub.wire(Some(&students[1])).await,
        hub.wire(Some(&own)).await,
    ];

    second.analyse(json!({ "depth": 4 })).await.best();
    let column = async |pointer| {
        let list = coach.read("/tokens?group=Juniors").await;
        list["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|token| token.pointer(pointer).unwrap().clone())
            .collect::<Vec<_>>()
    };
    eventually("the search to be counted", async || {
        column("/usage/searches").await[..3] == [0, 1, 0]
    })
    .await;
    assert_eq!(column("/expiresAt").await, ["2999-06-30T23:59:59.999Z"; 30]);

    coach.call(&format!("POST /tokens/{}/revoke", students[0].id), Value::Null).await;
    first.until_closed().await;
    second.analyse(json!({ "depth": 5 })).await.best();

    coach.call("POST /groups/revoke", json!({ "group": "Juniors" })).await;
    second.until_closed().await;
    assert_eq!(column("/state").await, ["revoked"; 30]);
    outside.analyse(json!({ "depth": 4 })).await.best();
}

#[tokio::test]
async fn a_reissued_token_replaces_the_lost_one_on_open_sockets_too() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let node = ada.add_node("Desktop").await;
    let _running = hub.node(&node).start().await;
    let lost =
        ada.add_token(json!({ "label": "Phone", "nodes": [node.id], "dailyMinutes": 5 })).await;
    let mut finder = hub.wire(Some(&lost)).await;

    let reissued =
        credential(&ada.call(&format!("POST /tokens/{}/reissue", lost.id), Value::Null).await);
    finder.until_closed().await;
    assert!(!hub.outpost(Some(&lost), &["analyse", "--depth", "1"]).status.success());
    hub.wire(Some(&reissued)).await.analyse(json!({ "depth": 4 })).await.best();
    assert_eq!(ada.read(&format!("/tokens/{}", lost.id)).await["dailyMinutes"], 5);
}

#[tokio::test]
async fn a_bad_value_is_refused_by_field_and_adds_nothing() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    for (field, value) in [
        ("label", json!(" \u{202e} ")),
        ("label", json!("x".repeat(65))),
        ("lastDay", json!("2001-01-01")),
        ("lastDay", json!("30.06.2999")),
        ("maxThreads", json!(0)),
        ("maxThreads", json!("two")),
        ("dailyMinutes", json!(u64::MAX)),
        ("dailyMinutes", json!(-1)),
        ("nodes", json!(["not an id"])),
        ("expiresAt", json!("2999-01-01")),
    ] {
        let mut body = json!({ "label": "Phone", "pool": true });
        body[field] = value;
        let reply = ada.api("POST /tokens", body).await;
        assert_eq!((reply.status, &reply.json()["field"]), (422, &json!(field)), "{reply:?}");
    }
    assert_eq!(
        ada.api("POST /tokens", json!({ "label": "Useless" })).await.json()["field"],
        "nodes"
    );
    assert_eq!(ada.api("POST /tokens", json!({ "label": "x".repeat(263_000) })).await.status, 413);
    assert_eq!(ada.read("/tokens").await["total"], 0);
}

#[tokio::test]
async fn names_stay_text_on_every_page() {
    const NAME: &str = "\"'><script>\u{202e}مريم";
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, NAME, &["--admin"]).await;
    let node = admin.add_node(NAME).await.id;
    let token = admin.add_token(json!({ "label": NAME, "group": NAME, "nodes": [node] })).await.id;
    admin.call("POST /account/keys", json!({ "label": NAME })).await;
    admin.call("POST /admin/invitations", json!({ "note": NAME })).await;
    let operator = super::visitor::text(&admin.read("/account").await["id"]);

    let pages = format!(
        "/nodes /nodes/{node} /tokens /tokens/{token} /tokens/new /tokens?search={NAME}&group={NAME} /account \
         /admin/log /admin/invitations /admin/nodes /admin/nodes/{node} /admin/operators /admin/operators/{operator}"
    );
    for path in pages.split(' ') {
        let page = admin.get(path).await.text;
        let (_, main) = page.split_once("<main").unwrap();
        assert!(main.contains("&lt;script&gt;") && !page.contains("<script>"), "{path}");
        assert!(
            path.contains('?') || main.contains("<bdi>\"'&gt;&lt;script&gt;مريم</bdi>"),
            "{path}"
        );
    }
}

#[tokio::test]
async fn what_is_handed_out_warns_of_a_loopback_address() {
    for (origin, warns) in [("", true), ("http://club.test", false)] {
        let hub = hub(&[("PUBLIC_ORIGIN", origin)]).await;
        let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
        let fields =
            [("label", "A"), ("name", "A"), ("group", "7b"), ("names", "B"), ("pool", "true")];
        for action in ["/tokens", "/groups", "/nodes", "/admin/invitations"] {
            let page = admin.post(action, &fields).await;
            assert_eq!(
                (page.status, page.text.contains("works only on the hub")),
                (200, warns),
                "{action}"
            );
        }
    }
}
