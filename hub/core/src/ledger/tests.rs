use super::*;
use crate::{
    fleet::{Assignment, NodeEvent},
    model::{DAY, RunFault, Violation},
    testing::*,
};

fn spend(ledger: &mut Ledger, time: Duration, pool: bool) {
    spend_at(ledger, Priority::Interactive, time, pool);
}

fn spend_at(ledger: &mut Ledger, priority: Priority, time: Duration, pool: bool) {
    let (node, work) = (node('v'), pool_search().work);
    ledger.on_time_spent(&TimeSpent { node, work, pool, priority, threads: 2, time }, START);
}

#[test]
fn idle_work_needs_no_budget_and_earns_none_but_uses_a_tokens_time() {
    let (mut ledger, midnight) = (ledger(SECOND * 2), START.day().end());
    let limited = Caller { daily_ms: Some(10_000), ..Caller::clone(&caller('a')) };
    spend_at(&mut ledger, Priority::Idle, SECOND * 3, true);
    let idle = Assignment { priority: Priority::Idle, ..pool_search() };
    ledger.on_run_ended(&ended_run('v', idle, COMPLETED), 6400, START);
    let [asker, owner] = ['a', 'v'].map(|who| ledger.allowance(operator(who), START));
    assert_eq!((asker.used_ms, owner.earned_ms), (0, 0));

    spend_at(&mut ledger, Priority::Job, SECOND, true);
    let allowed = |ledger: &Ledger, priority| ledger.allows(&limited, priority, true, START);
    assert_eq!(allowed(&ledger, Priority::Job), Err(SearchRefusal::BudgetSpent(midnight)));
    assert_eq!(allowed(&ledger, Priority::Idle), Ok(()));
    ledger.policy.idle_work = false;
    assert_eq!(allowed(&ledger, Priority::Idle), Err(SearchRefusal::BudgetSpent(midnight)));
    spend_at(&mut ledger, Priority::Idle, SECOND, true);
    assert_eq!(allowed(&ledger, Priority::Idle), Err(SearchRefusal::TokenTimeSpent(midnight)));
}

#[test]
fn only_pool_time_spends_a_budget_and_it_returns_at_midnight() {
    let (mut ledger, caller) = (ledger(SECOND * 10), caller('a'));
    spend(&mut ledger, SECOND * 60, false);
    spend(&mut ledger, SECOND * 2, true);
    assert_eq!(ledger.budget(&caller, START).unwrap().remaining_ms, 6000);

    spend(&mut ledger, SECOND * 3, true);
    let midnight = START.day().end();
    assert_eq!(
        ledger.allows(&caller, Priority::Interactive, true, START),
        Err(SearchRefusal::BudgetSpent(midnight))
    );
    assert_eq!(ledger.allows(&caller, Priority::Interactive, false, START), Ok(()));
    assert_eq!(ledger.allows(&caller, Priority::Interactive, true, midnight), Ok(()));
}

#[test]
fn a_donation_earns_a_trusted_twins_time_up_to_four_times_its_own() {
    let earned = |trusted_nps, last| {
        let mut ledger = ledger(SECOND);
        // 6,400 nodes in a second.
        ledger.on_run_ended(&ended_run('v', pool_search(), last), trusted_nps, START);
        [START, START + DAY, START + DAY * 2]
            .map(|at| ledger.allowance(operator('v'), at).earned_ms)
    };
    assert_eq!(earned(6400, COMPLETED), [500, 500, 0]);
    assert_eq!(earned(64, COMPLETED), [2000, 2000, 0]);
    let invalid = NodeEvent::Failed(RunFault::Invalid(Violation::IllegalMove));
    assert_eq!(earned(6400, invalid), [0; 3]);
}

#[test]
fn stored_totals_may_come_twice_and_leave_out_what_is_unsaved() {
    let mut ledger = ledger(SECOND * 100);
    spend(&mut ledger, SECOND, true);
    let stored = Usage { pool_ms: 5000, ..Usage::default() };
    for _ in 0..2 {
        ledger.catch_up(&[((START.day(), Subject::Operator(operator('a'))), stored)]);
    }
    assert_eq!(ledger.allowance(operator('a'), START).used_ms, 7000);
}

#[test]
fn what_a_node_cost_and_earned_is_noted_for_its_retraction() {
    let mut ledger = ledger(SECOND * 100);
    spend(&mut ledger, SECOND, true);
    spend(&mut ledger, SECOND, false);
    ledger.on_run_ended(&ended_run('v', pool_search(), COMPLETED), 6400, START);
    let dues = ledger.take_unsaved_dues();
    let of = |who| dues[&(START.day(), node('v'), Subject::Operator(operator(who)))];
    assert_eq!((of('a').charged_ms, of('v').earned_ms), (2000, 1000));

    let reversed = |who, usage| ((START.day(), Subject::Operator(operator(who))), usage);
    ledger.catch_up(&[
        reversed('a', Usage { refunded_ms: 2000, ..Usage::default() }),
        reversed('v', Usage { forfeited_ms: 1000, ..Usage::default() }),
    ]);
    let [asker, owner] = ['a', 'v'].map(|who| ledger.allowance(operator(who), START));
    assert_eq!((asker.used_ms, owner.earned_ms), (0, 0));
}
