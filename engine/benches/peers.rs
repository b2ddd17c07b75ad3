//! The engine beside Stockfish in one run, and on the test suites.
//!
//! `cargo bench -p outpost-engine -- [perft] [speed] [threads] [latency] [wac] [mates] [tables]`
#![allow(clippy::unwrap_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use outpost_engine::bench::POSITIONS;
use outpost_engine::endgames::Endgame;
use outpost_test_support::{data_text, tool};
use shakmaty::{CastlingMode, san::SanPlus};
use support::{EngineUnderTest, KIWIPETE, check_mates, referee};

const ROUNDS: usize = 5;

fn stockfish() -> Option<EngineUnderTest> {
    tool("stockfish").map(EngineUnderTest::of)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// Takes turns on each case, so that both engines meet the same load. `run` gives nodes.
fn compare(
    label: &str,
    mut engines: [EngineUnderTest; 2],
    cases: &[&str],
    run: fn(&mut EngineUnderTest, &str) -> u64,
) {
    let mut round = || {
        let mut totals = [(0.0, 0); 2];
        for case in cases {
            for (engine, total) in engines.iter_mut().zip(&mut totals) {
                engine.send(&format!("ucinewgame\nposition fen {case}")).sync();
                let (time, nodes) = seconds(|| run(engine, case));
                *total = (total.0 + time, total.1 + nodes);
            }
        }
        totals.map(|(time, nodes)| nodes as f64 / time / 1e6)
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    let [first, second] =
        [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
    let ratio = median(rounds.iter().map(|round| round[0] / round[1]).collect());
    println!("{label}: {first:.2} and {second:.2} million nodes a second, ratio {ratio:.2}");
}

fn perft(engine: &mut EngineUnderTest, _: &str) -> u64 {
    let total = engine.send("go perft 5").until("Nodes").pop().unwrap();
    assert_eq!(total, "Nodes searched: 193690690");
    193_690_690
}

/// Searches to the end of the first iteration that passes a fifth of a second.
fn search(engine: &mut EngineUnderTest, _: &str) -> u64 {
    let start = Instant::now();
    engine.send("go infinite");
    loop {
        let line = engine.until("info depth").pop().unwrap();
        let nodes = line.split(' ').skip_while(|&word| word != "nodes").nth(1);
        if let Some(nodes) = nodes.filter(|_| start.elapsed().as_millis() >= 200) {
            engine.send("stop").answer();
            return nodes.parse().unwrap();
        }
    }
}

fn latency() {
    let typical =
        |measure: &mut dyn FnMut() -> f64| median((0..51).map(|_| measure()).collect()) * 1e3;
    let start_up = typical(&mut || {
        let (time, _engine) = seconds(|| {
            let mut engine = EngineUnderTest::start();
            engine.send("uci").until("uciok");
            engine
        });
        time
    });
    let mut engine = EngineUnderTest::start();
    let shortest = typical(&mut || seconds(|| engine.search(KIWIPETE, "depth 1")).0);
    let stop = typical(&mut || {
        engine.send("ucinewgame\ngo infinite").until("info depth 9");
        seconds(|| engine.send("stop").answer()).0
    });
    println!(
        "latency: start {start_up:.2} ms, new game and depth 1 {shortest:.2} ms, stop {stop:.2} ms"
    );
}

fn wac() {
    let Some(suite) = data_text("epd/wac.epd") else { return };
    let mut engine = EngineUnderTest::start();
    let solved = suite.lines().filter(|line| {
        let (fen, operations) = line.split_once(" bm ").unwrap();
        let best = engine.search(fen, "nodes 1000000").last().pv[0].clone();
        operations.split(';').next().unwrap().split_whitespace().any(|san| {
            let mv = san.parse::<SanPlus>().unwrap().san.to_move(&referee(fen)).unwrap();
            mv.to_uci(CastlingMode::Standard).to_string() == best
        })
    });
    println!("wac: {} of {} at a million nodes", solved.count(), suite.lines().count());
}

fn mates() {
    let Some(suite) = data_text("epd/mates2000.epd") else { return };
    let (found, total) = check_mates(&mut EngineUnderTest::start(), &suite, "nodes 100000");
    println!("mates: {found} of {total} at 100,000 nodes, each with a line that mates");
}

/// A table is built once in a process, so each has one timing.
fn tables() {
    for ending in Endgame::ALL {
        let (time, moves) = seconds(|| ending.longest_mate());
        println!("tables: {ending} built in {time:.3} s, longest mate {moves}");
    }
}

fn main() {
    let names: Vec<String> =
        std::env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    let wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    // Stockfish reads Chess960 castling rights only in that mode.
    let positions: Vec<&str> = POSITIONS.lines().filter(|fen| !fen.contains("GBgb")).collect();
    if wanted("perft")
        && let Some(stockfish) = stockfish()
    {
        compare(
            "perft, Outpost and Stockfish",
            [EngineUnderTest::start(), stockfish],
            &[KIWIPETE],
            perft,
        );
    }
    if wanted("speed")
        && let Some(stockfish) = stockfish()
    {
        compare(
            "search, Outpost and Stockfish",
            [EngineUnderTest::start(), stockfish],
            &positions,
            search,
        );
    }
    if wanted("threads") {
        let mut two = EngineUnderTest::start();
        two.set("Threads", 2);
        compare(
            "search, two threads and one",
            [two, EngineUnderTest::start()],
            &positions[..6],
            search,
        );
    }
    let alone = [("latency", latency as fn()), ("wac", wac), ("mates", mates), ("tables", tables)];
    for (name, run) in alone {
        if wanted(name) {
            run();
        }
    }
}
