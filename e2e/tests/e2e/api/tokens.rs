//! Tokens that are bound to a site, and tokens that have the built-in node.

use futures_util::{SinkExt, StreamExt};
use outpost_e2e::{Credential, TestHub, eventually, within};
use serde_json::{Value, json};
use tokio_tungstenite::{
    connect_async,
    tungstenite::{Message, client::IntoClientRequest},
};

use super::user::ApiUser;
use crate::portal::visitor::{PortalVisitor, send};

const CLUB: &str = "https://club.example";
const RIVAL: &str = "https://rival.example";

/// Says `hello` from a page of `origin`. Gives the function that reads the next frame.
async fn page_socket(
    hub: &TestHub,
    origin: &str,
    token: &Credential,
) -> impl AsyncFnMut() -> Value + use<> {
    let mut request = hub.url("ws", "/ws").into_client_request().unwrap();
    request.headers_mut().insert("origin", origin.parse().unwrap());
    let (mut socket, _) = connect_async(request).await.unwrap();
    let hello = json!({ "type": "hello", "protocolVersion": 1, "token": token.token });
    socket.send(Message::text(hello.to_string())).await.unwrap();
    async move || match within("a frame", socket.next()).await.unwrap().unwrap() {
        Message::Text(text) => serde_json::from_str(&text).unwrap(),
        Message::Close(_) => json!("closed"),
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_bound_token_works_only_on_its_sites_pages() {
    let sites = format!("{CLUB},{RIVAL}");
    let hub = TestHub::start(&[("ALLOWED_ORIGINS", &sites), ("LICHESS_URL", "off")]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let settings = |origin: &str| json!({ "label": "Site", "pool": true, "origin": origin });
    let token = ada.add_token(settings("https://Club.example:443/")).await;
    let address = format!("/tokens/{}", token.id);
    assert_eq!(ada.read(&address).await["origin"], CLUB);
    for bad in [
        "club.example",
        "https://club.example/page",
        "https://*.club.example",
        &format!("https://{}.example", "a".repeat(250)),
    ] {
        assert_eq!(ada.api("POST /tokens", settings(bad)).await.json()["field"], "origin", "{bad}");
    }

    let program = ApiUser::holding(&hub, &token);
    for (user, status) in [
        (program.with_header("origin", CLUB), 200),
        (program.with_header("referer", "https://club.example/games?a=1"), 200),
        (program.with_header("origin", RIVAL).with_header("referer", CLUB), 403),
        (program.with_header("origin", "http://club.example"), 403),
        (program.with_header("origin", "https://club.example.rival.example"), 403),
        (program.with_header("origin", "null").with_header("referer", CLUB), 403),
        (program.clone(), 403),
    ] {
        for (route, body) in [("POST /analyse", r#"{"depth": 1}"#), ("GET /jobs", "")] {
            assert_eq!(user.ask(route, body).await.status, status, "{route} {user:?}");
        }
    }
    let look_up = hub.get("/api/cloud-eval").header("origin", RIVAL).bearer_auth(&token.token);
    assert_eq!(send(look_up).await.status, 403);

    assert_eq!(hub.wire(Some(&token)).await.welcome["code"], "unauthorized");
    let mut elsewhere = page_socket(&hub, RIVAL, &token).await;
    assert_eq!(elsewhere().await["message"], format!("this token works only on pages of {CLUB}"));
    assert_eq!(elsewhere().await, "closed");
    let mut at_home = page_socket(&hub, CLUB, &token).await;
    assert_eq!(at_home().await["capabilities"]["analysis"], true);

    let moved = ada.post(&address, &[("label", "Site"), ("pool", "true"), ("origin", RIVAL)]).await;
    assert_eq!(moved.status, 303);
    assert_eq!(at_home().await["code"], "unauthorized");
    assert_eq!(at_home().await, "closed");

    let by_command = hub.add_token("Ada", &["--pool", "--origin", CLUB]);
    assert_eq!(hub.row("token", &by_command)["origin"], CLUB);
}

#[tokio::test]
async fn an_administrator_gives_tokens_the_built_in_node_outside_the_pools_budget() {
    let mut hub =
        TestHub::start(&[("POOL_DAILY_BUDGET_MIN", "0.001"), ("LICHESS_URL", "off")]).await;
    let coach = PortalVisitor::join(&hub, "Coach", &["--admin"]).await;
    let other = PortalVisitor::join(&hub, "Other", &[]).await;
    let own = json!({ "label": "Own", "nodes": ["builtins"] });
    assert!(coach.get("/groups/new").await.text.contains(r#"value="builtins" checked"#));
    assert!(!other.get("/groups/new").await.text.contains("builtins"));
    let refused = other.api("POST /tokens", own.clone()).await;
    assert!(refused.status == 422 && refused.text.contains("administrator"), "{refused:?}");

    let pooled = coach.add_token(json!({ "label": "Pooled", "pool": true })).await;
    let pooled = ApiUser::holding(&hub, &pooled);
    let student = coach.add_token(own.clone()).await;
    assert_eq!(pooled.call("POST /analyse", json!({ "depth": 99 })).await["limit"], "budget");
    assert_eq!(pooled.ask("POST /analyse", "").await.status, 429);

    // The operator may edit a token that the command line gave the node, and it keeps it.
    let given = hub.add_token("Other", &["--built-in-node"]);
    other.call(&format!("PUT /tokens/{}", given.id), own).await;
    hub.restart("TERM").await;
    for token in [&student, &given] {
        let user = ApiUser::holding(&hub, token);
        let analysis = user.call("POST /analyse", json!({ "movetime": 200 })).await;
        assert_eq!((&analysis["reason"], &analysis["budget"]), (&json!("completed"), &Value::Null));
        let job = user.call("POST /jobs?kind=review&nodes=500", "1. e4 e5 *").await;
        let job = format!("GET /jobs/{}", job["id"].as_str().unwrap());
        eventually("the job", async || user.call(&job, "").await["state"] == "done").await;
    }
    let node = &hub.wire(Some(&student)).await.welcome["node"];
    assert_eq!(node, &json!({ "name": "Built-in node", "shared": false }));

    hub.admin(&["operator", "demote", "Coach"]);
    assert_eq!(hub.row("token", &student)["nodes"], json!([]));
    assert_eq!(hub.row("token", &given)["nodes"], json!(["builtins"]));
}
