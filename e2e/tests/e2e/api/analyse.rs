//! `POST /api/v1/analyse`.

use outpost_e2e::{TestHub, TestProcess, stand_in};
use serde_json::{Value, json};

use super::user::ApiUser;
use crate::rooms::sit_down;

const ANALYSE: &str = "POST /analyse";

/// A hub whose pool is one slot of an engine that takes 20 s to reach depth 99, and no CPU.
async fn slow_pool(settings: &[(&str, &str)]) -> (TestHub, TestProcess) {
    let hub = TestHub::bare(settings).await;
    let node = hub.node(&hub.add_node("ann", &["--pool", "--trusted"])).pool();
    let node = node.only(stand_in("toy", &["--depth-ms", "200"])).start().await;
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
    (hub, node)
}

fn endless() -> Value {
    json!({ "depth": 99 })
}

fn without_timing(mut analysis: Value) -> Value {
    for line in analysis["lines"].as_array_mut().unwrap() {
        line.as_object_mut().unwrap().retain(|field, _| field != "time" && field != "nps");
    }
    analysis
}

#[tokio::test]
async fn it_answers_as_the_command_does_at_once_or_with_live_lines() {
    let hub = TestHub::start(&[]).await;
    let guest = ApiUser::guest(&hub);
    let search =
        json!({ "moves": ["e2e4", "e5", "Nf3"], "depth": 5, "multipv": 2, "verify": true });

    let mut events = guest.stream(search.clone()).await.rest().await;
    let (name, streamed) = events.pop().unwrap();
    events.retain(|(name, _)| name == "lines");
    let depths = Vec::from_iter(events.iter().map(|(_, lines)| lines[1]["depth"].clone()));
    assert_eq!((&*name, json!(depths)), ("result", json!([1, 2, 3, 4, 5])));
    assert_eq!(events[4].1[0]["san"], streamed["lines"][0]["san"]);

    let flags = ["analyse", "--json", "--moves", "e4 e5 Nf3", "--depth", "5", "--multipv", "2"];
    let printed =
        without_timing(serde_json::from_slice(&hub.outpost(None, &flags).stdout).unwrap());
    assert_eq!(printed["verification"], "trusted");
    assert_eq!(without_timing(streamed), printed);
    assert_eq!(without_timing(guest.call(ANALYSE, search).await), printed);

    let mated = guest.call(ANALYSE, json!({ "moves": ["f3", "e5", "g4", "Qh4#"] })).await;
    assert_eq!((&mated["bestMove"], &mated["lines"]), (&Value::Null, &json!([])));
    let only = guest.call(ANALYSE, json!({ "depth": 2, "searchmoves": ["a3"], "fen": null })).await;
    assert_eq!(only["bestMove"], "a2a3");
    assert_eq!(guest.call(ANALYSE, "").await["reason"], "completed");
}

#[tokio::test]
async fn a_bad_request_is_refused_by_field() {
    let (hub, _node) = slow_pool(&[]).await;
    let plain = ApiUser::guest(&hub);
    let streaming = plain.with_header("accept", "text/event-stream");
    for (field, value, cause) in [
        ("fen", json!("4k3/8/8/8/8/8/8/8 w"), "king is missing"),
        ("moves", json!(["e4", "e4"]), "1... e4 is not a legal move"),
        ("moves", json!("e4"), "expected a sequence"),
        ("moves", json!(["Nf3", "Nf6", "Ng1", "Ng8"].repeat(251)), "1000 plies"),
        ("searchmoves", json!(["e2e5"]), "not a legal move"),
        ("engine", json!("absent"), "no connected node offers"),
        ("engine", json!("a b"), "an engine id"),
        ("depth", json!(0), "from 1 to 99"),
        ("depth", json!("deep"), "invalid type"),
        ("nodes", json!(-1), "invalid value"),
        ("movetime", json!(600_001), "at most 600000"),
        ("multipv", json!(60), "at most"),
        ("threads", json!(2), "at most 1"),
        ("seed", json!(1), "without elo"),
        ("dept", json!(5), "unknown field"),
    ] {
        for user in [&plain, &streaming] {
            let reply = user.ask(ANALYSE, json!({ field: value })).await;
            assert_eq!((reply.status, &reply.json()["field"]), (422, &json!(field)), "{reply:?}");
            assert!(reply.text.contains(cause), "{reply:?}");
        }
    }
    let long = json!({ "fen": " ".repeat(16 << 10) }).to_string();
    for (body, status) in [("[]", 400), ("depth=5", 400), (&long, 413)] {
        let reply = plain.ask(ANALYSE, body).await;
        assert_eq!((reply.status, reply.json()["error"].is_string()), (status, true), "{reply:?}");
    }
}

#[tokio::test]
async fn a_search_ends_when_its_client_leaves() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    // Left alone, each search would last longer than the test waits.
    let _node = hub.node(&node).only(stand_in("toy", &["--depth-ms", "1500"])).start().await;
    let user = ApiUser::holding(&hub, &hub.add_token("ann", &["--node", &node.id]));

    tokio::select! {
        reply = user.ask(ANALYSE, endless()) => panic!("{reply:?}"),
        () = hub.wait_for_metric("outpost_slots_busy", 1) => {}
    }
    hub.wait_for_metric("outpost_slots_busy", 0).await;

    let running = user.stream(endless()).await;
    let mut waiting = user.stream(endless()).await;
    assert_eq!(waiting.next().await.unwrap(), ("queued".to_owned(), json!({ "position": 1 })));
    drop((waiting, running));
    hub.wait_for_metric("outpost_searches", 0).await;
}

#[tokio::test]
async fn guests_have_the_sockets_session_cap_and_budget() {
    let settings = [
        ("PUBLIC_ORIGIN", "https://chess.example.org"),
        ("PUBLIC_ANALYSIS", "on"),
        ("POOL_DAILY_BUDGET_MIN", "0.02"),
        ("MAX_SESSIONS_PER_IP", "1"),
    ];
    let (hub, _node) = slow_pool(&settings).await;
    let guest = ApiUser::guest(&hub);
    let mut socket = hub.wire(None).await;
    socket.analyse(json!({ "depth": 1 })).await.best();
    let crowded = guest.ask(ANALYSE, endless()).await;
    assert!(crowded.status == 429 && crowded.text.contains("too many sessions"), "{crowded:?}");
    socket.send(json!({ "type": "release", "sessionId": "s" })).await;
    socket.assert_quiet().await;

    let cut = guest.call(ANALYSE, endless()).await;
    assert_eq!((&cut["limit"], &cut["budget"]["remainingMs"]), (&json!("budget"), &json!(0)));
    let spent = guest.ask(ANALYSE, endless()).await;
    assert!(spent.status == 429 && spent.text.contains("budget is spent"), "{spent:?}");
}

#[tokio::test]
async fn a_game_a_revocation_or_a_lost_node_stops_analysis() {
    let (hub, mut node) = slow_pool(&[]).await;
    let [seated, revoked] = [(); 2].map(|()| hub.add_token("bob", &["--pool"]));
    let (mut white, mut black) = (hub.wire(Some(&seated)).await, hub.wire(None).await);
    sit_down(&mut white, &mut black).await;
    let player = ApiUser::holding(&hub, &seated);
    assert_eq!(player.ask(ANALYSE, endless()).await.status, 403);
    for route in ["GET /explorer", "GET /opponent?player=a&color=white", "PUT /jobs/any/tree"] {
        assert_eq!(player.ask(route, "{}").await.status, 403, "{route}");
    }
    let stored = hub.get("/api/cloud-eval?fen=4k3/8/8/8/8/8/8/R3K3_w").bearer_auth(&seated.token);
    assert_eq!(stored.send().await.unwrap().status(), 403);

    let events = ApiUser::holding(&hub, &revoked).stream(endless()).await;
    hub.admin(&["token", "revoke", &revoked.id]);
    let (name, refusal) = events.last().await;
    assert_eq!((&*name, &refusal["status"]), ("error", &json!(401)), "{refusal}");

    let events = ApiUser::guest(&hub).stream(endless()).await;
    hub.wait_for_metric("outpost_slots_busy", 1).await;
    node.kill();
    let (name, refusal) = events.last().await;
    assert_eq!((&*name, &refusal["status"]), ("error", &json!(502)), "{refusal}");
    assert_eq!(ApiUser::guest(&hub).ask(ANALYSE, "").await.status, 503);
}

#[tokio::test]
async fn a_stopping_hub_gives_the_best_move_so_far() {
    let (hub, _node) = slow_pool(&[]).await;
    let mut events = ApiUser::guest(&hub).stream(endless()).await;
    while events.next().await.unwrap().0 != "lines" {}
    hub.process.signal("TERM");
    let (name, result) = events.last().await;
    assert_eq!((&*name, &result["reason"]), ("result", &json!("stopped")), "{result}");
    assert!(result["bestMove"].is_string());
}

#[tokio::test]
async fn any_page_may_call_and_can_read_a_refusal() {
    let hub = TestHub::bare(&[]).await;
    let page = ApiUser::guest(&hub).with_header("origin", "https://club.example");
    let preflight = page.with_header("access-control-request-method", "POST");
    let preflight = preflight.ask("OPTIONS /analyse", "").await;
    assert!(preflight.header("access-control-allow-headers").contains("authorization"));

    let refused = async |route, status| {
        let reply = page.ask(route, "").await;
        assert_eq!(reply.header("access-control-allow-origin"), "*", "{reply:?}");
        assert!(reply.json()["error"].is_string(), "{reply:?}");
        assert!(reply.status == status || reply.status == 429, "{reply:?}");
        reply
    };
    for (route, status) in [(ANALYSE, 401), ("GET /analyse", 405), ("GET /absent", 404)] {
        assert_eq!(refused(route, status).await.status, status);
    }
    for sent in 0.. {
        let reply = refused(ANALYSE, 401).await;
        if reply.status == 429 {
            assert!(sent > 500 && reply.header("retry-after").parse::<u64>().is_ok(), "{reply:?}");
            break;
        }
        assert!(sent < 20_000, "no request was refused");
    }
}
