//! What the network costs, with real processes: `cargo bench -p outpost-e2e --bench network`.
//! Add `-- relay`, `-- waits` or `-- wac` to run one part.

#![allow(clippy::unwrap_used, reason = "a benchmark that fails should fail loudly")]

#[path = "network/bare_pipe.rs"]
mod bare_pipe;
#[path = "network/relay.rs"]
mod relay;
#[path = "network/wac.rs"]
mod wac;
#[path = "network/waits.rs"]
mod waits;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    if wanted("relay") {
        relay::run().await;
    }
    if wanted("waits") {
        waits::run().await;
    }
    if wanted("wac") {
        wac::run().await;
    }
}
