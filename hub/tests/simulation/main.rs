//! The dispatcher's promises, checked in simulated time so that they hold on any machine.

#![allow(clippy::unwrap_used, reason = "test helpers fail their test by panicking")]

mod ahead;
mod audits;
mod cheats;
mod crowd;
mod fairness;
mod hubs;
mod interleavings;
mod jobs;
mod priorities;
mod routing;
mod second_opinions;
mod watch;
mod world;

use crowd::Crowd;

/// The benchmark runs the same crowd at full size, where percentages mean something.
#[test]
fn a_crowd_of_bad_nodes_is_caught_and_no_search_is_lost() {
    let findings = crowd::run(Crowd { searches: 60_000, ..Crowd::mixed(1, 100) });
    assert_eq!(
        (findings.lost, findings.answered_twice, findings.unanswered),
        (0, 0, 0),
        "{findings}"
    );
    assert_eq!((findings.honest_convicted, findings.escaped), (0, 0), "{findings}");
    assert!(findings.false_results.len() >= 20 && findings.failovers > 0, "{findings}");
    assert!(findings.replay_share <= 0.08, "{findings}");
    assert!(findings.agreed > 0 && findings.asked_again > 0, "{findings}");
    assert_eq!(
        (findings.false_trusted, findings.lies_left, findings.credit_left),
        (0, 0, 0),
        "{findings}"
    );
}

#[test]
fn accomplices_who_lie_only_together_are_caught() {
    let findings = crowd::run(Crowd { searches: 10_000, ..Crowd::colluding(1, 40, 25) });
    assert!(findings.false_agreed > 0 && findings.false_results.len() >= 2, "{findings}");
    let wrongs = (findings.honest_convicted, findings.false_trusted, findings.lies_left);
    assert_eq!((wrongs, findings.credit_left), ((0, 0, 0), 0), "{findings}");
}

/// Too short for a node to turn bad; `cargo bench --bench pool -- hubs` is not.
#[test]
fn no_search_is_lost_among_three_hubs_whose_lines_break() {
    let findings = crowd::run(Crowd { hubs: 3, searches: 6000, ..Crowd::mixed(1, 100) });
    let wrongs = (findings.lost, findings.answered_twice, findings.unanswered);
    assert_eq!((wrongs, findings.honest_convicted), ((0, 0, 0), 0), "{findings}");
    assert!(findings.failovers > 0, "{findings}");
}
