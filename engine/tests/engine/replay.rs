//! What the hub's audit relies on: a search repeats exactly, and a finished iteration shows.

use std::process::Command;

use outpost_engine::bench::POSITIONS;

use crate::support::{EngineUnderTest, KIWIPETE, OUTPOST, play, referee};

#[test]
fn every_limit_cuts_the_same_trace() {
    for multipv in [1, 3] {
        let full =
            EngineUnderTest::start().set("MultiPV", multipv).search(KIWIPETE, "depth 12").trace;
        let mut used = EngineUnderTest::start();
        used.set("Threads", 2).set("Hash", 1).search(KIWIPETE, "depth 9");
        used.set("Threads", 1).set("Hash", 16).set("MultiPV", multipv);
        let limits =
            ["depth 12", "depth 5", "nodes 1", "nodes 7777", "movetime 5", "infinite\nstop"];
        for (limit, other) in limits.into_iter().zip(POSITIONS.lines()) {
            used.search(other, "nodes 20000");
            let answer = used.search(KIWIPETE, limit);
            assert!(
                !answer.trace.is_empty() && answer.trace.len().is_multiple_of(multipv),
                "{limit}"
            );
            assert!(answer.trace.iter().zip(&full).all(|(a, b)| a == b), "{limit}");
            assert_eq!(answer.best, answer.trace[answer.trace.len() - multipv].pv[0], "{limit}");
        }
    }
}

#[test]
fn a_block_is_followed_at_once_by_the_next_depth() {
    let answer = EngineUnderTest::start().set("MultiPV", 64).search(KIWIPETE, "depth 4");
    assert_eq!(answer.lines.len(), 4 * 49);
    for (depth, (lines, block)) in (1..).zip(answer.lines.chunks(49).zip(answer.trace.chunks(48))) {
        let next = if depth < 4 { format!("info depth {}", depth + 1) } else { "bestmove".into() };
        assert!(lines[48].starts_with(&next) && !lines[48].contains("score"));
        assert!((1..).zip(block).all(|(rank, info)| (info.depth, info.multipv) == (depth, rank)));
        assert!(block.is_sorted_by_key(|info| -info.centipawns().unwrap()));
        let mut first_moves: Vec<_> = block.iter().map(|info| &info.pv[0]).collect();
        first_moves.sort();
        first_moves.dedup();
        assert_eq!(first_moves.len(), 48);
        for info in block {
            play(referee(KIWIPETE), &info.pv);
        }
    }
    assert!(!answer.mentions("bound"));
}

#[test]
fn depth_is_reached_even_when_the_result_is_known() {
    let mut engine = EngineUnderTest::start();
    for fen in
        ["6k1/5ppp/8/8/8/8/8/R3K3 w - -", "k7/8/2K5/8/8/8/8/7R w - -", "k7/8/8/8/8/8/8/KB6 w - -"]
    {
        let depths: Vec<_> =
            engine.search(fen, "depth 99").trace.iter().map(|info| info.depth).collect();
        assert_eq!(depths, (1..=99).collect::<Vec<_>>(), "{fen}");
    }
}

#[test]
fn a_node_limit_is_kept() {
    let mut engine = EngineUnderTest::start();
    for fen in POSITIONS.lines() {
        assert!(engine.search(fen, "nodes 3000").last().nodes <= 3000, "{fen}");
    }
}

#[test]
fn bench_counts_the_same_nodes_on_every_instruction_set() {
    let nodes = |arguments: &[&str]| {
        let output = Command::new(OUTPOST).args(["bench", "--depth", "9"]).args(arguments).output();
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        text.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    for set in outpost_engine::simd::InstructionSet::available() {
        assert_eq!(nodes(&["--simd", &set.to_string()]), nodes(&["--simd", "scalar"]), "{set}");
    }
    assert_eq!(nodes(&["--no-nnue"]), nodes(&["--no-nnue", "--simd", "scalar"]));
    assert_ne!(nodes(&[]), nodes(&["--no-nnue"]));
}
