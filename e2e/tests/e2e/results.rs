//! Results are stored, served to whoever may see them, and taken back.

use std::{fs, path::PathBuf};

use outpost_client::{Query, ReviewQuery};
use outpost_e2e::{
    Credential, Postgres, TestHub, TestProcess, eventually, random_games, stand_in, within,
};
use outpost_protocol::{Game, STANDARD_FEN, client::Verification};
use serde_json::{Value, json};
use sqlx::{Connection, Executor, SqliteConnection};

use crate::portal::visitor::{self, PortalVisitor};

const STORED_BYTES: &str = "outpost_stored_result_bytes";
/// Without its move number. Black is a queen down.
const POSITION: &str = "r3k2r/ppp2ppp/2n5/8/8/2N5/PPP2PPP/R2QK2R b KQkq - 0";

/// A node with the toy engine, which logs what it is asked.
struct LoggedNode {
    log: PathBuf,
    process: TestProcess,
}

impl LoggedNode {
    async fn start(hub: &TestHub, node: &Credential, pool: &str) -> Self {
        let log = hub.folder().join(format!("{}.log", node.id));
        let engine = stand_in("toy", &["--log", log.to_str().unwrap()]);
        Self { process: hub.node(node).set("NODE_POOL", pool).only(engine).start().await, log }
    }

    fn searches(&self) -> usize {
        fs::read_to_string(&self.log)
            .unwrap()
            .lines()
            .filter(|line| line.starts_with("go "))
            .count()
    }
}

async fn database(hub: &TestHub) -> SqliteConnection {
    let file = hub.folder().join("hub.sqlite");
    SqliteConnection::connect(&format!("sqlite://{}", file.display())).await.unwrap()
}

async fn wait_for_rows(hub: &TestHub, rows: i64) {
    let mut database = database(hub).await;
    eventually(&format!("{rows} stored results"), async || {
        let count = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM results");
        count.fetch_one(&mut database).await.unwrap() == rows
    })
    .await;
}

/// Unlike an interactive search, a review is exact on a private node too, and so is stored.
async fn review_position(hub: &TestHub, token: &Credential, fen: &str) {
    let query = ReviewQuery::of(Game::new(fen, &[], false).unwrap()).depth(4).build();
    hub.client(Some(token)).await.review(query).finish().await.unwrap();
}

async fn cloud_eval(hub: &TestHub, fen: &str, more: &str) -> (u16, Value) {
    let path = format!("/api/cloud-eval?fen={}{more}", fen.replace(' ', "_"));
    let reply = visitor::send(hub.get(&path)).await;
    assert_eq!(reply.header("access-control-allow-origin"), "*");
    (reply.status, reply.json())
}

/// An empty `DATABASE_URL` is SQLite.
const SQLITE: (&str, &str) = ("DATABASE_URL", "");

#[tokio::test]
async fn a_trusted_result_survives_a_kill_and_answers_at_another_move_number() {
    let postgres = Postgres::shared().map(Postgres::new_database);
    for database in [""].into_iter().chain(postgres.as_deref()) {
        let mut hub = TestHub::bare(&[("DATABASE_URL", database)]).await;
        let node = hub.node(&hub.add_node("ann", &["--pool", "--trusted"])).pool().start().await;
        let ask = async |hub: &TestHub, token, number| {
            let search = json!({ "fen": format!("{POSITION} {number}"), "depth": 6, "multipv": 2 });
            hub.extended_wire(token).await.analyse(search).await
        };
        hub.wait_for_metric("outpost_pool_nodes", 1).await;
        let first = ask(&hub, None, 12).await;
        assert_eq!(first.end["verification"], "trusted");
        assert!(first.end["build"].as_str().unwrap().starts_with("Outpost"), "{}", first.end);
        eventually("the result to be stored", async || hub.metric(STORED_BYTES).await > 0.0).await;

        hub.restart("KILL").await;
        hub.wait_for_metric("outpost_pool_nodes", 1).await;
        let fen = format!("{POSITION} 77");
        let (status, cloud) = cloud_eval(&hub, &fen, "&multiPv=2").await;
        let last = &first.lines[first.lines.len() - 2..];
        assert_eq!((status, &cloud["depth"], &cloud["fen"]), (200, &json!(6), &json!(fen)));
        assert_eq!(cloud["pvs"][1]["cp"], -last[1]["score"]["cp"].as_i64().unwrap());
        assert_eq!(cloud_eval(&hub, &fen, "").await.1["pvs"], json!([cloud["pvs"][0]]));
        assert_eq!(cloud_eval(&hub, &fen, "&multiPv=3").await.0, 404);

        let stranger = hub.add_token("bob", &["--pool"]);
        // Only the store can answer now.
        node.signal("STOP");
        let second = ask(&hub, Some(&stranger), 40).await;
        assert_eq!(hub.metric("outpost_cache_hits_total").await, 1.0);
        let gist =
            |line: &Value| ["depth", "score", "pv", "nodes"].map(|field| line[field].clone());
        assert!(second.lines.iter().map(gist).eq(last.iter().map(gist)), "{second:?}");
        for field in ["bestMove", "build", "verification"] {
            assert_eq!(second.end[field], first.end[field]);
        }
    }
}

#[tokio::test]
async fn a_class_reviews_the_coachs_game_once() {
    let mut hub = TestHub::bare(&[SQLITE]).await;
    let node = hub.add_node("coach", &[]);
    let coach = LoggedNode::start(&hub, &node, "off").await;
    let students = [(); 3].map(|()| hub.add_token("coach", &["--node", &node.id]));
    let moves = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5"].map(|uci| uci.parse().unwrap());
    let game = Game::new(STANDARD_FEN, &moves, false).unwrap();
    let review = async |hub: &TestHub, student| {
        let client = hub.client(Some(student)).await;
        client.review(ReviewQuery::of(game.clone()).depth(5).build()).finish().await.unwrap()
    };
    let first = review(&hub, &students[0]).await;
    assert_eq!((first.build.is_some(), first.verification), (true, Verification::Trusted));
    let searched = coach.searches();
    assert_eq!(review(&hub, &students[1]).await, first);

    wait_for_rows(&hub, 6).await;
    hub.restart("KILL").await;
    coach.process.wait_for_nth("linked to the hub", 2).await;
    assert_eq!(review(&hub, &students[2]).await, first);
    assert_eq!(coach.searches(), searched);

    // The same build on someone else's node knows nothing of it.
    let node = hub.add_node("rival", &[]);
    let rival = LoggedNode::start(&hub, &node, "off").await;
    let (before, token) = (rival.searches(), hub.add_token("rival", &["--node", &node.id]));
    review(&hub, &token).await;
    assert!(rival.searches() >= before + 6);
}

#[tokio::test]
async fn cloud_eval_serves_no_private_unchecked_or_withdrawn_result() {
    let hub = TestHub::bare(&[SQLITE]).await;
    let fens = Vec::from_iter(random_games(5).take(3).map(|game| game.fen()));
    let search = |n: usize| json!({ "fen": fens[n], "depth": 4 });

    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let slow = stand_in("toy", &["--depth-ms", "100"]);
    let _trusted = hub.node(&node).set("NODE_POOL", "on").only(slow).start().await;
    let volunteer = LoggedNode::start(&hub, &hub.add_node("vic", &["--pool"]), "on").await;
    volunteer.process.wait_for("Serving the pool").await;
    let own = hub.add_token("ann", &["--node", &node.id]);
    review_position(&hub, &own, &fens[1]).await;

    // Its owner keeps the trusted node busy, so nobody can check the volunteer.
    let mut owner = hub.wire(Some(&own)).await;
    owner.start(json!({})).await;
    owner.receive_a("info").await;
    let asker = hub.add_token("bob", &["--pool"]);
    let unchecked = hub.extended_wire(Some(&asker)).await.analyse(search(0)).await;
    assert_eq!(unchecked.end["verification"], "unchecked");
    wait_for_rows(&hub, 2).await;
    assert_eq!(cloud_eval(&hub, &fens[0], "").await.0, 404);
    drop((volunteer, owner));
    hub.wait_for_metric("outpost_nodes", 1).await;

    hub.wire(None).await.analyse(search(2)).await.best();
    eventually("the pool's result to be served", async || {
        cloud_eval(&hub, &fens[2], "").await.0 == 200
    })
    .await;
    let (status, refusal) = cloud_eval(&hub, &fens[1], "").await;
    assert_eq!((status, refusal["error"].is_string()), (404, true));

    hub.admin(&["node", "distrust", &node.id]);
    eventually("the result to be withdrawn", async || {
        cloud_eval(&hub, &fens[2], "").await.0 == 404
    })
    .await;
}

#[tokio::test]
async fn cloud_eval_names_a_bad_field_and_needs_a_token_where_the_socket_does() {
    let open = TestHub::bare(&[]).await;
    for (fen, more, field) in [
        ("8/8/8/8/8/8/8/8 w", "", "fen"),
        ("", "", "fen"),
        (STANDARD_FEN, "&multiPv=0", "multiPv"),
        (STANDARD_FEN, "&variant=atomic", "variant"),
    ] {
        let (status, refusal) = cloud_eval(&open, fen, more).await;
        assert_eq!((status, &refusal["field"]), (422, &json!(field)));
    }
    within("the rate limit", async { while cloud_eval(&open, STANDARD_FEN, "").await.0 != 429 {} })
        .await;

    let from_page = |hub: &TestHub| {
        hub.get("/api/cloud-eval?fen=4k3/8/8/8/8/8/8/R3K3_w")
            .header("origin", "https://example.org")
    };
    assert_eq!(visitor::send(from_page(&open)).await.status, 401);

    let closed = TestHub::bare(&[("PUBLIC_ANALYSIS", "off")]).await;
    assert_eq!(cloud_eval(&closed, STANDARD_FEN, "").await.0, 401);
    let token = closed.add_token("ann", &["--pool"]);
    assert_eq!(visitor::send(from_page(&closed).bearer_auth(token.token)).await.status, 404);
}

#[tokio::test]
async fn clients_with_extensions_are_told_what_is_withdrawn() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &["--pool", "--trusted"]);
    let _trusted = LoggedNode::start(&hub, &node, "on").await;
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
    let output = hub.outpost(None, &["analyse", "--depth", "3", "--verify", "--json"]);
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((printed["build"].is_string(), &printed["verification"]), (true, &json!("trusted")));

    let mut plain = hub.wire(None).await;
    let end = plain.analyse(json!({ "depth": 3 })).await.end;
    assert_eq!((end.get("build"), end.get("verification")), (None, None));
    let client = hub.client(None).await;
    let search = client.search(Query::of(Game::default()).depth(3).build());
    let review = client.review(ReviewQuery::of(Game::default()).depth(3).build());
    let withdrawals = [search.withdrawal(), review.withdrawal()];
    search.finish().await.unwrap();
    review.finish().await.unwrap();

    hub.admin(&["node", "distrust", &node.id]);
    for withdrawal in withdrawals {
        assert!(within("a withdrawal", withdrawal.happens()).await);
    }
    plain.assert_quiet().await;
}

#[tokio::test]
async fn deleting_an_account_deletes_its_private_results_alone() {
    let hub = visitor::hub(&[SQLITE]).await;
    let public = hub.add_node("hub", &["--pool", "--trusted"]);
    let _public = LoggedNode::start(&hub, &public, "on").await;
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let node = ada.add_node("Laptop").await;
    let _private = LoggedNode::start(&hub, &node, "off").await;
    for (settings, fen) in [
        (json!({ "label": "Private", "nodes": [node.id] }), STANDARD_FEN),
        (json!({ "label": "Pool", "pool": true }), POSITION),
    ] {
        let token = ada.add_token(settings).await;
        review_position(&hub, &token, fen).await;
    }
    wait_for_rows(&hub, 2).await;

    ada.call("POST /account/delete", json!({ "name": "Ada" })).await;
    let owners = sqlx::query_scalar::<_, Option<String>>("SELECT owner FROM results");
    assert_eq!(owners.fetch_all(&mut database(&hub).await).await.unwrap(), [None]);
    assert!(
        ada.get("/privacy").await.text.contains("Deleting that node, that token or their account")
    );
}

#[tokio::test]
async fn a_full_store_drops_what_was_used_longest_ago() {
    let hub = TestHub::start(&[SQLITE, ("RESULT_STORE_MB", "1")]).await;
    hub.wait_for_metric("outpost_pool_nodes", 1).await;
    let fens = Vec::from_iter(random_games(8).take(3).map(|game| game.fen()));
    let (mut wire, mut database) = (hub.wire(None).await, database(&hub).await);
    for (rows, fen) in (1..).zip(&fens) {
        wire.analyse(json!({ "fen": fen, "depth": 3 })).await.best();
        wait_for_rows(&hub, rows).await;
    }
    let mut latest_use = async || {
        let query = sqlx::query_scalar::<_, i64>("SELECT MAX(used_at) FROM results");
        query.fetch_one(&mut database).await.unwrap()
    };
    let before = latest_use().await;
    assert_eq!(cloud_eval(&hub, &fens[0], "").await.0, 200);
    eventually("the use to be recorded", async || latest_use().await > before).await;

    // Two now fit.
    let enlarge = "BEGIN IMMEDIATE; UPDATE results SET bytes = 400000; UPDATE result_total SET bytes = 1200000; COMMIT";
    database.execute(enlarge).await.unwrap();
    hub.wait_for_metric(STORED_BYTES, 800_000).await;
    for (fen, status) in fens.iter().zip([200, 404, 200]) {
        assert_eq!(cloud_eval(&hub, fen, "").await.0, status, "{fen}");
    }
}
