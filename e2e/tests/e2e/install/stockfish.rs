//! `fetch-stockfish`, and following the pool.

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf};

use outpost_e2e::{TestHub, TestProcess, program, stand_in, succeed};
use serde_json::json;

use super::mirror::{Mirror, complaint, files_in};

fn script(hub: &TestHub, commands: &str) -> PathBuf {
    let file = hub.folder().join("script");
    fs::write(&file, format!("#!/bin/sh\n{commands}\n")).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o755)).unwrap();
    file
}

fn toy_called(hub: &TestHub, name: &str) -> PathBuf {
    script(hub, &format!("exec {} --name '{name}'", program("stand-in").display()))
}

async fn pool_on(build: &str) -> (TestHub, TestProcess) {
    let hub = TestHub::bare(&[]).await;
    let trusted = hub.node(&hub.add_node("hub", &["--pool", "--trusted"])).pool();
    let trusted = trusted.engines(&[stand_in("stockfish", &["--name", build])]).start().await;
    (hub, trusted)
}

#[tokio::test]
async fn only_a_whole_pinned_build_that_starts_is_kept() {
    let ((hub, _trusted), mirror) = (pool_on("Stockfish 99").await, Mirror::start());
    let folder = hub.folder().join("fetched");
    let node = hub.node(&hub.add_node("vic", &["--pool"])).set("STOCKFISH_URL", &mirror.url);
    let fetch = |pin: &str| {
        let mut command = node.command();
        command.arg("fetch-stockfish").env("STOCKFISH_DIR", &folder).env("STOCKFISH_PINS", pin);
        command
    };
    let refused_with = |pin: &str, cause: &str| {
        let complaint = complaint(&mut fetch(pin));
        assert!(complaint.contains(cause) && files_in(&folder).is_empty(), "{complaint}");
    };
    let (_, pin) = mirror.put_stockfish("99", &script(&hub, "exit 3"));
    refused_with(&pin, "does not work here");
    let (name, other_pin) = mirror.put_stockfish("99", &toy_called(&hub, "Stockfish 98"));
    refused_with(&other_pin, "not Stockfish 99");
    refused_with(&pin, "wrong checksum");
    refused_with("", "no checksum is pinned for Stockfish 99");
    mirror.cut(&name);
    refused_with(&other_pin, "cut short");

    let (_, pin) = mirror.put_stockfish("99", &toy_called(&hub, "Stockfish 99"));
    succeed(&mut fetch(&pin));
    assert!(succeed(&mut fetch("")).contains("already"));
    assert_eq!(files_in(&folder), ["stockfish-99"]);
}

#[tokio::test]
async fn an_idle_node_is_told_what_people_ask_for_and_with_consent_fetches_it() {
    let ((hub, _trusted), mirror) = (pool_on("Stockfish 19").await, Mirror::start());
    let (_, pin) = mirror.put_stockfish("19", &toy_called(&hub, "Stockfish 19"));
    let node = hub.node(&hub.add_node("vic", &["--pool"])).pool();
    let node = node.engines(&[stand_in("stockfish", &["--name", "Stockfish 15.1"])]);
    let node = node.set("STOCKFISH_URL", &mirror.url).set("STOCKFISH_PINS", &pin);
    hub.wire(None).await.analyse(json!({ "engine": "stockfish", "depth": 2 })).await.best();

    let idle = node.start().await;
    let check = succeed(node.command().arg("check"));
    for said in [
        "The pool takes Stockfish 19, not this version",
        "The pool takes this build, but nobody has asked for it",
        "People ask for Stockfish 19, which this node lacks. Run `outpost-node fetch-stockfish`",
    ] {
        idle.wait_for(said).await;
        assert!(check.contains(said), "{check}");
    }
    assert!(!idle.output().contains("Serving the pool") && !idle.output().contains("downloading"));
    drop(idle);

    let following = node.set("STOCKFISH_FOLLOW", "on").start().await;
    following.wait_for("pool, stockfish-19: The pool takes this build.").await;
    following.wait_for("Serving the pool").await;
}
