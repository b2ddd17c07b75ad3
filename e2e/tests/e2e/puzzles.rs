//! Puzzles: importing them beside a running hub, and the routes that the board uses.

use std::{fs, process::Output};

use outpost_e2e::{TestHub, test_data};
use serde_json::{Value, json};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

/// A mate with one key, a cooked one, a fork, and three rows that are wrong.
const FILE: &str = "\
PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
00001,k1K5/ppb5/1P6/8/8/8/8/R7 b - - 3 31,c7b8 a1a6 b7a6 b6b7,1900,80,95,1,mate own,,Bird_Opening
00002,6k1/8/8/8/8/8/R7/1R2K3 b - - 0 1,g8h8 a2a7 h8g8 b1b8,600,80,-20,1,mate own,,
false,k1K5/ppb5/1P6/8/8/8/8/R7 b - - 3 31,c7b8 a1a5 b8e5 a5a7,900,80,95,1,mate own,,
00003,r4k2/8/8/3N4/8/8/P7/4K3 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1100,80,50,1,fork own,https://lichess.org/x,
wrong,r4k2/8/8/3N4/8/8/P7/4K3 b - - 0 1,f8e8 d5d7,1100,80,50,1,fork own,,
op-1,r4k2/8/8/3N4/8/8/P7/4K3 b - - 0 1,f8e8 d5c7,1100,80,50,1,fork own,,
";

fn run_import(hub: &TestHub, file: &str, flags: &[&str]) -> Output {
    let path = hub.folder().join("puzzles.csv");
    fs::write(&path, file).unwrap();
    hub.command().args(["puzzles", "import", "--json"]).arg(path).args(flags).output().unwrap()
}

fn import(hub: &TestHub, file: &str, flags: &[&str]) -> Value {
    let output = run_import(hub, file, flags);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn clear(hub: &TestHub) -> Value {
    let output = hub.command().args(["puzzles", "clear", "--json"]).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["deleted"].take()
}

async fn answer(request: reqwest::RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap())
}

async fn get(hub: &TestHub, path: &str) -> Value {
    let (status, body) = answer(hub.get(&format!("/api/puzzles{path}"))).await;
    assert_eq!(status, 200, "{path}: {body}");
    body
}

async fn post(hub: &TestHub, route: &str, body: Value) -> (u16, Value) {
    let (client, request) = hub.get(&format!("/api/puzzles/{route}")).build_split();
    answer(client.post(request.unwrap().url().clone()).json(&body)).await
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    list["puzzles"].as_array().unwrap().iter().map(|puzzle| puzzle[field].clone()).collect()
}

#[tokio::test]
async fn a_new_hub_has_proved_puzzles_and_judges_any_move() {
    let hub = TestHub::bare(&[]).await;
    assert!(get(&hub, "/tags").await["total"].as_u64() >= Some(400));
    assert_eq!(column(&get(&hub, "/starter").await, "proof"), vec![json!("unique"); 300]);
    assert_eq!(
        column(&get(&hub, "?rating=987.6&theme=mateIn3").await, "mateIn"),
        vec![json!(3); 10]
    );
    let ratings = column(&get(&hub, "/rush").await, "rating");
    assert!(ratings.len() == 60 && ratings.iter().map(Value::as_u64).is_sorted());

    for (date, moves) in [("2025-03-07", 2), ("2025-03-08", 3)] {
        let puzzle = get(&hub, &format!("/daily/{date}")).await["puzzle"].take();
        assert_eq!((&puzzle["mateIn"], &puzzle["estimated"]), (&json!(moves), &json!(true)));
        assert_eq!(get(&hub, &format!("/id/{}", puzzle["id"].as_str().unwrap())).await, puzzle);
    }
    for (path, status) in [("/daily/9999-01-01", 404), ("/daily/today", 422), ("/id/none", 404)] {
        assert_eq!(answer(hub.get(&format!("/api/puzzles{path}"))).await.0, status, "{path}");
    }
    assert_eq!(answer(hub.get("/api/puzzles?count=51")).await.1["field"], "count");

    let judge = async |mv: &str| {
        let attempt = json!({ "fen": "7k/8/8/8/8/8/R7/1R2K3 w - -", "move": mv, "mateIn": 2 });
        post(&hub, "judge", attempt).await.1
    };
    assert_eq!(judge("a2a7").await, json!({ "verdict": "proven", "line": ["h8g8", "b1b8"] }));
    assert_eq!(judge("b1b7").await, json!({ "verdict": "proven", "line": ["h8g8", "a2a8"] }));
    assert_eq!(judge("b1b8").await["verdict"], "refuted");
    assert_eq!(judge("b1c2").await["field"], "move");
}

#[tokio::test]
async fn problems_are_solved_within_the_hubs_limits() {
    let hub = TestHub::bare(&[("PUZZLE_SOLVER_NODES", "5000")]).await;
    let solve = async |fen: &str, stipulation: &str| {
        post(&hub, "solve", json!({ "fen": fen, "stipulation": stipulation })).await
    };
    let (_, solution) = solve(MORPHY, "#2").await;
    assert_eq!((&solution["solutions"], &solution["complete"]), (&json!(["a1a6"]), &json!(true)));
    assert_eq!(solution["tree"][0]["next"].as_array().unwrap().len(), 7);
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    assert_eq!(solve(start, "#60").await.1["verdict"], "undecided");
    assert_eq!(solve(MORPHY, "mate").await.1["field"], "stipulation");
    assert_eq!(solve("8/8", "#2").await.1["field"], "fen");
    assert_eq!(solve(&"8".repeat(5000), "#2").await.0, 413);

    let mut statuses = Vec::new();
    for _ in 0..60 {
        statuses.push(solve(MORPHY, "#2").await.0);
    }
    assert!(statuses.starts_with(&[200; 20]) && statuses.contains(&429), "{statuses:?}");
}

#[tokio::test]
async fn an_import_proves_mates_reports_bad_rows_and_can_be_repeated() {
    let hub = TestHub::bare(&[]).await;
    let daily = get(&hub, "/daily/2025-03-07").await;
    let output = run_import(&hub, FILE, &[]);
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "line 4 is skipped: its moves do not force mate in 2\n\
         line 6 is skipped: \"d5d7\" is not a legal move in UCI notation\n\
         line 7 is skipped: only built-in puzzles' ids begin with op-\n"
    );
    let counts = json!({
        "imported": 3, "known": 0, "filtered": 0, "skipped": 3,
        "unique": 1, "cooked": 1, "undecided": 0,
    });
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), counts);
    assert_eq!(import(&hub, FILE, &[])["known"], 3);

    let own = async || get(&hub, "?theme=own&rating=0").await;
    assert_eq!(column(&own().await, "proof"), ["cooked", "unproved", "unique"]);
    assert_eq!(column(&get(&hub, "?theme=mate&opening=Bird_Opening").await, "id"), ["00001"]);
    assert_eq!(
        get(&hub, "/tags").await["openings"],
        json!([{ "name": "Bird_Opening", "count": 1 }])
    );
    assert_eq!(get(&hub, "/daily/2025-03-07").await, daily);

    assert_eq!(clear(&hub), 3);
    import(&hub, FILE, &["--theme", "FORK,pin"]);
    assert_eq!(column(&own().await, "id"), ["00003"]);
    import(&hub, FILE, &["--min-popularity", "-10", "--max-rating", "800"]);
    assert_eq!(column(&own().await, "id"), ["00003"]);
    // A mate that the solver may not finish is never said to have one answer.
    assert_eq!(import(&hub, FILE, &["--min-rating", "1500", "--proof-nodes", "5"])["undecided"], 1);
    assert_eq!(column(&own().await, "proof"), ["unproved", "unproved"]);

    let refusal = run_import(&hub, "PuzzleId,FEN,Moves,Rating\n", &["--min-popularity", "0"]);
    assert!(!refusal.status.success());
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("no column Popularity"));
}

#[tokio::test]
async fn a_spreadsheets_copy_of_lichess_puzzles_gives_the_same_ones() {
    let Some(path) = test_data("puzzles/lichess-puzzles.csv") else { return };
    let (hub, whole) = (TestHub::bare(&[]).await, fs::read_to_string(path).unwrap());
    // More than one batch.
    let rows: Vec<_> = whole.lines().step_by(9).collect();
    let saved = rows.iter().map(|row| row.replace(',', ";") + "\r\n;;;;;;;;;\r\n\r\n");
    let saved = format!("\u{feff}Puzzles, for the club;;;\r\n{}", saved.collect::<String>());

    let mut outcomes = Vec::new();
    for file in [rows.join("\n"), saved] {
        let summary = import(&hub, &file, &["--threads", "2"]);
        assert_eq!(
            (&summary["imported"], &summary["skipped"]),
            (&json!(rows.len() - 1), &json!(0))
        );
        let mut outcome = vec![summary, get(&hub, "/tags").await];
        for row in rows.iter().skip(1).step_by(10) {
            outcome.push(get(&hub, &format!("/id/{}", &row[..5])).await);
        }
        outcomes.push(outcome);
        clear(&hub);
    }
    assert_eq!(outcomes[0], outcomes[1]);
}
