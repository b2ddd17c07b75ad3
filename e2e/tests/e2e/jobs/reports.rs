//! A player's report, and the table of all players.

use std::{fs, path::Path, process::Command};

use outpost_e2e::{JobsApi, TestHub, python_chess, test_data};
use serde_json::{Value, json};

use super::GAMES;

fn count(python: &Path, folder: &Path, arguments: &[&str]) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/jobs/count.py");
    let output = Command::new(python).arg(script).args(arguments).current_dir(folder).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Has python-chess count the report of `player` again. Gives the size of each of its parts.
async fn recount(python: &Path, pgn: String, player: &str) -> Value {
    let hub = TestHub::start(&[]).await;
    let api = hub.api(None);
    let id = api.add("kind=review&nodes=1000", pgn.clone()).await;
    api.finish(&id).await;
    let printed = |arguments: &[&str]| String::from_utf8(hub.outpost(None, arguments).stdout);
    let files = [
        ("pgn", pgn),
        ("result", api.result(&id, "jsonl").await),
        ("report", printed(&["report", player, "--json"]).unwrap()),
        ("players", printed(&["players", "--json"]).unwrap()),
    ];
    for (name, text) in &files {
        fs::write(hub.folder().join(name), text).unwrap();
    }
    let sizes = count(python, hub.folder(), &["check", "pgn", "result", "report", "players"]);
    serde_json::from_str(&sizes).unwrap()
}

#[tokio::test]
async fn every_figure_matches_a_count_with_python_chess() {
    let Some(python) = python_chess() else { return };
    let season = count(&python, Path::new("."), &["games"]);
    let sizes = recount(&python, season, "ann lee").await;
    let parts = ["games", "periods", "colours", "openings", "phases", "clock"];
    assert_eq!(json!(parts.map(|part| &sizes[part])), json!([12, 3, 2, 3, 3, 2]));
    for part in ["themes", "repeated", "training", "explained"] {
        assert_ne!(sizes[part], 0, "no {part} to compare");
    }
}

#[tokio::test]
async fn so_do_those_of_a_real_players_games() {
    let Some(file) = test_data("pgn/real/chesscom-clk.pgn") else { return };
    let Some(python) = python_chess() else { return };
    let sizes = recount(&python, fs::read_to_string(file).unwrap(), "myboy").await;
    assert_eq!(json!([sizes["games"], sizes["phases"], sizes["clock"]]), json!([29, 3, 2]));
}

#[tokio::test]
async fn a_player_is_found_by_part_of_a_name_and_a_game_in_two_jobs_counts_once() {
    let hub = TestHub::start(&[]).await;
    let api = hub.api(None);
    let reviewed = api.add("kind=review&depth=4", GAMES).await;
    api.finish(&reviewed).await;
    let imported = api.add("kind=import", GAMES).await;

    let cases = [
        ("player=MULLER+jan".to_owned(), json!(["Müller, Jan", 2, 2, 25.0])),
        ("player=m%C3%BCl".to_owned(), json!(["Müller, Jan", 2, 2, 25.0])),
        ("player=jan&to=2023".to_owned(), json!(["Jan Muller", 1, 1, 50.0])),
        (format!("player=smith&job={imported}"), json!(["=Smith \"Jo\"", 1, 0, 100.0])),
    ];
    for (query, expected) in cases {
        let report = api.call(&format!("GET /report?{query}")).await;
        let all = &report["overall"];
        let found = json!([report["player"], all["games"], all["reviewed"], all["score"]]);
        assert_eq!((found, &all["tooFew"]), (expected, &json!(true)), "{query}");
    }
    let refusals = [
        ("report?player=j", 422, "Smith \"Jo\""),
        ("report?player=nobody", 422, "no game has a player"),
        ("report?player=%25", 422, "no game has a player"),
        ("report?player=jan&job=none", 404, "no such job"),
        ("players?format=xml", 422, "csv"),
    ];
    for (path, status, cause) in refusals {
        let (given, body) = JobsApi::send(api.request(&format!("GET /{path}"))).await;
        assert!(
            given == status && body["error"].as_str().unwrap().contains(cause),
            "{path}: {body}"
        );
    }
}

#[tokio::test]
async fn a_report_holds_only_the_games_that_its_reader_may_see() {
    let hub = TestHub::bare(&[]).await;
    let coach = hub.api(Some(&hub.add_token("coach", &["--pool"])));
    let other = hub.api(Some(&hub.add_token("coach", &["--pool"])));
    let id = coach.add("kind=import", GAMES).await;
    let key = coach.call(&format!("PUT /games/{id}-3/link")).await["link"].clone();
    let by_link = format!("link={}", key.as_str().unwrap());

    assert_eq!(coach.call("GET /report?player=jan").await["overall"]["games"], 2);
    let linked = other.call(&format!("GET /report?player=jan&{by_link}")).await;
    assert_eq!(linked["overall"]["gameIds"], json!([format!("{id}-3")]));
    assert_eq!(other.call(&format!("GET /players?{by_link}")).await.as_array().unwrap().len(), 2);

    coach.call(&format!("DELETE /games/{id}-3/link")).await;
    for reader in ["", &by_link] {
        assert_eq!(other.call(&format!("GET /players?{reader}")).await, json!([]));
        let (_, refusal) =
            JobsApi::send(other.request(&format!("GET /report?player=jan&{reader}"))).await;
        assert_eq!(refusal["error"], "no game has a player of that name");
    }
}

#[tokio::test]
async fn names_stay_text_in_the_table_and_the_terminal() {
    let hub = TestHub::bare(&[]).await;
    let more = "[White \"Al;@SUM(1)\"]\n[Black \"Red\u{1b}[31m\"]\n\n1. e4 1-0\n";
    hub.api(None).add("kind=import", format!("{GAMES}\n{more}")).await;
    let printed = |arguments: &[&str]| String::from_utf8(hub.outpost(None, arguments).stdout);

    let csv = printed(&["players", "--csv"]).unwrap();
    let rows: Vec<_> = csv.split_terminator("\r\n").collect();
    assert!(rows[0].starts_with("\u{feff}\"player\",\"games\",\"wins\""), "{csv}");
    assert_eq!(rows[1], r#""'=Smith ""Jo""","1","1","0","0","100","0","","0","0","0","0","true""#);
    assert!(rows[2].starts_with(r#""Al;'@SUM(1)","1""#) && rows.len() == 6, "{csv}");
    for arguments in [&["players"][..], &["report", "red", "--games"], &["jobs", "result"]] {
        let text = printed(arguments).unwrap();
        assert!(text.contains("Red") && !text.contains('\u{1b}'), "{text}");
    }
}
