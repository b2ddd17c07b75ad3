//! Whole games, reviewed across nodes.

mod daisychess;
mod files;
mod import;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Output,
};

use outpost_client::ReviewQuery;
use outpost_e2e::{Credential, FaultSwitch, TestHub, TestProcess, eventually, stand_in, within};
use outpost_protocol::{Game, STANDARD_FEN};
use serde_json::{Value, json};

const SCHOLARS_MATE: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[TimeControl \"600\"]\n\n\
    1. e4 {[%clk 0:09:58]} e5 {[%clk 0:09:00]} 2. Bc4 {[%clk 0:09:50]} Nc6 {[%clk 0:05:00]}\n\
    3. Qh5 {[%clk 0:09:40]} Nf6 {[%clk 0:00:59]} 4. Qxf7# {[%clk 0:09:39]} 1-0\n\n";

const OPERA_GAME: &str = "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 \
    b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8";

fn opera_game() -> Game {
    let moves: Vec<_> = OPERA_GAME.split(' ').map(|uci| uci.parse().unwrap()).collect();
    Game::new(STANDARD_FEN, &moves, false).unwrap()
}

fn save(hub: &TestHub, text: &str) -> String {
    let file = hub.folder().join("games.pgn");
    fs::write(&file, text).unwrap();
    file.to_str().unwrap().to_owned()
}

fn json_lines(output: &Output) -> Vec<Value> {
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn searches_in(log: &Path) -> usize {
    fs::read_to_string(log).unwrap().lines().filter(|line| line.starts_with("go ")).count()
}

/// Private nodes with the toy engine, and the token that may use them all.
struct ToyNodes {
    nodes: Vec<TestProcess>,
    logs: Vec<PathBuf>,
    player: Credential,
}

impl ToyNodes {
    /// One node for each list of the stand-in's arguments.
    async fn start(hub: &TestHub, arguments: &[&[&str]]) -> Self {
        let (mut nodes, mut logs, mut ids) = (Vec::new(), Vec::new(), Vec::new());
        for arguments in arguments {
            let node = hub.add_node("ann", &[]);
            let log = hub.folder().join(format!("{}.log", node.id));
            let engine = stand_in("toy", &[&["--log", log.to_str().unwrap()], *arguments].concat());
            nodes.push(hub.node(&node).only(engine).start().await);
            // What the node asked of its engine at start is not counted.
            fs::write(&log, "").unwrap();
            logs.push(log);
            ids.push(format!("--node={}", node.id));
        }
        let player = hub.add_token("ann", &ids.iter().map(String::as_str).collect::<Vec<_>>());
        Self { nodes, logs, player }
    }

    fn searches(&self) -> Vec<usize> {
        self.logs.iter().map(|log| searches_in(log)).collect()
    }
}

#[tokio::test]
async fn a_blunder_in_time_trouble_is_shown_and_annotated() {
    let hub = TestHub::start(&[]).await;
    let file = save(&hub, &format!("1. e4 e5\n2. Ke3 *\n\n{SCHOLARS_MATE}"));
    let annotated = hub.folder().join("out.pgn");
    let output =
        hub.outpost(None, &["review", &file, "--depth=6", "-o", annotated.to_str().unwrap()]);

    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("game 1, line 2: 2. Ke3 is not a legal move"), "{output:?}");
    let summary = String::from_utf8(output.stdout).unwrap();
    for part in ["Game 2: Ann - Bob, 1-0", "█", "3... Nf6: blunder in time trouble", "(4 min 01 s)"]
    {
        assert!(summary.contains(part), "{part} is not in\n{summary}");
    }
    let pgn = fs::read_to_string(&annotated).unwrap().replace('\n', " ");
    assert!(pgn.contains("Nf6 $4 { [%eval #1] Blunder in time trouble."), "{pgn}");

    let mut again = hub.client_command("outpost", None);
    again.args(["review", "--depth=6", "--json"]).stdin(fs::File::open(annotated).unwrap());
    let [game] = &json_lines(&again.output().unwrap())[..] else { panic!("not one game") };
    let (blunder, mate) = (&game["moves"][5], &game["moves"][6]);
    assert_eq!(
        json!([
            game["white"],
            blunder["san"],
            blunder["uci"],
            blunder["score"],
            blunder["label"],
            mate["score"]
        ]),
        json!(["Ann", "Nf6", "g8f6", {"mate": 1}, "blunder", {"mate": 0}])
    );
    assert!(game["accuracy"]["white"].as_f64() > game["accuracy"]["black"].as_f64());
}

#[tokio::test]
async fn a_game_is_spread_over_the_nodes_and_a_repeat_reaches_none() {
    let hub = TestHub::bare(&[]).await;
    let farm = ToyNodes::start(&hub, &[&["--wait-ms=20"], &["--wait-ms=20"]]).await;
    let client = hub.client(Some(&farm.player)).await;
    let query = ReviewQuery::of(opera_game()).depth(3).build();

    let mut reviewing = client.review(query.clone());
    let mut plies = Vec::new();
    while let Some(progress) = within("progress", reviewing.progress()).await {
        plies.push(progress.ply);
    }
    plies.sort_unstable();
    assert_eq!(plies, Vec::from_iter(0..33), "the final mate needs no search");
    let review = reviewing.finish().await.unwrap();
    let searches = farm.searches();
    assert!(searches.iter().all(|&count| count > 0), "{searches:?}");
    let commands: String = farm.logs.iter().map(|log| fs::read_to_string(log).unwrap()).collect();
    assert!(commands.contains("moves f1c4 g8f6 f3b3 d8e7"), "the history is sent");

    let hits = hub.metric("outpost_cache_hits_total").await;
    assert_eq!(client.review(query).finish().await.unwrap(), review);
    assert_eq!(hub.metric("outpost_cache_hits_total").await - hits, 33.0);
}

#[tokio::test]
async fn a_review_outlives_a_killed_node_and_overtakes_a_stuck_one() {
    let hub = TestHub::bare(&[]).await;
    let stuck = FaultSwitch::new(&hub, "stuck");
    let sticking = ["--fault=silent", "--when", stuck.path()];
    let mut farm = ToyNodes::start(&hub, &[&["--wait-ms=20"], &sticking, &["--wait-ms=20"]]).await;
    stuck.turn_on();
    let client = hub.client(Some(&farm.player)).await;
    let mut reviewing = client.review(ReviewQuery::of(opera_game()).depth(3).build());
    within("progress", reviewing.progress()).await.unwrap();
    farm.nodes[0].kill();

    let review = within("the review", reviewing.finish()).await.unwrap();
    assert!(review.moves.iter().all(|m| m.score.is_some()) && review.start_score.is_some());
    assert_eq!(farm.searches()[1], 1, "the stuck node held one position to the end");
}

#[tokio::test]
async fn a_review_can_be_cancelled_refused_or_revoked_and_ends_once() {
    let hub = TestHub::bare(&[]).await;
    let farm = ToyNodes::start(&hub, &[&["--depth-ms=50"]]).await;
    let mut wire = hub.extended_wire(Some(&farm.player)).await;
    let run = |id: u64, engine: &str, moves: Value| json!({"type": "review.run", "reviewId": id, "engine": engine, "fen": STANDARD_FEN, "moves": moves, "depth": 30});
    let long = json!(opera_game().uci_moves());

    wire.send(run(1, "toy", long.clone())).await;
    wire.send(json!({"type": "review.cancel", "reviewId": 1})).await;
    assert_eq!(wire.receive_a("review.done").await, json!({"type": "review.done", "reviewId": 1}));
    assert!(!wire.analyse(json!({"depth": 1})).await.best().is_empty(), "the slot is free again");

    for (id, engine, moves, code) in
        [(2, "toy", json!(["e2e5"]), "invalid_message"), (3, "other", json!([]), "unknown_engine")]
    {
        wire.send(run(id, engine, moves)).await;
        let failed = wire.receive().await;
        assert_eq!((&failed["reviewId"], &failed["error"]["code"]), (&json!(id), &json!(code)));
    }

    wire.send(run(4, "toy", long)).await;
    wire.receive_a("review.progress").await;
    hub.admin(&["token", "revoke", &farm.player.id]);
    let (frames, _) = wire.until_closed().await;
    let ends: Vec<_> = frames.iter().filter(|frame| frame["type"] == "review.failed").collect();
    assert_eq!((ends.len(), &ends[0]["error"]["code"]), (1, &json!("unauthorized")));
}

#[tokio::test]
async fn a_stopped_run_resumes_without_repeating_a_game_even_on_a_restarted_hub() {
    let mut hub = TestHub::bare(&[]).await;
    let farm = ToyNodes::start(&hub, &[&["--wait-ms=100"]]).await;
    let file = save(&hub, &format!("1. a3 h6 2. a4 *\n\n{OPERA_GAME} 1-0\n"));
    let command = |hub: &TestHub| {
        let mut command = hub.client_command("outpost", Some(&farm.player));
        command.args(["review", &file, "--depth=2"]);
        command
    };
    let mut first = TestProcess::spawn(command(&hub));
    first.wait_for("Game 1").await;
    first.signal("INT");
    assert!(!first.exited().await.success());

    hub.restart("TERM").await;
    farm.nodes[0].wait_for_nth("linked to the hub", 2).await;
    fs::write(&farm.logs[0], "").unwrap();
    let mut second = TestProcess::spawn(command(&hub));
    // A hub that restarts in the middle of a run is waited for, too.
    eventually("a search", async || farm.searches()[0] > 0).await;
    hub.restart("KILL").await;
    assert!(second.exited().await.success());
    second.wait_for("Game 2").await;

    assert!(second.output().contains("Game 1") && second.output().contains("trying again"));
    let commands = fs::read_to_string(&farm.logs[0]).unwrap();
    assert!(!commands.contains("/P7/"), "a position of the first game was searched again");
    let kept = fs::read_dir(hub.folder().join(".cache/outpost")).into_iter().flatten();
    assert_eq!(kept.count(), 0);
}

#[tokio::test]
async fn games_that_begin_alike_get_their_own_reviews() {
    let hub = TestHub::start(&[]).await;
    let file = save(&hub, "1. e4 f6 *\n\n1. e4 Nf6 2. e5 d5 3. exd6 cxd6 *\n");
    let games = json_lines(&hub.outpost(None, &["review", &file, "--depth=2", "--json"]));
    let moves = |game: &Value| -> Vec<_> {
        game["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|m| m["san"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(moves(&games[0]), ["e4", "f6"]);
    assert_eq!(moves(&games[1]), ["e4", "Nf6", "e5", "d5", "exd6", "cxd6"]);
}

#[tokio::test]
async fn a_mistaken_command_loses_nothing() {
    let hub = TestHub::start(&[]).await;
    let file = save(&hub, SCHOLARS_MATE);
    let prose = hub.folder().join("notes.txt");
    fs::write(&prose, "Nothing to see.\n").unwrap();
    for (arguments, cause) in [
        (&[&file, "-o", &file][..], "would overwrite"),
        (&["missing.pgn", "-o", &file], "cannot read missing.pgn"),
        (&[prose.to_str().unwrap(), "-o", &file], "holds no PGN game"),
        (&[&file, "--depth=100"], "depth must be from 1 to 99"),
    ] {
        let output = hub.outpost(None, &[&["review"], arguments].concat());
        assert!(!output.status.success() && stderr(&output).contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_to_string(file).unwrap(), SCHOLARS_MATE);
}
