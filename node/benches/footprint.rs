//! What a node costs its owner: an idle node's memory and CPU, and a Maia move beside Lc0's.
//!
//! `cargo bench -p outpost-node`. It reads `/proc`, so it measures on Linux only.

#![allow(clippy::unwrap_used)]

#[cfg(target_os = "linux")]
#[path = "../tests/node/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "shared with the tests")]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    {
        linux::idle_node();
        linux::maia();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs,
        io::{BufRead, BufReader, Write},
        process::{Command, Stdio},
        time::{Duration, Instant},
    };

    use serde_json::{Value, json};

    use crate::support::{ChildProcess, NodeSetup, eventually, exact, maia_data};

    const IDLE_TIME: Duration = Duration::from_secs(30);
    const ROUNDS: usize = 8;

    fn megabytes(process: ChildProcess, field: &str) -> f64 {
        let status = process.read("status");
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }

    fn cpu_time(process: ChildProcess) -> Duration {
        Duration::from_nanos(process.read("schedstat").split(' ').next().unwrap().parse().unwrap())
    }

    /// A node that has worked, and whose engines have since exited.
    pub fn idle_node() {
        let setup = NodeSetup::new().env("ENGINES_CONFIG", "").env("ENGINE_IDLE_MS", 500);
        let node = setup.spawn();
        let mut hub = node.setup.hub.accept();
        hub.welcome(10_000);
        for id in 0..200 {
            hub.run(exact(id, "outpost", json!({"nodes": 5000, "multipv": 3}))).done();
        }
        eventually("the engines to exit", || node.engines().is_empty().then_some(()));

        let process = ChildProcess(node.id());
        let (began, cpu_before) = (Instant::now(), cpu_time(process));
        while began.elapsed() < IDLE_TIME {
            assert!(hub.socket.read().unwrap().is_ping());
            hub.socket.flush().unwrap();
        }
        let cpu = cpu_time(process) - cpu_before;
        println!(
            "idle node: {:.1} MB resident, {cpu:.1?} of CPU in {:.0?} ({:.4}% of a core)",
            megabytes(process, "VmRSS"),
            began.elapsed(),
            100.0 * cpu.div_duration_f64(began.elapsed()),
        );
    }

    pub fn maia() {
        let Some(data) = maia_data() else { return };
        let references = fs::read_to_string(data.join("policy-reference.jsonl")).unwrap();
        let positions: Vec<String> = references.lines().take(64).map(position_command).collect();
        let weights = data.join("weights/maia-1500.pb.gz");

        let mut native = Command::new(env!("CARGO_BIN_EXE_outpost-node"));
        let ours = time_moves("native Maia", native.arg("native-maia").arg(&weights), &positions);
        let mut lc0 = Command::new("lc0");
        lc0.arg(format!("--weights={}", weights.display())).arg("--nncache=0");
        match ours.zip(time_moves("Lc0", &mut lc0, &positions)) {
            Some((ours, lc0)) => println!("native / Lc0: {:.2}", ours.div_duration_f64(lc0)),
            None => println!("no ratio: lc0 is not on PATH"),
        }
    }

    fn position_command(reference: &str) -> String {
        let reference: Value = serde_json::from_str(reference).unwrap();
        let moves = reference["moves"].as_array().unwrap().iter().filter_map(Value::as_str);
        let fen = reference["fen"].as_str().unwrap();
        format!("position fen {fen} moves {}", moves.collect::<Vec<_>>().join(" "))
    }

    /// The median time from `position` to `bestmove`, over a pipe.
    fn time_moves(name: &str, engine: &mut Command, positions: &[String]) -> Option<Duration> {
        engine.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = engine.spawn().ok()?;
        let mut input = child.stdin.take()?;
        let mut output = BufReader::new(child.stdout.take()?).lines().map(Result::unwrap);
        input.write_all(b"setoption name VerboseMoveStats value true\n").unwrap();
        let time_move = |position: &String| {
            let began = Instant::now();
            input.write_all(format!("ucinewgame\n{position}\ngo nodes 1\n").as_bytes()).unwrap();
            output.find(|line| line.starts_with("bestmove")).unwrap();
            began.elapsed()
        };
        let mut times: Vec<_> =
            positions.iter().cycle().take(ROUNDS * positions.len()).map(time_move).collect();
        times.sort();
        let (median, peak) = (times[times.len() / 2], megabytes(ChildProcess(child.id()), "VmHWM"));
        println!("{name}: median {median:.2?} over {} moves, {peak:.1} MB at most", times.len());
        drop(input);
        child.wait().unwrap();
        Some(median)
    }
}
