//! The soak of the tests, larger and longer, with the hub's resident memory after each round.

use outpost_e2e::crowd::{Soak, SoakCounts};

use crate::meter;

const ROUNDS: usize = 20;
const TURNS: usize = 100;

pub async fn run() {
    let mut soak = Soak::start(47, 50, 1).await;
    let tasks = soak.hub.metric("outpost_tasks").await;
    let (mut total, mut memory) = (SoakCounts::default(), Vec::new());
    for _ in 0..ROUNDS {
        total += soak.round(TURNS).await;
        soak.expect_tasks(tasks).await;
        memory.push(format!("{:.1}", meter::resident_mb(&soak.hub.process)));
    }
    println!("{total:?}, {} failovers", soak.hub.metric("outpost_failovers_total").await);
    println!("MB after each round: {}", memory.join(" "));
    assert_eq!(soak.hub.metric(r#"outpost_audits_total{verdict="convicted"}"#).await, 0.0);
}
