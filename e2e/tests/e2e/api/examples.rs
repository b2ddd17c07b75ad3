//! The programs in `examples/`, and the manual's first commands, against a real hub.

use std::{fs, path::Path, process::Command};

use outpost_e2e::{TestHub, TestProcess, tool};

use super::{class::GAMES, user::ApiUser};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Gives what `program` prints, up to the line that has `last`.
async fn run(hub: &TestHub, program: &Path, arguments: &[&str], last: &str) -> String {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(hub.folder()).env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap()).env("OUTPOST_HUB", hub.url("http", ""));
    command.env("OUTPOST_TOKEN", hub.add_token("ann", &["--built-in-node"]).token);
    let mut process = TestProcess::spawn(command);
    assert!(process.exited().await.success());
    process.wait_for(last).await;
    process.output()
}

async fn hub_with_games() -> TestHub {
    let hub = TestHub::start(&[("PUBLIC_ANALYSIS", "off")]).await;
    fs::write(hub.folder().join("games.pgn"), GAMES).unwrap();
    hub
}

async fn assert_example_works(program: &Path, example: &str, live_line: &str) {
    let hub = hub_with_games().await;
    fs::copy(format!("{REPOSITORY}/examples/{example}"), hub.folder().join(example)).unwrap();
    let module = ApiUser::guest(&hub).ask("GET /outpost.mjs", "").await.text;
    fs::write(hub.folder().join("outpost.mjs"), module).unwrap();

    let printed = run(&hub, program, &[example, "games.pgn"], "Hidden - Ada").await;
    for expected in [live_line, "best move: ", "Ada - Opener: ", "Hidden - Ada: "] {
        assert!(printed.contains(expected), "no {expected:?} in\n{printed}");
    }
    assert!(!["null%", "None", "undefined"].iter().any(|gap| printed.contains(gap)), "{printed}");
}

#[tokio::test]
async fn curl() {
    let (Some(_), Some(_)) = (tool("curl"), tool("jq")) else { return };
    assert_example_works(Path::new("sh"), "curl.sh", "event: lines").await;
}

#[tokio::test]
async fn python() {
    let Some(python) = tool("python3") else { return };
    assert_example_works(&python, "python.py", "depth 8: ").await;
}

#[tokio::test]
async fn javascript() {
    let Some(node) = tool("node") else { return };
    assert_example_works(&node, "node.mjs", "depth 8: ").await;
}

#[tokio::test]
async fn the_manuals_commands() {
    let (Some(_), Some(_)) = (tool("curl"), tool("jq")) else { return };
    let manual = fs::read_to_string(format!("{REPOSITORY}/docs/developers.md")).unwrap();
    let blocks = manual.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script: String = blocks.filter(|block| block.starts_with("v1")).collect();
    let printed = run(
        &hub_with_games().await,
        Path::new("sh"),
        &["-ec", &format!("{script}echo the end")],
        "the end",
    )
    .await;
    for expected in [r#""bestMove""#, "event: result", r#""kind":"review""#] {
        assert!(printed.contains(expected), "no {expected:?} in\n{printed}");
    }
    assert!(!printed.contains(r#""field""#), "{printed}");
}
