use super::*;
use crate::{
    fleet::{Assignment, NodeEvent},
    model::RunFault,
    testing::*,
};

/// Whether the token that asked, and another, are served depth 4.
fn served(results: &mut Results) -> [bool; 2] {
    ['a', 'b']
        .map(|who| results.answer(&question(), &build(), caller(who).token, depth(4)).is_some())
}

#[test]
fn only_a_trusted_nodes_pool_result_is_for_everyone() {
    let cases = [
        ('t', true, COMPLETED, [true, true]),
        ('t', false, COMPLETED, [true, false]),
        ('v', true, COMPLETED, [true, false]),
        ('v', true, NodeEvent::Failed(RunFault::Convicted), [false, false]),
    ];
    for (name, pool, last, expected) in cases {
        let mut results = Results::default();
        results.on_run_ended(&ended_run(name, Assignment { pool, ..pool_search() }, last));
        assert_eq!(served(&mut results), expected, "{name} {pool}");
    }
}

#[test]
fn an_upheld_claim_is_for_everyone_until_its_judge_is_withdrawn() {
    let mut results = Results::default();
    results.on_claim_upheld(&claim(trace(6, true), depth(6)), node('t'));
    assert_eq!(served(&mut results), [true, true]);
    results.withdraw(node('t'));
    assert_eq!(served(&mut results), [false, false]);
}
