//! `outpost lichess`.

use std::{fs, path::Path, process::Command};

use outpost_e2e::{
    Credential, FaultSwitch, PATIENCE, TestHub, TestProcess, eventually, stand_in, within,
};
use serde_json::json;

use super::{
    private_node,
    relay::Relay,
    strict_lichess::{BoardUpload, StrictLichess, TOKEN, TOKEN_WITHOUT_SCOPES},
};

fn command(hub: &TestHub, player: Option<&Credential>, lichess: &StrictLichess) -> Command {
    let address = format!("http://127.0.0.1:{}", lichess.port);
    let mut command = hub.client_command("outpost", player);
    command.arg("lichess").env("LICHESS_TOKEN", TOKEN);
    command.env("LICHESS_URL", &address).env("LICHESS_BROKER_URL", &address);
    command
}

async fn serve(command: Command) -> TestProcess {
    let bridge = TestProcess::spawn(command);
    bridge.wait_for("Serving").await;
    bridge
}

async fn next(board: &mut BoardUpload) -> Option<String> {
    within("a line on the board", board.recv()).await.map(Result::unwrap)
}

/// Every line but the keepalives.
async fn upload(mut board: BoardUpload) -> Vec<String> {
    let mut lines = Vec::new();
    while let Some(line) = next(&mut board).await {
        lines.extend(Some(line).filter(|line| !line.contains("keepalive")));
    }
    lines
}

/// Whether the engine was last told to stop; none before its first search.
fn is_stopped(log: &Path) -> Option<bool> {
    let commands = fs::read_to_string(log).unwrap();
    Some(commands.lines().rfind(|line| *line == "stop" || line.starts_with("go "))? == "stop")
}

#[tokio::test]
async fn engines_are_registered_once_served_and_removed() {
    let (hub, lichess) = (TestHub::start(&[]).await, StrictLichess::start().await);
    drop(serve(command(&hub, None, &lichess)).await);
    let first = lichess.engines();
    let bridge = serve(command(&hub, None, &lichess)).await;
    assert_eq!((lichess.engines(), first.len()), (first.clone(), 1));

    let lines = upload(lichess.analyse(json!({"moves": ["e2e4"], "multiPv": 3, "depth": 4}))).await;
    let ranks: Vec<_> =
        lines.iter().filter_map(|line| line.split("multipv ").nth(1)?.get(..1)).collect();
    assert!(ranks.len() >= 3 && ranks.chunks(3).all(|set| set == ["1", "2", "3"]), "{lines:#?}");

    // Castling mates, in an ordinary game and in Chess960.
    for (fen, castling) in [
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", "pv e1h1"),
        ("2rkr3/2p1p3/8/8/8/8/8/1RK5 w Q - 0 1", "pv c1b1"),
    ] {
        let lines =
            upload(lichess.analyse(json!({"initialFen": fen, "multiPv": 2, "depth": 3}))).await;
        assert!(
            lines.iter().any(|line| line.contains("mate 1") && line.ends_with(castling)),
            "{lines:#?}"
        );
    }
    let mated = json!({"moves": ["f2f3", "e7e5", "g2g4", "d8h4"], "movetime": 100});
    assert_eq!(upload(lichess.analyse(mated)).await, ["bestmove (none)"]);
    assert_eq!(
        upload(lichess.analyse(json!({"variant": "atomic", "depth": 1}))).await,
        ["bestmove (none)"]
    );
    bridge.wait_for("the variant atomic is not supported").await;

    let mut remove = command(&hub, None, &lichess);
    remove.arg("--remove");
    assert!(TestProcess::spawn(remove).exited().await.success());
    assert!(lichess.engines().is_empty());

    for (token, cause) in
        [("lip_wrong", "does not know the token"), (TOKEN_WITHOUT_SCOPES, "engine:write")]
    {
        let mut command = command(&hub, None, &lichess);
        command.env("LICHESS_TOKEN", token);
        TestProcess::spawn(command).wait_for(cause).await;
    }
}

#[tokio::test]
async fn lichess_gets_only_the_fields_that_it_knows() {
    let (hub, lichess) = (TestHub::bare(&[]).await, StrictLichess::start().await);
    let (node, player) = private_node(&hub);
    let lc0 = FaultSwitch::new(&hub, "lc0");
    let fault = "--fault=say:info depth 3 score cp 20 wdl 100 880 20 movesleft 60 nodes 9 time 1 pv e2e4;bestmove e2e4";
    let _node = node.only(stand_in("lc0", &[fault, "--when", lc0.path()])).start().await;
    lc0.turn_on();
    let _bridge = serve(command(&hub, Some(&player), &lichess)).await;
    assert_eq!(
        upload(lichess.analyse(json!({"depth": 3}))).await,
        ["info depth 3 multipv 1 score cp 20 nodes 9 time 1 pv e2e4", "bestmove e2e4"]
    );
}

#[tokio::test]
async fn the_upload_opens_at_once_and_the_search_ends_with_it() {
    let (hub, lichess) = (TestHub::bare(&[]).await, StrictLichess::start().await);
    let (node, player) = private_node(&hub);
    let log = hub.folder().join("engine.log");
    let slow =
        stand_in("slow", &["--wait-ms=20000", "--depth-ms=60000", "--log", log.to_str().unwrap()]);
    let _node = node.only(slow).start().await;
    let relay = Relay::to(lichess.port, PATIENCE).await;
    let mut command = command(&hub, Some(&player), &lichess);
    command.env("LICHESS_BROKER_URL", &relay.url);
    let bridge = serve(command).await;

    for broker_dies in [true, false] {
        fs::write(&log, "").unwrap();
        let mut board = lichess.analyse(json!({"depth": 20}));
        assert_eq!(next(&mut board).await.unwrap(), r#"{"keepalive":true}"#);
        eventually("the search to start", async || is_stopped(&log) == Some(false)).await;
        assert!(board.is_empty(), "the engine has said nothing yet");
        if broker_dies {
            relay.cut();
            bridge.wait_for("the upload to Lichess ended, so the search was stopped").await;
        }
        drop(board);
        eventually("the search to stop", async || is_stopped(&log) == Some(true)).await;
    }
}

#[tokio::test]
async fn the_next_position_on_a_board_ends_the_last() {
    let (hub, lichess) = (TestHub::start(&[]).await, StrictLichess::start().await);
    let _bridge = serve(command(&hub, None, &lichess)).await;
    let mut endless = lichess.analyse(json!({"movetime": 86_400_000}));
    while !next(&mut endless).await.unwrap().starts_with("info") {}
    let next = lichess.analyse(json!({"moves": ["d2d4"], "depth": 2}));
    for board in [endless, next] {
        let last = upload(board).await.pop().unwrap();
        assert!(last.starts_with("bestmove") && !last.contains("none"), "{last}");
    }
}
