//! What a job takes, and what it gives back.

use std::process::Command;

use outpost_e2e::{JobsApi, TestHub};
use serde_json::{Value, json};

use super::{GAMES, random_pgn};

#[tokio::test]
async fn a_review_job_gives_what_the_command_gives_and_names_the_bad_game() {
    let hub = TestHub::start(&[]).await;
    let (api, file) = (hub.api(None), hub.folder().join("games.pgn"));
    std::fs::write(&file, GAMES).unwrap();
    let packed = Command::new("gzip").arg("-c").arg(&file).output().unwrap().stdout;

    let estimate = api.request("POST /estimate?kind=review").body(packed.clone());
    let (_, estimate) = JobsApi::send(estimate).await;
    assert_eq!((&estimate["positions"], &estimate["costMs"]), (&json!(9), &json!(2700)));

    let id = api.add("kind=review&nodes=3000&name=games.pgn", packed).await;
    let job = api.finish(&id).await;
    assert_eq!([&job["done"], &job["total"], &job["itemsDone"], &job["rejected"]], [9, 9, 2, 1]);
    let problem = &job["problems"][0];
    assert_eq!([&problem["number"], &problem["line"]], [2, 11]);
    assert!(problem["cause"].as_str().unwrap().contains("Ke3"), "{problem}");

    let printed = hub
        .client_command("outpost", None)
        .current_dir(hub.folder())
        .args(["review", "games.pgn", "--nodes", "3000", "--json"])
        .output()
        .unwrap()
        .stdout;
    let printed = serde_json::Deserializer::from_slice(&printed).into_iter::<Value>();
    let lines = api.lines(&id).await;
    assert_eq!(lines, printed.map(Result::unwrap).collect::<Vec<_>>());
    assert_eq!(lines[0]["tags"]["Event"], "Club Ch");

    let pgn = api.result(&id, "pgn").await;
    assert!(pgn.contains(r#"[Black "=Smith \"Jo\""]"#) && pgn.contains("{ hopeful }"), "{pgn}");
    assert!(pgn.contains("Blunder."), "{pgn}");
    let csv = api.result(&id, "csv").await;
    let row = r#""1","Müller, Jan","'=Smith ""Jo""","0-1","Club Ch""#;
    assert!(csv.lines().nth(1).unwrap().starts_with(row), "{csv}");
}

#[tokio::test]
async fn a_positions_job_keeps_each_id_and_line() {
    let hub = TestHub::start(&[]).await;
    let api = hub.api(None);
    let file = "# mates\r\n6k1/5ppp/8/8/8/8/8/R3K3 w - - c0 \"no id here;\"; id \"back; rank\";\r\n\r\n\
        nonsense\r\nR5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1\r\n";
    let id = api.add("kind=positions&depth=4", file).await;
    assert_eq!(api.finish(&id).await["problems"][0]["line"], 4);
    let found = api.lines(&id).await.into_iter();
    let found = found.map(|it| json!([it["line"], it["id"], it["san"], it["verification"]]));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [json!([2, "back; rank", "Ra8#", "trusted"]), json!([5, null, null, "trusted"])]
    );
    assert!(api.result(&id, "csv").await.contains(r#""a1a8","Ra8#","","1""#));
}

#[tokio::test]
async fn a_repeated_key_makes_no_second_job() {
    let hub = TestHub::bare(&[("MAX_JOBS", "1")]).await;
    let api = hub.api(None);
    let send = |file: String| {
        let request = api.request("POST /jobs?kind=import").header("Idempotency-Key", "once");
        JobsApi::send(request.body(file))
    };
    let file = random_pgn(1, 300);
    let (first, second) = tokio::join!(send(file.clone()), send(file.clone()));
    assert_eq!((first.0.as_u16(), &first.1["done"]), (201, &json!(300)));
    assert_eq!([&second, &send(file).await], [&first; 2]);
    assert_eq!(send(GAMES.to_owned()).await.1["field"], "Idempotency-Key");
    assert_eq!(api.call("GET /games").await["total"], 300);
}

#[tokio::test]
async fn what_cannot_be_a_job_is_refused_with_its_cause() {
    let hub = TestHub::start(&[("MAX_JOBS", "1"), ("JOB_STORAGE_MB", "1")]).await;
    let api = hub.api(None);
    let long_name = format!("kind=review&name={}", "n".repeat(101));
    let german = b"1. e4 e5 2. Sf3 *";
    let many = random_pgn(1, 400);
    let cases: [(&str, &[u8], u16, &str); 12] = [
        ("", GAMES.as_bytes(), 422, "kind"),
        ("kind=essay", GAMES.as_bytes(), 422, "review"),
        ("kind=review&node=5", GAMES.as_bytes(), 422, "unknown field"),
        ("kind=review&nodes=0", GAMES.as_bytes(), 422, "nodes must be from 1"),
        ("kind=review&depth=deep", GAMES.as_bytes(), 422, "depth"),
        ("kind=review&engine=hal", GAMES.as_bytes(), 422, "outpost"),
        ("kind=review&encoding=morse", GAMES.as_bytes(), 422, "utf-8"),
        (&long_name, GAMES.as_bytes(), 422, "100 characters"),
        ("kind=review", b"", 422, "no game"),
        ("kind=review", german, 422, "set notation to de"),
        ("kind=review", b"\x1f\x8b\x08\0\0\0", 422, "cannot be read"),
        ("kind=review", many.as_bytes(), 409, "JOB_STORAGE_MB"),
    ];
    let refused = async |query: &str, file: &[u8], status: u16, cause: &str| {
        let request = api.request(&format!("POST /jobs?{query}")).body(file.to_vec());
        let (found, body) = JobsApi::send(request).await;
        assert!(found == status && body["error"].to_string().contains(cause), "{query}: {body}");
    };
    for (query, file, status, cause) in cases {
        refused(query, file, status, cause).await;
    }
    let huge = api.request("POST /jobs?kind=review").header("content-length", (64 << 20) + 1);
    let nothing_yet = futures_util::stream::pending::<std::io::Result<Vec<u8>>>();
    assert_eq!(JobsApi::send(huge.body(reqwest::Body::wrap_stream(nothing_yet))).await.0, 413);
    assert_eq!(api.call("GET /jobs").await, json!([]));

    let id = api.add("kind=import&notation=de", &german[..]).await;
    refused("kind=import", GAMES.as_bytes(), 409, "MAX_JOBS").await;
    api.call(&format!("DELETE /jobs/{id}")).await;
    api.add("kind=import", GAMES).await;
}
