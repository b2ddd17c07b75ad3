//! What particular GUIs and bots send to `outpost-uci`, and what they wait for.

use std::process::Command;

use outpost_e2e::{
    Credential, FaultSwitch, TestHub, TestProcess, eventually, program, python_chess, stand_in,
};
use tokio::net::TcpListener;

use super::{gui::Gui, private_node};

fn gui(hub: &TestHub, player: Option<&Credential>) -> Gui {
    Gui::start(hub.client_command("outpost-uci", player))
}

/// The answer to `uci`, once the hub has been heard. A busy machine can miss the first.
async fn options(gui: &mut Gui) -> String {
    let mut text = String::new();
    eventually("the hub's options", async || {
        gui.send("uci").await;
        text = gui.until("uciok").await.join("\n");
        text.contains("type combo")
    })
    .await;
    text
}

/// Nibbler sets the option for every game.
#[tokio::test]
async fn uci_chess960_changes_only_the_spelling_of_an_ordinary_game() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let castles = FaultSwitch::new(&hub, "castles");
    let fault = "--fault=say:info depth 1 score cp 0 pv e8g8;bestmove e8g8";
    let _node = node.only(stand_in("toy", &[fault, "--when", castles.path()])).start().await;
    castles.turn_on();
    let mut gui = gui(&hub, Some(&player));
    gui.send("setoption name UCI_Chess960 value true").await;
    for rights in ["KQkq", "AHah"] {
        let position = format!("position fen r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1 moves e1a1");
        gui.send(&format!("{position}\ngo movetime 9000")).await;
        gui.until("pv e8h8").await;
        assert_eq!(gui.best().await, "e8h8");
    }
    gui.send("position fen 4k3/8/8/8/8/8/8/1R1K4 w Q - 0 1\ngo depth 1").await;
    gui.until("cannot play Chess960").await;
}

/// En Croissant shows nothing until it has as many lines as it asked for.
#[tokio::test]
async fn as_many_lines_are_advertised_as_can_be_given() {
    let hub = TestHub::start(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.set("MAX_MULTIPV", "7").start().await;
    for (player, most) in [(None, 5), (Some(&player), 7)] {
        let mut gui = gui(&hub, player);
        let advertised = format!("name MultiPV type spin default 1 min 1 max {most}\n");
        assert!(options(&mut gui).await.contains(&advertised));
        gui.send(&format!("setoption name MultiPV value {most}\ngo depth 2")).await;
        gui.until(&format!("multipv {most}")).await;
    }
}

#[tokio::test]
async fn engine_is_a_list_unless_the_hub_is_silent() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.engines(&[stand_in("toy", &[])]).start().await;
    let mut gui = gui(&hub, Some(&player));
    let list = "name Engine type combo default (default) var (default) var outpost var toy\n";
    assert!(options(&mut gui).await.contains(list));
    gui.send("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").await;
    for (engine, finds_the_mate) in [("toy", false), ("(default)", true)] {
        gui.send(&format!("setoption name Engine value {engine}\ngo depth 3")).await;
        assert_eq!(gui.best().await == "a1a8", finds_the_mate);
    }

    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    gui.send(&format!("setoption name Hub value {}\nuci", silent.local_addr().unwrap())).await;
    gui.until("name Engine type string").await;
    gui.until("uciok").await;
}

#[tokio::test]
async fn an_engines_statistics_are_passed_on() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let script = FaultSwitch::new(&hub, "script");
    let fault = "--fault=say:info depth 1 score cp 2 wdl 90 900 10 tbhits 4 hashfull 7 pv e2e4;bestmove e2e4";
    let _node = node.only(stand_in("toy", &[fault, "--when", script.path()])).start().await;
    script.turn_on();
    let mut gui = gui(&hub, Some(&player));
    for (shown, wdl) in [(true, " wdl 90 900 10"), (false, "")] {
        gui.send(&format!("setoption name UCI_ShowWDL value {shown}\ngo movetime 9000")).await;
        let line = format!("info depth 1 multipv 1 score cp 2{wdl} hashfull 7 tbhits 4 pv e2e4");
        assert_eq!(gui.until("bestmove").await, [&line, "bestmove e2e4"]);
    }
}

/// lichess-bot hands its settings to python-chess, which refuses any that an engine lacks.
#[tokio::test]
async fn lichess_bots_usual_options_are_taken() {
    let Some(python) = python_chess() else { return };
    let hub = TestHub::start(&[]).await;
    let script = r#"
import sys, chess, chess.engine
with chess.engine.SimpleEngine.popen_uci(sys.argv[1], timeout=60) as engine:
    engine.configure({"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/",
                      "UCI_ShowWDL": True})
    info = engine.analyse(chess.Board(), chess.engine.Limit(depth=4))
    print("chances", info["wdl"].relative.total(), "hashfull" in info, "tbhits" in info, flush=True)
"#;
    let mut command = Command::new(python);
    command.args(["-c", script]).arg(program("outpost-uci"));
    command.env("OUTPOST_HUB", hub.url("http", "")).env("XDG_CONFIG_HOME", hub.folder());
    assert_eq!(TestProcess::spawn(command).wait_for("chances").await, "chances 1000 True True");
}

#[tokio::test]
async fn a_finished_game_has_a_score() {
    let hub = TestHub::bare(&[]).await;
    let mut gui = gui(&hub, None);
    for (position, score) in [
        ("startpos moves f2f3 e7e5 g2g4 d8h4", "info depth 0 score mate 0"),
        ("fen k7/P7/K7/8/8/8/8/8 b - - 0 1", "info depth 0 score cp 0"),
    ] {
        gui.send(&format!("position {position}\ngo depth 5")).await;
        assert_eq!(gui.until("bestmove").await, [score, "bestmove (none)"]);
    }
}

#[tokio::test]
async fn null_moves_stray_words_and_odd_clocks_are_understood() {
    let hub = TestHub::start(&[]).await;
    let mut gui = gui(&hub, None);
    let threat = "position startpos moves e2e4 0000 f1c4 0000 d1h5 0000";
    for commands in [
        format!("{threat}\ngo depth 3"),
        format!("joho {threat}\nwell then go joho depth 3"),
        format!("{threat}\ngo depth 3 wtime 90000.0 btime 90000.5 winc 1e3"),
    ] {
        gui.send(&commands).await;
        assert!(gui.until("bestmove").await.pop().unwrap().contains("f7"), "{commands}");
    }
    gui.send("position startpos moves e2e4 f7f6 d1h5 0000\ngo depth 1").await;
    gui.until("in check cannot make a null move").await;
    assert_eq!(gui.best().await, "0000");

    // No `stop` follows any of these.
    for go in ["go btime 3000", "go wtime 3000.0 btime 3000.0"] {
        gui.send(&format!("position startpos\n{go}")).await;
        assert_ne!(gui.best().await, "0000");
    }
    gui.send("joho isready\nnonsense at last").await;
    assert_eq!(gui.until("unknown").await, ["readyok", "info string unknown command: nonsense"]);
    gui.quit().await;
}
