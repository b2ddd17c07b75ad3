//! `outpost-hub openings import`, and the list that the board fetches.

use std::{fs, process::Output};

use axum::{Router, extract::Path, http::StatusCode, routing::get};
use outpost_e2e::{TestHub, eventually, test_data};
use serde_json::{Value, json};

/// `source` is always given, so that no test can reach the real one.
async fn import(hub: &TestHub, source: &str, arguments: &[&str]) -> Output {
    let mut command = hub.command();
    command.args(["--json", "openings", "import", "--source", source]).args(arguments);
    tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap()
}

fn result(output: &Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

async fn listed(hub: &TestHub) -> Vec<Value> {
    let list: Value = hub.get("/api/openings").send().await.unwrap().json().await.unwrap();
    list["openings"].as_array().unwrap().clone()
}

/// Serves one opening a volume under `/whole`. Under `/partial` the last volume is missing, and
/// under `/huge` each is too large.
async fn stand_in_source() -> String {
    let volume = async |Path((folder, file)): Path<(String, String)>| {
        let letter = &file[..1];
        match (folder.as_str(), letter) {
            ("partial", "e") => Err(StatusCode::NOT_FOUND),
            ("huge", _) => Ok("\n".repeat(5 << 20)),
            _ => Ok(format!("eco\tname\tpgn\n{letter}00\t{folder}\t1. {letter}3\n")),
        }
    };
    let routes = Router::new().route("/{folder}/{file}", get(volume));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    address
}

#[tokio::test]
async fn a_running_hub_serves_what_is_imported_and_a_failed_import_changes_nothing() {
    let (hub, source) = (TestHub::bare(&[]).await, stand_in_source().await);
    let whole = format!("{source}/whole");
    assert_eq!(result(&import(&hub, &whole, &[]).await)["total"], 5);

    for (folder, cause) in [("partial", "e.tsv: HTTP status client error (404"), ("huge", "4 MB")] {
        let failed = import(&hub, &format!("{source}/{folder}/"), &["--replace"]).await;
        let said = String::from_utf8_lossy(&failed.stderr);
        assert!(!failed.status.success() && said.contains(cause), "{said}");
    }
    let before = listed(&hub).await;
    assert_eq!(before.len(), 5);
    assert_eq!(before[4], json!({ "eco": "E00", "name": "whole", "moves": "e2e3" }));

    let tag = hub.get("/api/openings").send().await.unwrap().headers()["etag"].clone();
    let is_unchanged = async || {
        let again = hub.get("/api/openings").header("if-none-match", &tag).send().await.unwrap();
        again.status() == StatusCode::NOT_MODIFIED
    };
    assert!(is_unchanged().await);

    let file = hub.folder().join("club.csv");
    fs::write(&file, "name;eco;pgn\nOurs;A00;1. a3\nBroken;A00;1. a5\n").unwrap();
    let added = result(&import(&hub, &whole, &[file.to_str().unwrap()]).await);
    assert_eq!([&added["imported"], &added["skipped"], &added["total"]], [1, 1, 5]);
    assert_eq!(added["faults"][0]["line"], 3);
    eventually("the list changes", async || !is_unchanged().await).await;
    assert_eq!(listed(&hub).await[0]["name"], "Ours");
}

#[tokio::test]
async fn all_of_lichesss_list_is_taken() {
    let Some(folder) = test_data("openings") else { return };
    let (hub, source) = (TestHub::bare(&[]).await, stand_in_source().await);
    let imported = result(&import(&hub, &source, &[folder.to_str().unwrap()]).await);
    assert_eq!([&imported["total"], &imported["skipped"]], [3807, 0]);
    let berlin = json!({
        "eco": "C65",
        "name": "Ruy Lopez: Berlin Defense",
        "moves": "e2e4 e7e5 g1f3 b8c6 f1b5 g8f6",
    });
    assert!(listed(&hub).await.contains(&berlin));
}
