//! Who is let in, and who is put out.

use outpost_e2e::{Credential, TestHub, stand_in};
use serde_json::json;
use tokio_tungstenite::{
    connect_async,
    tungstenite::{Error, client::IntoClientRequest},
};

fn pretend(token: &str) -> Credential {
    Credential { id: String::new(), token: token.to_owned() }
}

/// The HTTP status of an attempt to open a socket with these headers.
async fn upgrade_status(hub: &TestHub, path: &str, headers: &[(&'static str, &str)]) -> u16 {
    let mut request = hub.url("ws", path).into_client_request().unwrap();
    for &(name, value) in headers {
        request.headers_mut().insert(name, value.parse().unwrap());
    }
    match connect_async(request).await {
        Ok((_, response)) => response.status().as_u16(),
        Err(Error::Http(response)) => response.status().as_u16(),
        Err(error) => panic!("{error}"),
    }
}

#[tokio::test]
async fn revoking_one_student_cuts_off_only_them_and_nothing_reaches_the_pool() {
    let hub = TestHub::start(&[]).await;
    let node = hub.add_node("coach", &[]);
    let students = [0; 2].map(|_| hub.add_token("coach", &["--node", &node.id]));
    let mut process = hub.node(&node).set("NODE_CPUS", "2").start().await;
    let (mut revoked, mut kept) =
        (hub.wire(Some(&students[0])).await, hub.wire(Some(&students[1])).await);
    for wire in [&mut revoked, &mut kept] {
        wire.start(json!({})).await;
        wire.receive_a("info").await;
    }

    hub.admin(&["token", "revoke", &students[0].id]);
    let (frames, code) = revoked.until_closed().await;
    let ends: Vec<_> = frames
        .iter()
        .filter(|frame| frame["type"] != "info")
        .map(|f| (&f["code"], &f["searchId"]))
        .collect();
    assert_eq!(ends, [(&json!("unauthorized"), &json!(1)), (&json!("unauthorized"), &json!(null))]);
    assert_eq!(code, Some(1008));
    assert_eq!(hub.wire(Some(&students[0])).await.welcome["analysisDenied"], "revoked");
    hub.wait_for_metric("outpost_slots_busy", 1).await;

    process.kill();
    let answer = kept.finish().await;
    assert!(
        answer.error().0 == "engine_crashed" && answer.error().1.contains("offline"),
        "{answer:?}"
    );
    assert_eq!(hub.wire(Some(&students[1])).await.welcome["analysisDenied"], "node_offline");
    assert_eq!(hub.metric(r#"outpost_pool_seconds_total{work="search"}"#).await, 0.0);
}

#[tokio::test]
async fn expiry_reaches_an_open_socket() {
    let hub = TestHub::start(&[]).await;
    let token = hub.add_token("ann", &["--pool", "--expires-in", "5s"]);
    let mut wire = hub.wire(Some(&token)).await;
    assert_eq!(wire.welcome["capabilities"]["analysis"], true);
    let (frames, code) = wire.until_closed().await;
    assert_eq!((&frames[0]["message"], code), (&json!("the token has expired"), Some(1008)));
    assert_eq!(hub.wire(Some(&token)).await.welcome["analysisDenied"], "expired");
}

#[tokio::test]
async fn a_revoked_node_stops_for_good() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let mut process = hub.node(&node).start().await;
    hub.admin(&["node", "revoke", &node.id]);
    process.wait_for("revoked").await;
    assert!(!process.exited().await.success());
}

#[tokio::test]
async fn a_disabled_operators_node_is_cut_off_and_returns_when_they_are_enabled() {
    let hub = TestHub::bare(&[]).await;
    let process = hub.node(&hub.add_node("bob", &[])).start().await;
    hub.admin(&["operator", "revoke", "bob"]);
    process.wait_for("operator is disabled").await;
    hub.wait_for_metric("outpost_nodes", 0).await;
    hub.admin(&["operator", "enable", "bob"]);
    hub.wait_for_metric("outpost_nodes", 1).await;
}

#[tokio::test]
async fn a_hub_that_others_can_reach_serves_no_guests() {
    for setting in
        [("PUBLIC_ORIGIN", "https://chess.example.org"), ("TRUSTED_PROXIES", "10.0.0.0/8")]
    {
        assert_eq!(
            TestHub::bare(&[setting]).await.wire(None).await.welcome["analysisDenied"],
            "no_token"
        );
    }
    let hub = TestHub::start(&[("ACCESS_TOKEN", "open sesame")]).await;
    assert_eq!(hub.wire(None).await.welcome["analysisDenied"], "no_token");
    assert_eq!(
        hub.wire(Some(&pretend("open says me"))).await.welcome["analysisDenied"],
        "bad_token"
    );
    let mut wire = hub.wire(Some(&pretend("open sesame"))).await;
    assert_eq!(wire.welcome["node"]["shared"], false);
    wire.analyse(json!({ "depth": 2 })).await.best();
}

#[tokio::test]
async fn guests_have_a_budget_and_a_session_cap_for_each_address() {
    let settings = [
        ("PUBLIC_ORIGIN", "https://chess.example.org"),
        ("PUBLIC_ANALYSIS", "on"),
        ("POOL_DAILY_BUDGET_MIN", "0.005"),
        ("MAX_SESSIONS_PER_IP", "1"),
    ];
    let mut hub = TestHub::start(&settings).await;
    let (mut first, mut second) = (hub.wire(None).await, hub.wire(None).await);
    assert_eq!(first.welcome["node"]["shared"], true);
    assert_eq!(first.analyse(json!({})).await.end["reason"], "limit");
    assert!(second.analyse(json!({ "depth": 1 })).await.error().1.contains("too many sessions"));
    let answer = first.analyse(json!({ "movetime": 100 })).await;
    assert!(answer.error().1.contains("budget is spent; it returns at"), "{answer:?}");

    hub.restart("TERM").await;
    assert_eq!(hub.wire(None).await.welcome["analysisDenied"], "budget_exhausted");
}

#[tokio::test]
async fn a_class_behind_one_address_outlasts_a_mistyped_token() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("coach", &[]);
    let students: Vec<_> = (0..25).map(|_| hub.add_token("coach", &["--node", &node.id])).collect();
    let mistyped = pretend(&students[0].token.replace("dc1_", "dcl_"));
    let mut answers = Vec::new();
    for _ in 0..25 {
        let welcome = hub.wire(Some(&mistyped)).await.welcome;
        answers.push(
            welcome["analysisDenied"].as_str().or(welcome["code"].as_str()).unwrap().to_owned(),
        );
    }
    assert_eq!((&*answers[0], &*answers[24]), ("bad_token", "rate_limited"));

    let toy = stand_in("toy", &["--depth-ms", "100"]);
    let _node = hub.node(&node).set("NODE_CPUS", "4").only(toy).start().await;
    let mut wires = Vec::new();
    for student in &students {
        let mut wire = hub.wire(Some(student)).await;
        wire.start(json!({})).await;
        wires.push(wire);
    }
    for wire in &mut wires {
        assert_eq!(wire.receive().await["type"], "info");
    }
}

#[tokio::test]
async fn other_sites_and_other_host_names_are_refused() {
    let hub = TestHub::bare(&[("PUBLIC_ORIGIN", "https://chess.example.org/")]).await;
    let own = hub.url("http", "");
    let cases: [(&str, &[_], u16); 9] = [
        ("/ws", &[], 101),
        ("/ws", &[("origin", &*own)], 101),
        ("/ws", &[("origin", "https://chess.example.org"), ("host", "chess.example.org")], 101),
        ("/ws", &[("origin", "capacitor://app.daisychess.org")], 101),
        ("/ws", &[("origin", "https://other.example")], 403),
        ("/ws", &[("origin", "null")], 403),
        ("/ws", &[("origin", "http://rebound.example"), ("host", "rebound.example")], 403),
        ("/link", &[("host", "hub:8580")], 101),
        ("/link", &[("origin", "http://rebound.example"), ("host", "rebound.example")], 403),
    ];
    for (path, headers, status) in cases {
        assert_eq!(upgrade_status(&hub, path, headers).await, status, "{path} {headers:?}");
    }
}

#[tokio::test]
async fn figures_are_for_the_hubs_own_machine_or_a_token() {
    let hub = TestHub::bare(&[("METRICS_TOKEN", "watcher")]).await;
    for (path, when_proxied) in [("/health", 200), ("/health/detail", 403), ("/metrics", 403)] {
        let proxied = || hub.get(path).header("x-forwarded-for", "198.51.100.7");
        let requests = [
            hub.get(path),
            proxied(),
            proxied().bearer_auth("wrong"),
            proxied().bearer_auth("watcher"),
        ];
        let mut statuses = Vec::new();
        for request in requests {
            statuses.push(request.send().await.unwrap().status().as_u16());
        }
        assert_eq!(statuses, [200, when_proxied, when_proxied, 200], "{path}");
    }
}

#[tokio::test]
async fn a_flood_of_requests_is_refused() {
    let hub = TestHub::bare(&[("TRUSTED_PROXIES", "127.0.0.1")]).await;
    let status = async |from| {
        hub.get("/health").header("x-forwarded-for", from).send().await.unwrap().status()
    };
    let mut sent = 0;
    while status("198.51.100.7").await == 200 {
        sent += 1;
        assert!(sent < 20_000, "no request was refused");
    }
    assert!(sent >= 1500);
    assert_eq!(status("198.51.100.8").await, 200);
}
