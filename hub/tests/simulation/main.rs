//! The dispatcher's promises, checked in simulated time so that they hold on any machine.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

mod audits;
mod crowd;
mod fairness;
mod hubs;
mod interleavings;
mod routing;
mod watch;
mod world;

/// The benchmark runs the same crowd at full size, where percentages mean something.
#[test]
fn a_crowd_of_bad_nodes_is_caught_and_no_search_is_lost() {
    let findings = crowd::run(1, 1, 100, 60_000);
    assert_eq!(
        (findings.lost, findings.answered_twice, findings.unanswered),
        (0, 0, 0),
        "{findings}"
    );
    assert_eq!((findings.honest_convicted, findings.escaped), (0, 0), "{findings}");
    assert!(findings.false_results.len() >= 20 && findings.failovers > 0, "{findings}");
    assert!(findings.replay_share <= 0.08, "{findings}");
}

/// Too short for a node to turn bad; `cargo bench --bench pool -- hubs` is not.
#[test]
fn no_search_is_lost_among_three_hubs_whose_lines_break() {
    let findings = crowd::run(1, 3, 100, 6000);
    let wrongs = (findings.lost, findings.answered_twice, findings.unanswered);
    assert_eq!((wrongs, findings.honest_convicted), ((0, 0, 0), 0), "{findings}");
    assert!(findings.failovers > 0, "{findings}");
}
