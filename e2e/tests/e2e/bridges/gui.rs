//! `outpost uci` and `outpost login`.

use std::{
    fs,
    process::{Command, Stdio},
    time::Duration,
};

use outpost_e2e::{TestHub, TestProcess, program, python_chess, random_games, stand_in, within};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    net::TcpSocket,
    process::{Child, ChildStdout},
};

use super::{private_node, relay::Relay};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

pub struct Gui {
    bridge: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    pub fn start(command: Command) -> Self {
        let mut command = tokio::process::Command::from(command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut bridge = command.spawn().unwrap();
        Self { output: BufReader::new(bridge.stdout.take().unwrap()).lines(), bridge }
    }

    pub async fn send(&mut self, commands: &str) {
        let input = self.bridge.stdin.as_mut().unwrap();
        input.write_all(format!("{commands}\n").as_bytes()).await.unwrap();
    }

    /// The lines up to the first that contains `text`. None before it may be a `bestmove`.
    pub async fn until(&mut self, text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            let line = within(text, self.output.next_line()).await.unwrap();
            let line = line.unwrap_or_else(|| panic!("no {text} in {lines:#?}"));
            let (found, is_answer) = (line.contains(text), line.starts_with("bestmove"));
            lines.push(line);
            if found {
                return lines;
            }
            assert!(!is_answer, "no {text} in {lines:#?}");
        }
    }

    pub async fn best(&mut self) -> String {
        self.until("bestmove").await.pop().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Fails if the bridge has another answer to give.
    pub async fn quit(mut self) {
        self.send("quit").await;
        while let Some(line) = within("the end", self.output.next_line()).await.unwrap() {
            assert!(!line.starts_with("bestmove"), "{line}");
        }
        assert!(self.bridge.wait().await.unwrap().success());
    }
}

#[tokio::test]
async fn each_renamed_copy_reads_the_file_beside_it() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.engines(&[stand_in("toy", &[])]).start().await;
    let folder = hub.folder().join("My Engines");
    fs::create_dir(&folder).unwrap();

    for (name, engine, finds_the_mate) in [("Club 1.5", "outpost", true), ("Toy", "toy", false)] {
        // Another process makes the copy, so that no child of this one inherits it while open.
        let copy = folder.join(name);
        assert!(
            Command::new("cp").arg(program("outpost-uci")).arg(&copy).status().unwrap().success()
        );
        let settings = format!(
            "hub = {}\r\ntoken = {}\r\nengine = {engine}\r\n",
            hub.url("http", ""),
            player.token
        );
        fs::write(folder.join(format!("{name}.conf")), settings).unwrap();
        let mut command = Command::new(copy);
        command.env_clear().env("HOME", hub.folder()).current_dir(hub.folder());
        let mut gui = Gui::start(command);
        gui.send(&format!("uci\n{MATE_IN_ONE}\ngo depth 3")).await;
        let best = gui.best().await;
        assert!(best != "0000" && (best == "a1a8") == finds_the_mate, "{name} plays {best}");
    }
}

#[tokio::test]
async fn nobody_waits_for_the_other_even_with_the_hub_down() {
    let hub = TestHub::start(&[]).await;
    let mut command = hub.client_command("outpost", None);
    command.arg("uci");
    let mut gui = Gui::start(command);
    gui.send("uci\nposition startpos\ngo depth 5").await;
    // The end of piped input does not cut the search short.
    drop(gui.bridge.stdin.take());
    gui.until("uciok").await;
    gui.until("info depth 5").await;
    assert_ne!(gui.best().await, "0000");

    let not_listening = TcpSocket::new_v4().unwrap();
    not_listening.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let mut command = hub.client_command("outpost-uci", None);
    command.env("OUTPOST_HUB", not_listening.local_addr().unwrap().to_string());
    let mut gui = Gui::start(command);
    gui.send("uci\nposition startpos\ngo depth 5").await;
    gui.until("uciok").await;
    gui.until("info string error: cannot reach a hub").await;
    assert_eq!(gui.best().await, "0000");

    gui.send(&format!(
        "setoption name Hub value {}\n{MATE_IN_ONE}\ngo mate 1",
        hub.url("http", "")
    ))
    .await;
    assert_eq!(gui.best().await, "a1a8");
    gui.quit().await;
}

#[tokio::test]
async fn a_silent_search_outlives_a_proxys_idle_limit() {
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.only(stand_in("toy", &["--depth-ms=10000"])).start().await;
    let relay = Relay::to(hub.port, Duration::from_secs(5)).await;
    let mut command = hub.client_command("outpost-uci", Some(&player));
    command.env("OUTPOST_HUB", &relay.url).env("OUTPOST_HEARTBEAT_MS", "1000");
    let mut gui = Gui::start(command);

    gui.send("position startpos\ngo infinite").await;
    gui.until("info depth 2").await;
    gui.send("stop").await;
    assert_ne!(gui.best().await, "0000");
    gui.quit().await;
    assert_eq!(relay.accepted(), 1);
}

#[tokio::test]
async fn a_cap_is_announced_and_the_answer_still_waits_for_stop_or_ponderhit() {
    let hub = TestHub::start(&[("MAX_DEPTH", "4")]).await;
    let mut gui = Gui::start(hub.client_command("outpost-uci", None));
    for (go, release) in [("go infinite", "stop"), ("go ponder wtime 9000 btime 9000", "ponderhit")]
    {
        gui.send(go).await;
        gui.until("the hub ended the search").await;
        gui.send("isready").await;
        gui.until("readyok").await;
        gui.send(release).await;
        assert_ne!(gui.best().await, "0000");
    }
    gui.send("go depth 9").await;
    gui.until("lowers depth from 9 to 4").await;
    gui.best().await;

    let castling = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 2 searchmoves e1h1";
    for (chess960, spelling) in [(false, "e1g1"), (true, "e1h1")] {
        gui.send(&format!("setoption name UCI_Chess960 value {chess960}\n{castling}")).await;
        assert_eq!(gui.best().await, spelling);
    }
    gui.send("position fen 4k3/8/8/8/8/8/8/8 w - - 0 1\ngo depth 2").await;
    gui.until("the white king is missing").await;
    assert_eq!(gui.best().await, "0000");
    gui.quit().await;
}

#[tokio::test]
async fn however_fast_go_and_stop_come_each_go_gets_its_own_bestmove() {
    let hub = TestHub::start(&[]).await;
    let mut gui = Gui::start(hub.client_command("outpost-uci", None));
    let games: Vec<_> = random_games(7).take(200).collect();
    let kinds = [
        "go infinite\nstop",
        "go depth 1",
        "go ponder\nstop\nstop",
        "go movetime 9000\nstop",
        "go infinite",
    ];
    // In one burst, and then each as soon as the last is answered.
    for burst in [games.len(), 1] {
        for batch in games.chunks(burst) {
            for (game, go) in batch.iter().zip(kinds.iter().cycle()) {
                gui.send(&format!("position fen {}\n{go}", game.fen())).await;
            }
            gui.send("stop").await;
            for game in batch {
                let best = gui.best().await;
                assert!(
                    best.parse().is_ok_and(|uci| game.legal(uci).is_some()),
                    "{best} in {}",
                    game.fen()
                );
            }
        }
    }
    gui.quit().await;
}

#[tokio::test]
async fn a_search_goes_on_after_the_hub_restarts() {
    let mut hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let _node = node.only(stand_in("toy", &["--depth-ms=100"])).start().await;
    let mut gui = Gui::start(hub.client_command("outpost-uci", Some(&player)));
    gui.send("go depth 20").await;
    gui.until("info depth 3").await;
    hub.restart("KILL").await;

    let lines = gui.until("bestmove").await;
    let depths: Vec<u32> = (lines.iter())
        .filter_map(|line| line.strip_prefix("info depth ")?.split(' ').next()?.parse().ok())
        .collect();
    assert!(lines.iter().any(|line| line.ends_with("trying again")), "{lines:#?}");
    assert!(depths.is_sorted() && depths.last() == Some(&20), "{lines:#?}");
    gui.quit().await;
}

#[tokio::test]
async fn python_chess_plays_whole_games_on_a_clock_and_loses_its_node_in_one() {
    let Some(python) = python_chess() else { return };
    let hub = TestHub::bare(&[]).await;
    let (node, player) = private_node(&hub);
    let doomed = node.start().await;
    let mut command = Command::new(python);
    command
        .arg("tests/e2e/bridges/play.py")
        .arg(program("outpost-uci"))
        .arg(doomed.id().to_string());
    command.env("OUTPOST_HUB", hub.url("http", "")).env("OUTPOST_TOKEN", &player.token);
    command.env("OUTPOST_CONFIG", hub.folder().join("unused.conf"));
    let games = TestProcess::spawn(command);

    games.wait_for("node killed").await;
    let _node = node.start().await;
    games.wait_for_nth("result 1-0", 2).await;
    games.wait_for("lines 3").await;
}

#[tokio::test]
async fn a_login_is_checked_kept_private_and_used_until_logout() {
    let hub = TestHub::start(&[("PUBLIC_ANALYSIS", "off")]).await;
    let player = hub.add_token("ann", &["--pool"]);
    let file = hub.folder().join("outpost.conf");
    let outpost = |arguments: &[&str]| {
        let mut command = TestProcess::command("outpost", hub.folder());
        command.env("OUTPOST_CONFIG", &file).args(arguments).output().unwrap()
    };
    let link = |token: &str| {
        format!("daisychess://setup?token={token}&hub=ws%3A%2F%2F127.0.0.1%3A{}%2Fws", hub.port)
    };

    assert!(!outpost(&["login", &link("wrong")]).status.success() && !file.exists());
    assert!(outpost(&["login", &link(&player.token)]).status.success());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    assert!(outpost(&["analyse", "--depth=1"]).status.success());

    assert!(outpost(&["logout"]).status.success());
    assert!(String::from_utf8_lossy(&outpost(&["engines"]).stderr).contains("needs a token"));
}
