//! A hub under load, on Linux: `cargo bench -p outpost-e2e --bench load`. Add `-- memory`,
//! `-- relay`, `-- restart`, `-- idle`, `-- soak` or `-- hubs` to run one part.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

#[path = "load/hubs.rs"]
mod hubs;
#[path = "load/idle.rs"]
mod idle;
#[path = "load/memory.rs"]
mod memory;
#[path = "load/meter.rs"]
mod meter;
#[path = "load/population.rs"]
mod population;
#[path = "load/relay.rs"]
mod relay;
#[path = "load/restart.rs"]
mod restart;
#[path = "load/soak.rs"]
mod soak;

/// Each socket of the crowd is an open file here too.
const FILES: u64 = 12_000;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let files = rlimit::increase_nofile_limit(FILES).unwrap();
    assert!(files >= FILES, "the limit on open files is {files}; `ulimit -Hn` must allow {FILES}");
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    if wanted("memory") {
        memory::run().await;
    }
    if wanted("relay") {
        relay::run().await;
    }
    if wanted("restart") {
        restart::run().await;
    }
    if wanted("idle") {
        idle::run().await;
    }
    if wanted("soak") {
        soak::run().await;
    }
    if wanted("hubs") {
        hubs::run().await;
    }
}
