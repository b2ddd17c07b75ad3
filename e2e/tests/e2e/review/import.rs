//! Games from stand-ins for Lichess and chess.com.

use std::{
    collections::HashMap,
    process::Output,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{
    Json, Router,
    extract::{Query, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::get,
};
use outpost_e2e::TestHub;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{SCHOLARS_MATE, json_lines, save, stderr};

/// It is busy the first time that it is asked.
async fn lichess_export(
    State(was_asked): State<Arc<AtomicBool>>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
) -> Response {
    if !was_asked.swap(true, Ordering::Relaxed) {
        return (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "0")], "<html>").into_response();
    }
    if headers["accept"] != "application/x-chess-pgn" || query["clocks"] != "true" {
        return StatusCode::BAD_REQUEST.into_response();
    }
    let kinds = query.get("perfType").map_or("atomic,blitz", String::as_str);
    let atomic = kinds.contains("atomic").then_some("[Variant \"Atomic\"]\n\n1. e4 *\n\n");
    let blitz = std::iter::repeat_n(SCHOLARS_MATE, if kinds.contains("blitz") { 9 } else { 0 });
    let games = atomic.into_iter().chain(blitz).take(query["max"].parse().unwrap());
    games.collect::<String>().into_response()
}

fn chesscom(answer: Value) -> axum::routing::MethodRouter<Arc<AtomicBool>> {
    get(|headers: HeaderMap| async move {
        let has_contact = headers["user-agent"].to_str().unwrap().contains("contact: ");
        if has_contact { Ok(Json(answer)) } else { Err(StatusCode::FORBIDDEN) }
    })
}

async fn review_online(hub: &TestHub, arguments: &[&str]) -> Output {
    let game = |white: &str| json!({"rules": "chess", "pgn": format!("[White \"{white}\"]\n\n1. d4 d5 *")});
    let months = ["2024/12", "2025/01"].map(|month| format!("https://api.chess.example/{month}"));
    let sites = Router::new()
        .route("/api/games/user/ann", get(lichess_export))
        .route("/pub/player/ann/games/archives", chesscom(json!({ "archives": months })))
        .route(
            "/pub/player/ann/games/2024/12",
            chesscom(json!({"games": [game("oldest"), game("older")]})),
        )
        .route(
            "/pub/player/ann/games/2025/01",
            chesscom(json!({"games": [game("new"), {"rules": "bughouse"}]})),
        )
        .route("/pub/player/ben/games/archives", chesscom(json!({ "archives": months })))
        .route("/pub/player/ben/games/2024/12", chesscom(json!({"games": [game("kept")]})))
        .with_state(Arc::default());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, sites).into_future());

    let mut command = hub.client_command("outpost", None);
    command.env("LICHESS_URL", &address).env("CHESSCOM_URL", &address);
    command.args(["review", "--depth=1", "--json"]).args(arguments);
    tokio::process::Command::from(command).output().await.unwrap()
}

#[tokio::test]
async fn a_lichess_players_games_come_with_their_clocks_and_variants_do_not_count() {
    let hub = TestHub::start(&[]).await;
    let games = json_lines(&review_online(&hub, &["--lichess=Ann", "--max=2"]).await);
    assert_eq!((games.len(), &games[1]["moves"][1]["spentMs"]), (2, &json!(60_000)));

    let unknown = review_online(&hub, &["--lichess=nobody"]).await;
    assert!(stderr(&unknown).contains("Lichess has no player nobody"), "{unknown:?}");
}

#[tokio::test]
async fn a_variant_is_skipped_with_its_reason() {
    let hub = TestHub::start(&[]).await;
    let online = review_online(&hub, &["--chesscom=Ann", "--max=2"]).await;
    let whites: Vec<_> =
        json_lines(&online).into_iter().map(|game| game["white"].clone()).collect();
    assert_eq!(whites, ["new", "older"]);

    let file = save(&hub, &format!("[Variant \"Bughouse\"]\n\n1. e4 P@e5 *\n\n{SCHOLARS_MATE}"));
    let local = hub.outpost(None, &["review", &file, "--depth=1", "--json"]);
    assert_eq!(json_lines(&local).len(), 1);
    for output in [online, local] {
        let notes = stderr(&output).to_lowercase();
        assert!(output.status.success(), "{notes}");
        assert!(notes.starts_with("skipped") && notes.contains("it is bughouse"), "{notes}");
    }
}

#[tokio::test]
async fn a_month_that_chesscom_lacks_is_skipped_with_a_warning() {
    let hub = TestHub::start(&[]).await;
    let output = review_online(&hub, &["--chesscom=ben"]).await;
    assert!(
        output.status.success() && stderr(&output).contains("warning: chess.com lists 2025/01"),
        "{output:?}"
    );
    assert_eq!(json_lines(&output)[0]["white"], "kept");

    let unknown = review_online(&hub, &["--chesscom=nobody"]).await;
    assert!(stderr(&unknown).contains("chess.com has no player nobody"), "{unknown:?}");
}
