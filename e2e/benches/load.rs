//! A hub under load, on Linux: `cargo bench -p outpost-e2e --bench load`. Add `-- memory`,
//! `-- relay`, `-- round-trip`, `-- restart`, `-- upkeep`, `-- soak` or `-- hubs` to run one part.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

#[path = "load/hubs.rs"]
mod hubs;
#[path = "load/memory.rs"]
mod memory;
#[path = "load/meter.rs"]
mod meter;
#[path = "load/rehearsal.rs"]
mod rehearsal;
#[path = "load/relay.rs"]
mod relay;
#[path = "load/restart.rs"]
mod restart;
#[path = "load/round_trip.rs"]
mod round_trip;
#[path = "load/soak.rs"]
mod soak;
#[path = "load/town.rs"]
mod town;
#[path = "load/upkeep.rs"]
mod upkeep;

/// Each socket of the crowd is an open file here too.
const FILES: u64 = 12_000;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [first, behind] = &parts[..]
        && first == round_trip::BARE
    {
        return round_trip::serve_bare(behind);
    }
    let files = rlimit::increase_nofile_limit(FILES).unwrap();
    if parts == ["rehearsal"] {
        return rehearsal::run().await;
    }
    assert!(files >= FILES, "the limit on open files is {files}; `ulimit -Hn` must allow {FILES}");
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    if wanted("memory") {
        memory::run().await;
    }
    if wanted("relay") {
        relay::run().await;
    }
    if wanted("round-trip") {
        round_trip::run().await;
    }
    if wanted("restart") {
        restart::run().await;
    }
    if wanted("upkeep") {
        upkeep::run().await;
    }
    if wanted("soak") {
        soak::run().await;
    }
    if wanted("hubs") {
        hubs::run().await;
    }
}
