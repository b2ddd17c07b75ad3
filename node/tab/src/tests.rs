use outpost_protocol::{
    Game,
    link::{HubMessage, Job, JobId},
};
use serde_json::{Value, json};

use crate::{PageOrder, TabNode};

/// Each order in a few words: a frame's type with its cause or reason, or the last command.
fn tell(node: &mut TabNode, event: Value) -> Vec<String> {
    let words = |order| match order {
        PageOrder::Frame { text } => {
            let frame: Value = serde_json::from_str(&text).unwrap();
            let parts = [&frame["type"], &frame["cause"], &frame["reason"]];
            Some(Vec::from_iter(parts.iter().filter_map(|it| it.as_str())).join(" "))
        }
        PageOrder::Commands { slot, mut lines } => {
            Some(format!("{slot}: {}", lines.pop().unwrap()))
        }
        _ => None,
    };
    node.handle(serde_json::from_value(event).unwrap()).into_iter().filter_map(words).collect()
}

fn connected(cores: u32) -> TabNode {
    let mut node = TabNode::default();
    assert!(tell(&mut node, json!({"type": "lend", "cores": cores})).is_empty());
    let event = json!({"type": "connected", "token": "t", "engine": "stockfish", "name": "Stockfish 19 WASM"});
    let hello = node.handle(serde_json::from_value(event).unwrap());
    assert!(format!("{hello:?}").contains(r#"\"build\":\"Stockfish 19\""#), "{hello:?}");
    node
}

fn hub(node: &mut TabNode, message: HubMessage) -> Vec<String> {
    tell(node, json!({"type": "frame", "text": message.to_json()}))
}

fn start(node: &mut TabNode, id: u64, depth: u32) -> Vec<String> {
    let job =
        Job::builder().id(JobId(id)).engine("stockfish".parse().unwrap()).game(Game::default());
    hub(node, HubMessage::Start(Box::new(job.depth(depth).build())))
}

fn print(node: &mut TabNode, text: &str) -> Vec<String> {
    tell(node, json!({"type": "line", "slot": 0, "text": text}))
}

fn info(depth: u32) -> String {
    format!("info depth {depth} score cp 10 nodes {depth}00 pv e2e4")
}

#[test]
fn a_stopped_search_reports_only_what_it_finished() {
    let node = &mut connected(1);
    assert_eq!(start(node, 1, 9), ["0: go depth 9"]);
    assert!(print(node, &info(1)).is_empty());
    assert_eq!(print(node, &info(2)), ["report"]);
    assert_eq!(hub(node, HubMessage::Stop { job: JobId(1) }), ["0: stop"]);
    assert_eq!(print(node, "bestmove e2e4"), ["done stopped"]);
}

#[test]
fn a_search_that_finished_nothing_gives_its_first_iteration() {
    let node = &mut connected(1);
    start(node, 1, 9);
    hub(node, HubMessage::Stop { job: JobId(1) });
    assert_eq!(print(node, "bestmove (none)"), ["0: go depth 1"]);
    print(node, &info(1));
    assert_eq!(print(node, "bestmove e2e4"), ["report", "done stopped"]);
}

#[test]
fn the_next_job_waits_for_a_cancelled_one_and_gets_none_of_its_lines() {
    let node = &mut connected(1);
    start(node, 1, 9);
    assert_eq!(hub(node, HubMessage::Cancel { job: JobId(1) }), ["0: stop"]);
    assert!(start(node, 2, 5).is_empty());
    assert!([1, 2].iter().all(|&depth| print(node, &info(depth)).is_empty()));
    assert_eq!(print(node, "bestmove e2e4"), ["0: go depth 5"]);
}

#[test]
fn work_is_handed_back_after_the_offer_that_says_why() {
    let node = &mut connected(2);
    start(node, 1, 9);
    start(node, 2, 9);
    assert_eq!(
        tell(node, json!({"type": "lend", "cores": 1})),
        ["offer", "1: stop", "failed handed_back"]
    );
    let asleep = json!({"type": "lend", "cores": 1, "pause": "the tab is asleep"});
    assert_eq!(tell(node, asleep), ["offer", "0: stop", "failed handed_back"]);
    assert_eq!(start(node, 3, 9), ["failed handed_back"]);
}

#[test]
fn a_job_beyond_the_limits_and_a_crash_are_named() {
    let node = &mut connected(1);
    assert_eq!(start(node, 1, 100), ["failed refused"]);
    start(node, 2, 9);
    assert_eq!(tell(node, json!({"type": "crashed", "slot": 0})), ["failed crashed"]);
    assert_eq!(start(node, 3, 9), ["0: go depth 9"]);
}
