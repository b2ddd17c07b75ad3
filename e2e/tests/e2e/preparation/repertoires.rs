//! Checks of repertoires, with real engines.

use std::{
    env,
    fs::{self, File},
    process::Command,
};

use axum::{Router, routing::get};
use outpost_e2e::{TestHub, python_chess, test_data, tool};
use serde_json::{Value, json};

use super::{printed, refused};

/// The main line is sound, and each side line hangs a piece.
const HANGING: &str = "[Event \"Mine\"]\n\n1. e4 e5 {the main line} (1... d5 2. Qg4) (1... e6 2. d4 d5 3. Bh6) 2. Nf3 Nc6 (2... d6 3. Ng5) 3. Bb5 *";

fn errors(lines: &str) -> Vec<Value> {
    let findings = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut errors: Vec<_> =
        findings.filter(|it| it["label"] == "blunder").map(|mut it| it["san"].take()).collect();
    errors.sort_by_key(Value::to_string);
    errors
}

#[tokio::test(flavor = "multi_thread")]
async fn pieces_that_hang_in_side_lines_are_found_in_a_file_a_study_and_a_review() {
    let hub = TestHub::start(&[]).await;
    let (file, annotated) = (hub.folder().join("mine.pgn"), hub.folder().join("checked.pgn"));
    fs::write(&file, HANGING).unwrap();
    let [file, output] = [&file, &annotated].map(|path| path.to_str().unwrap());
    let effort = ["--nodes", "5000", "--json"];
    let found = printed(
        &hub,
        &[&["repertoire", file, "--side", "White", "-o", output], &effort[..]].concat(),
    );
    assert_eq!(errors(&found), ["Bh6", "Ng5", "Qg4"]);
    let pgn = fs::read_to_string(&annotated).unwrap().replace('\n', " ");
    assert!(
        pgn.contains("{ the main line }") && pgn.contains("Qg4 $4 { Check: blunder; "),
        "{pgn}"
    );

    assert!(
        printed(&hub, &["review", file, "--nodes", "1000"]).contains("It leaves out 3 side lines")
    );
    assert_eq!(
        errors(&printed(&hub, &[&["review", file, "--side-lines"], &effort[..]].concat())),
        errors(&found)
    );

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let lichess = Router::new().route("/api/study/abcd1234.pgn", get(async || HANGING));
    tokio::spawn(axum::serve(listener, lichess).into_future());
    let mut command = hub.client_command("outpost", None);
    command.args(["repertoire", &format!("{address}/study/abcd1234/chapter1"), "--side", "white"]);
    let output = command.args(effort).env("LICHESS_URL", address).output().unwrap();
    assert_eq!(str::from_utf8(&output.stdout).unwrap(), found, "{output:?}");
}

#[tokio::test]
async fn gaps_come_from_the_library_and_from_maia_and_a_broken_line_is_reported() {
    let Some(networks) = test_data("maia/weights") else { return };
    let hub = TestHub::start(&[("MAIA", "on"), ("MAIA_DIR", networks.to_str().unwrap())]).await;
    let api = hub.api(None);
    api.add("kind=import", "1. e4 a5 2. d4 1-0\n\n".repeat(30)).await;
    let id = api
        .add(
            "kind=repertoire&side=white&rating=1500&nodes=2000",
            "1. e4 c5 (1... Ke7 2. d4) 2. Nf3 *",
        )
        .await;
    let job = api.finish(&id).await;
    assert!(job["problems"][0]["cause"].as_str().unwrap().contains("Ke7"), "{job}");
    let gaps = api.lines(&id).await;
    assert_eq!(
        json!([gaps[0]["line"], gaps[0]["reasons"], gaps[1]["san"]]),
        json!([["e2e4", "a7a5"], ["common"], "e5"])
    );
    assert!(gaps[1]["reasons"].as_array().unwrap().contains(&json!("likely")), "{}", gaps[1]);
    assert_eq!(json!(gaps), api.call(&format!("GET /jobs/{id}/findings")).await);
    assert_eq!(refused(&api, "POST /jobs?kind=repertoire", "1. e4 *").await, "side");
    assert_eq!(refused(&api, "POST /jobs?kind=repertoire&side=white", "").await, "file");
}

/// `OUTPOST_REPERTOIRES=50` makes it the measurement. Fewer say too little of the share that holds.
#[tokio::test]
async fn every_planted_error_is_found_and_stockfish_confirms_it_at_ten_times_the_nodes() {
    const NODES: u64 = 20_000;
    let Some((python, stockfish)) = python_chess().zip(tool("stockfish")) else { return };
    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let node = hub.add_node("ann", &[]);
    let _node = hub.node(&node).only(json!({"id": "stockfish", "binary": stockfish})).start().await;
    let api = hub.api(Some(&hub.add_token("ann", &["--node", &node.id])));
    let findings = hub.folder().join("findings");
    let script = |part: &str, number: u64| {
        let mut command = Command::new(&python);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/preparation/planted.py"));
        command.arg(part).arg(&stockfish).arg(number.to_string());
        if part == "judge" {
            command.stdin(File::open(&findings).unwrap());
        }
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        Vec::from_iter(
            serde_json::Deserializer::from_slice(&output.stdout)
                .into_iter::<Value>()
                .map(Result::unwrap),
        )
    };
    let mut verdicts = Vec::new();
    for seed in 0..env::var("OUTPOST_REPERTOIRES").map_or(1, |count| count.parse().unwrap()) {
        let made = script("make", seed).remove(0);
        let query =
            format!("kind=repertoire&nodes={NODES}&side={}", made["side"].as_str().unwrap());
        let id = api.add(&query, made["pgn"].as_str().unwrap().to_owned()).await;
        api.finish(&id).await;
        // Gaps are many, so a few of each repertoire stand for them.
        let (errors, gaps): (Vec<_>, _) =
            api.lines(&id).await.into_iter().partition(|it| it["finding"] == "error");
        let strong = gaps.iter().filter(|gap| gap["reasons"][0] == "strong");
        let judged = errors.iter().chain(strong.step_by(4).take(3));
        fs::write(&findings, judged.map(|it| format!("{it}\n")).collect::<String>()).unwrap();
        let judged = script("judge", 10 * NODES);
        for epd in made["planted"].as_array().unwrap() {
            assert!(
                judged.contains(&json!({"finding": "error", "epd": epd, "holds": true})),
                "{epd} in {made}"
            );
        }
        verdicts.extend(judged);
    }
    for kind in ["error", "gap"] {
        let all = verdicts.iter().filter(|it| it["finding"] == kind);
        println!(
            "{kind}s: {} of {} hold",
            all.clone().filter(|it| it["holds"] == true).count(),
            all.count()
        );
    }
}
