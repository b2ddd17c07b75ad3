//! Imports copies of Lichess's puzzles beside a running hub, then times the board's requests.
//!
//! `cargo bench -p outpost-e2e --bench puzzles -- [COPIES]...` (1 and 10 unless told). It reads
//! the importer's memory from Linux's `/proc`.
#![allow(clippy::unwrap_used)]

use std::{
    fs,
    io::{BufWriter, Write},
    process::Stdio,
    time::{Duration, Instant},
};

use outpost_e2e::{TestHub, test_data};

const REQUESTS: [&str; 6] = [
    "?rating=1500",
    "?rating=2800&theme=underPromotion",
    "?rating=1500&theme=fork&opening=Sicilian_Defense",
    // No puzzle has both, so every band is searched to its end.
    "?rating=1500&theme=pawnEndgame&opening=Sicilian_Defense",
    "/rush",
    "/tags",
];
const ROUNDS: usize = 21;

fn peak_mebibytes(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

/// Each copy's puzzles have ids of their own.
fn import(hub: &TestHub, csv: &str, copies: usize) {
    let path = hub.folder().join("puzzles.csv");
    let mut file = BufWriter::new(fs::File::create(&path).unwrap());
    let (header, rows) = csv.split_once('\n').unwrap();
    writeln!(file, "{header}").unwrap();
    for copy in 0..copies {
        rows.lines().for_each(|row| writeln!(file, "{copy:04}{row}").unwrap());
    }
    file.flush().unwrap();

    let mut command = hub.command();
    command.args(["puzzles", "import", "--json"]).arg(path).stdout(Stdio::piped());
    // The table that a hard proof fills would hide any other growth in memory.
    command.args(["--proof-nodes", "100000"]);
    let (start, mut importer) = (Instant::now(), command.spawn().unwrap());
    let (mut peak, mut slowest_write) = (0.0, Duration::ZERO);
    for round in 1.. {
        if importer.try_wait().unwrap().is_some() {
            break;
        }
        peak = peak_mebibytes(importer.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(20));
        if round % 25 == 0 {
            let start = Instant::now();
            hub.admin(&["sign-up", "closed"]);
            slowest_write = slowest_write.max(start.elapsed());
        }
    }
    let (seconds, output) = (start.elapsed().as_secs_f64(), importer.wait_with_output().unwrap());
    assert!(output.status.success());
    print!("{copies} copies: {}", String::from_utf8_lossy(&output.stdout));
    println!(
        "  {seconds:.1} s, at most {peak:.1} MiB; another write took at most {slowest_write:.0?}"
    );
}

async fn time_requests(hub: &TestHub) {
    for path in REQUESTS {
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let response = hub.get(&format!("/api/puzzles{path}")).send().await.unwrap();
            response.error_for_status().unwrap().bytes().await.unwrap();
            times.push(start.elapsed());
        }
        times.sort();
        println!("  median {:.1?} for /api/puzzles{path}", times[ROUNDS / 2]);
    }
}

#[tokio::main]
async fn main() {
    let Some(path) = test_data("puzzles/lichess-puzzles.csv") else { return };
    let csv = fs::read_to_string(path).unwrap();
    let asked: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    for copies in if asked.is_empty() { vec![1, 10] } else { asked } {
        let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
        import(&hub, &csv, copies);
        time_requests(&hub).await;
    }
}
