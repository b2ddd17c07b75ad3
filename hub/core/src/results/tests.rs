use outpost_protocol::link::Tuning;

use super::*;
use crate::{
    fleet::{Assignment, NodeEvent},
    model::RunFault,
    testing::*,
};

fn is_served(results: &mut Results, audience: Audience, wanted: Verification) -> bool {
    results.answer(&[kept(1, audience).key], depth(4), wanted).is_some()
}

#[test]
fn a_result_is_for_everyone_the_nodes_users_or_its_asker() {
    let tuning = Some(Tuning::builder().affinity(1).threads(1).hash_mb(16).build());
    let asker = Audience::Only(caller('a').token);
    let cases = [
        ('t', true, None, COMPLETED, Some(Audience::Everyone), 1),
        ('t', false, None, COMPLETED, Some(Audience::UsersOf(node('t'))), 1),
        ('t', false, tuning, COMPLETED, Some(asker), 0),
        ('v', true, None, COMPLETED, Some(asker), 1),
        ('v', true, None, NodeEvent::Failed(RunFault::Retracted), None, 0),
    ];
    for (name, pool, tuning, last, expected, stored) in cases {
        let mut results = Results::new(true);
        results.on_run_ended(&ended_run(name, Assignment { pool, tuning, ..pool_search() }, last));
        let served = [Audience::Everyone, Audience::UsersOf(node(name)), asker]
            .into_iter()
            .filter(|&audience| is_served(&mut results, audience, Verification::Unchecked));
        assert_eq!(Vec::from_iter(served), Vec::from_iter(expected), "{name} {pool}");
        assert_eq!(results.take_unsaved().len(), stored);
    }
}

#[test]
fn an_unchecked_result_answers_no_search_that_asks_for_a_check() {
    let (mut results, asker) = (Results::default(), Audience::Only(caller('a').token));
    results.keep(kept(6, asker));
    assert!(is_served(&mut results, asker, Verification::Unchecked));
    assert!(!is_served(&mut results, asker, Verification::Agreed));
}

#[test]
fn a_result_goes_with_its_producer_or_its_witness() {
    for retracted in ['v', 't'] {
        let (mut results, mut result) = (Results::default(), kept(6, Audience::Everyone));
        result.provenance.witness = Some((&entry('t')).into());
        results.keep(result);
        results.withdraw(node('x'));
        assert_eq!(results.len(), 1);
        results.withdraw(node(retracted));
        assert_eq!(results.len(), 0);
    }
}
