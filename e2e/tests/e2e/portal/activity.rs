//! An administrator sees who is searching, and can stop them.

use outpost_e2e::{RawSocket, TestHub, TestProcess, eventually, stand_in};
use outpost_protocol::STANDARD_FEN;
use serde_json::{Value, json};

use super::visitor::{PortalVisitor, hub, text};

/// A pool of one slot, whose engine takes a second for each depth.
pub async fn slow_pool(hub: &TestHub) -> TestProcess {
    let node = hub.add_node("Pool", &["--pool", "--trusted"]);
    let running = hub.node(&node).pool().only(stand_in("toy", &["--depth-ms=1000"])).start().await;
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
    running
}

/// Unlike a single search, a review does not end when it has to give way.
async fn start_review(wire: &mut RawSocket) {
    let review = json!({ "type": "review.run", "reviewId": 1, "engine": "toy", "fen": STANDARD_FEN, "moves": ["h2h4"], "depth": 60 });
    wire.send(review).await;
}

fn complaint(hub: &TestHub, arguments: &[&str]) -> String {
    let output = hub.command().arg("admin").args(arguments).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn searches_are_listed_by_whose_they_are_and_can_be_ended() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let _pool = slow_pool(&hub).await;
    let token = hub.add_token("Ada", &["--pool"]);
    let (mut ada, mut guest) =
        (hub.extended_wire(Some(&token)).await, hub.extended_wire(None).await);
    start_review(&mut ada).await;
    start_review(&mut guest).await;

    let mut seen = Value::Null;
    eventually("one of the four positions to run", async || {
        seen = admin.read("/admin/searches").await;
        seen["running"] == 1 && seen["waiting"] == 3
    })
    .await;
    assert_eq!(seen["items"][0]["node"]["name"], "Pool's node");
    let of_ada = admin.read("/admin/searches?search=ada").await["items"][0].take();
    assert_eq!((text(&of_ada["token"]), text(&of_ada["kind"])), (token.id, "review".into()));
    let listed = hub.admin(&["search", "list"]);
    for shown in [seen.to_string(), listed.to_string(), admin.get("/admin/searches").await.text] {
        assert!(
            shown.contains("Ada") && !shown.contains("rnbq") && !shown.contains("h2h4"),
            "{shown}"
        );
        assert!(!shown.contains("Ada's token"), "{shown}");
    }

    admin.call(&format!("POST /admin/searches/{}/end", text(&of_ada["id"])), Value::Null).await;
    let of_guest = listed.as_array().unwrap().iter().find(|row| row["guest"].is_string()).unwrap();
    hub.admin(&["search", "end", &text(&of_guest["id"])]);
    for wire in [&mut ada, &mut guest] {
        let failure = wire.receive_a("review.failed").await.to_string();
        assert!(failure.contains("an administrator of the hub ended"), "{failure}");
    }
    assert_eq!(hub.admin(&["search", "list"]), json!([]));
    assert!(
        complaint(&hub, &["search", "end", &text(&of_ada["id"])]).contains("there is no search")
    );
    let log = admin.read("/admin/log?search=search.end").await;
    assert_eq!((&log["total"], &log["items"][1]["subject"]["name"]), (&json!(2), &json!("Ada")));
}

#[tokio::test]
async fn with_no_hub_running_admin_says_so() {
    let mut hub = hub(&[]).await;
    hub.process.kill();
    assert!(complaint(&hub, &["search", "list"]).contains("no hub answered"));
}

#[tokio::test]
async fn the_heaviest_guest_is_found_and_blocked_while_tokens_at_that_address_work() {
    let mut hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let _pool = slow_pool(&hub).await;
    let token = hub.add_token("Ada", &["--pool"]);
    let (mut ada, mut guest) = (hub.wire(Some(&token)).await, hub.wire(None).await);
    ada.analyse(json!({ "depth": 1 })).await.best();
    guest.start(json!({})).await;

    let mut users = Value::Null;
    eventually("the guest to use most", async || {
        users = admin.read("/admin/usage?days=7").await["users"].take();
        users[0]["guest"].is_string() && users[1]["operator"]["name"] == "Ada"
    })
    .await;
    let id = text(&users[0]["guest"]);
    assert_eq!(hub.admin(&["usage"])[0]["id"], id);
    assert_eq!(admin.api("GET /admin/usage?days=0", Value::Null).await.json()["field"], "days");

    hub.admin(&["guest", "block", &id]);
    assert_eq!(guest.until_closed().await.0.last().unwrap()["code"], "unauthorized");
    ada.analyse(json!({ "depth": 2 })).await.best();
    hub.restart("TERM").await;
    assert_eq!(hub.wire(None).await.welcome["analysisDenied"], "no_token");
    assert_eq!(hub.admin(&["guest", "list"])[0]["id"], id);
    assert_eq!(admin.read("/admin/usage").await["users"][0]["blocked"], true);

    admin.call(&format!("POST /admin/guests/{id}/unblock"), Value::Null).await;
    assert_ne!(hub.wire(None).await.welcome["analysisDenied"], "no_token");
    assert_eq!(admin.read("/admin/guests").await["total"], 0);
}
