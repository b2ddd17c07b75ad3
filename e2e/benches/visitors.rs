//! What visitors with no token cost a bystander, on Linux:
//! `cargo bench -p outpost-e2e --bench visitors`. Add the names of rows to run only those.
//!
//! Each row starts a hub, times a bystander while it is quiet, and again while visitors misuse it.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

#[path = "visitors/bystander.rs"]
mod bystander;
#[path = "visitors/misuse.rs"]
mod misuse;

use std::{thread, time::Duration};

use outpost_e2e::TestHub;
use tokio::sync::oneshot;

use self::{
    bystander::{Bystander, Probe},
    misuse::Misuse,
};

const QUIET: Duration = Duration::from_secs(2);
const MISUSED: Duration = Duration::from_secs(5);
const TARGET: f64 = 5.0;
const FILES: u64 = 4000;

const ROWS: [(&str, Misuse, &[Probe]); 11] = [
    ("attach", Misuse::Attach, &[Probe::Search]),
    ("early-frames", Misuse::EarlyFrames("/ws"), &[Probe::Search]),
    ("early-link-frames", Misuse::EarlyFrames("/link"), &[Probe::Search]),
    ("locked-upload", Misuse::LockedStore, &[Probe::SearchAfterUpload]),
    ("solver", Misuse::Solver, &[Probe::Search, Probe::Analysis, Probe::PuzzleMove]),
    ("long-frames", Misuse::LongFrames, &[Probe::Search]),
    ("short-frames", Misuse::ShortFrames, &[Probe::Search]),
    ("slow-readers", Misuse::SlowReaders, &[Probe::Search]),
    ("passwords", Misuse::Passwords, &[Probe::Search]),
    ("wrong-tokens", Misuse::WrongTokens, &[Probe::Search]),
    ("pages", Misuse::Pages, &[Probe::Search, Probe::PuzzleMove]),
];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let files = rlimit::increase_nofile_limit(FILES).unwrap();
    assert!(files >= FILES, "the limit on open files is {files}; `ulimit -Hn` must allow {FILES}");
    println!("A bystander's 95th percentile in ms. The target is a ratio of at most {TARGET}.");
    println!("row                bystander            quiet  misused  ratio  slowest  samples");
    for (name, misuse, probes) in ROWS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            run(name, misuse, probes).await;
        }
    }
}

async fn run(name: &str, misuse: Misuse, probes: &[Probe]) {
    // An engine at its usual priority would otherwise lose its core to this program's visitors.
    let priority = if matches!(misuse, Misuse::Solver) { "lowest" } else { "normal" };
    let settings = [("NODE_PRIORITY", priority), ("DATABASE_URL", ""), ("LOG_LEVEL", "error")];
    let hub = TestHub::start(&settings).await;
    let mut bystander = Bystander::arrive(&hub).await;
    let quiet = bystander.time(probes, QUIET).await;

    // On a thread of their own, so that the bystander does not wait for them in this program.
    let ((begun, has_begun), (end, has_ended)) = (oneshot::channel(), oneshot::channel::<()>());
    let (port, folder) = (hub.port, hub.folder().to_owned());
    let visitors = thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let _kept = misuse.begin(port, &folder).await;
            begun.send(()).unwrap();
            has_ended.await.ok();
        });
    });
    has_begun.await.unwrap();
    let misused = bystander.time(probes, MISUSED).await;
    drop(end);
    visitors.join().unwrap();

    for ((probe, quiet), misused) in probes.iter().zip(quiet).zip(misused) {
        let (slowest, samples) = (percentile(&misused, 100), misused.len());
        let [quiet, misused] = [quiet, misused].map(|times| percentile(&times, 95));
        let (probe, ratio) = (format!("{probe:?}"), misused / quiet);
        let verdict = if ratio <= TARGET { "" } else { "  MISSED" };
        println!(
            "{name:18} {probe:18} {quiet:7.2} {misused:8.2} {ratio:6.1} {slowest:8.1} {samples:8}{verdict}"
        );
    }
}

fn percentile(sorted: &[Duration], percent: usize) -> f64 {
    sorted[(sorted.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0
}
