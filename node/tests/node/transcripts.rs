//! The node against a stand-in that plays back what Lc0 and Stockfish really printed.

use std::{fs, path::Path};

use outpost_protocol::{Game, link::Failure, shakmaty::Position};
use serde_json::{Value, json};

use crate::{
    maia::with_nets,
    support::{NodeLink, NodeProcess, NodeSetup, START, exact, maia_data, tuned, write_script},
};

/// A recorded `go`: the position that it was for, and all that it printed.
struct RecordedSearch {
    game: Value,
    output: String,
}

fn transcript(name: &str) -> String {
    fs::read_to_string(maia_data().unwrap().join(format!("transcripts/{name}.txt"))).unwrap()
}

/// Each command, with the standard output that followed it.
fn turns(transcript: &str) -> impl Iterator<Item = (&str, String)> {
    transcript.split("\n> ").skip(1).map(|turn| {
        let (command, output) = turn.split_once('\n').unwrap_or((turn, ""));
        let printed = output.lines().filter(|line| !line.starts_with(['!', '#']));
        (command, printed.map(|line| format!("{line}\n")).collect())
    })
}

fn recorded_searches(transcript: &str) -> Vec<RecordedSearch> {
    let chess960 = transcript.contains("UCI_Chess960 value true");
    let (mut game, mut all) = (Value::Null, Vec::new());
    for (command, output) in turns(transcript) {
        if let Some(position) = command.strip_prefix("position ") {
            let (start, moves) = position.split_once(" moves ").unwrap_or((position, ""));
            let moves: Vec<_> = moves.split_whitespace().collect();
            let fen = start.strip_prefix("fen ").unwrap_or(START);
            game = json!({"fen": fen, "moves": moves, "chess960": chess960});
        } else if command.starts_with("go") {
            all.push(RecordedSearch { game: game.clone(), output });
        }
    }
    all
}

/// Installs a script that greets as `handshake` does, and answers `go` with the file `answer`.
fn install_player(program: &Path, handshake: &str, first_answer: &str) {
    let folder = program.parent().unwrap();
    fs::write(folder.join("greeting"), turns(&transcript(handshake)).next().unwrap().1).unwrap();
    fs::write(folder.join("answer"), &recorded_searches(&transcript(first_answer))[0].output)
        .unwrap();
    let script = r#"#!/bin/sh
cd "${0%/*}"
echo "$*" > heard
yes 'a banner on stderr' | head -n 20000 >&2
while read -r line; do
  echo "$line" >> heard
  case $line in uci) cat greeting ;; isready) echo readyok ;; go*) cat answer ;; esac
done
"#;
    write_script(program, script);
}

fn link_lc0(first_answer: &str) -> Option<(NodeProcess, NodeLink)> {
    let setup = with_nets(&[1500])?;
    install_player(&setup.path().join("nets/lc0"), "lc0-handshake", first_answer);
    Some(setup.link())
}

#[test]
fn lc0_is_asked_for_one_node_whatever_the_job_says() {
    let Some((node, mut hub)) = link_lc0("lc0-startpos") else { return };
    assert_eq!(hub.engine("maia-1500").build, "Maia net 35ab6f20421d");
    let outcome = hub.run(tuned(1, "maia-1500", json!({"movetime": 5000, "multipv": 3})));
    assert_eq!(outcome.text(), ["1 +0.99 e2e4"]);
    let policy = outcome.blocks[0][0].policy.as_ref().unwrap();
    let top: Vec<_> =
        policy[..3].iter().map(|entry| format!("{} {}", entry.uci, entry.p)).collect();
    assert_eq!(top, ["e2e4 0.5022", "d2d4 0.2334", "c2c4 0.0497"]);

    let heard = fs::read_to_string(node.setup.path().join("nets/heard")).unwrap();
    assert!(heard.starts_with("--weights=/"), "{heard}");
    assert!(heard.ends_with(
        "maia-1500.pb.gz\nuci\nsetoption name NNCacheSize value 0\nsetoption name Threads value 1\n\
         setoption name VerboseMoveStats value true\nucinewgame\nposition startpos\nisready\n\
         go nodes 1\n"
    ));
}

#[test]
fn every_recorded_answer_of_lc0_is_understood() {
    let Some((node, mut hub)) = link_lc0("lc0-startpos") else { return };
    let folder = fs::read_dir(maia_data().unwrap().join("transcripts")).unwrap().flatten();
    let recordings = folder.filter(|file| file.file_name().to_string_lossy().starts_with("lc0-"));
    let mut counts = [0; 4];
    for file in recordings {
        for RecordedSearch { game, output } in
            recorded_searches(&fs::read_to_string(file.path()).unwrap())
        {
            fs::write(node.setup.path().join("nets/answer"), &output).unwrap();
            let outcome = hub.run(exact(1, "maia-1500", json!({"game": game})));
            match serde_json::from_value::<Game>(game) {
                Err(_) => {
                    assert_eq!(outcome.failed().cause, Failure::Refused, "{file:?}");
                    counts[0] += 1;
                }
                Ok(_) if output.starts_with("error") => {
                    assert_eq!(outcome.failed().cause, Failure::Crashed, "{file:?}");
                    counts[1] += 1;
                }
                Ok(_) if output.ends_with("bestmove a1a1\n") => {
                    assert_eq!((outcome.blocks.len(), outcome.done().best), (0, None), "{file:?}");
                    counts[2] += 1;
                }
                Ok(game) => {
                    let line = &outcome.blocks[0][0];
                    let policy = line.policy.as_ref().unwrap();
                    assert!(output.ends_with(&format!("bestmove {}\n", line.pv[0])), "{file:?}");
                    assert_eq!(policy[0].uci, line.pv[0], "{file:?}");
                    assert_eq!(policy.len(), game.position().legal_moves().len(), "{file:?}");
                    assert!(policy.iter().all(|entry| game.legal(entry.uci) == Some(entry.uci)));
                    assert!((policy.iter().map(|entry| entry.p).sum::<f64>() - 1.0).abs() < 0.005);
                    counts[3] += 1;
                }
            }
        }
    }
    assert_eq!(counts, [3, 3, 3, 15], "illegal, without weights, game over, answered");
}

#[test]
fn an_lc0_that_cannot_load_a_good_net_gives_way_to_the_native_runner() {
    let Some((node, mut hub)) = link_lc0("lc0-weights-corrupt-truncated") else { return };
    assert!(
        node.log().contains("Lc0 does not work (it reported an error: The file is truncated.)")
    );
    assert!(hub.run(exact(1, "maia-1500", json!({}))).blocks[0][0].policy.is_some());
}

#[test]
fn an_lc0_that_aborts_at_start_is_left_out() {
    let Some(data) = maia_data() else { return };
    for fault in ["missing", "corrupt-garbage", "corrupt-truncated"] {
        let recording = data.join(format!("transcripts/lc0-weights-{fault}-preload.txt"));
        let script = "ulimit -c 0; sed -n 's/^! //p' \"$0\" >&2; kill -s ABRT $$";
        let entry = json!({"id": "lc0", "binary": "/bin/sh", "args": ["-c", script, recording], "style": "human"});
        let (node, hub) = NodeSetup::new().engine(entry).link();
        assert_eq!(hub.hello.offer.engines.len(), 1);
        assert!(node.log().contains("lc0 is left out: /bin/sh: it exited"));
    }
}

#[test]
fn stockfishs_recorded_answers_are_understood() {
    let Some(_) = maia_data() else { return };
    let setup = NodeSetup::new().engine(json!({"id": "recorded", "binary": "player"}));
    install_player(&setup.path().join("player"), "stockfish-handshake", "stockfish-mate");
    let (node, mut hub) = setup.link();
    for (name, multipv, depth, last) in
        [("stockfish-multipv3-depth6", 3, 6, "c2c4"), ("stockfish-mate", 1, 8, "#2 d5f6 g7f6 c4f7")]
    {
        let RecordedSearch { game, output } = recorded_searches(&transcript(name)).remove(0);
        fs::write(node.setup.path().join("answer"), output).unwrap();
        let outcome = hub.run(exact(
            1,
            "recorded",
            json!({"game": game, "multipv": multipv, "depth": depth}),
        ));
        assert_eq!(outcome.text().len(), multipv * depth);
        assert!(outcome.text()[multipv * (depth - 1)].contains(last), "{:?}", outcome.text());
    }
}
