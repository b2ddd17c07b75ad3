//! Who used and gave how much, and what that leaves of their budgets.

#[cfg(test)]
mod tests;

use std::{collections::HashMap, ops::AddAssign, sync::Arc, time::Duration};

use outpost_protocol::client::Budget;

use crate::{
    fleet::{EndedRun, TimeSpent, Work},
    model::{
        Caller, Day, Directory, NodeId, OperatorId, Priority, SearchRefusal, Subject, SubjectUsage,
        Time, Usage, millis,
    },
};

/// No core is this much faster than a trusted one, whatever node count it claims.
const MAX_CREDIT_RATIO: u64 = 4;

/// The administrator's choice of budgets.
#[derive(Debug, Clone, Copy)]
pub struct BudgetPolicy {
    /// Pool time per operator per day, unless theirs is set.
    pub daily_budget: Duration,
    /// Pool time per guest address per day; unlimited if none.
    pub guest_budget: Option<Duration>,
    /// Whether searches at [`Priority::Idle`] are run.
    pub idle_work: bool,
}

/// What a retraction of one node would take from a subject, and give back to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dues {
    /// The credit that the node's pool work earned it.
    pub earned_ms: u64,
    /// What the node's pool work cost it.
    pub charged_ms: u64,
}

impl AddAssign for Dues {
    fn add_assign(&mut self, other: Self) {
        self.earned_ms += other.earned_ms;
        self.charged_ms += other.charged_ms;
    }
}

/// An operator's pool time today, in thread-milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allowance {
    /// What the hub gives them.
    pub base_ms: u64,
    /// What their nodes' donations add.
    pub earned_ms: u64,
    /// What their tokens have spent.
    pub used_ms: u64,
}

impl Allowance {
    /// What is left.
    pub fn remaining_ms(&self) -> u64 {
        self.base_ms.saturating_add(self.earned_ms).saturating_sub(self.used_ms)
    }
}

#[derive(Debug)]
pub(crate) struct Ledger {
    policy: BudgetPolicy,
    directory: Arc<Directory>,
    /// Today's and yesterday's, stored or not.
    totals: HashMap<(Day, Subject), Usage>,
    unsaved: HashMap<(Day, Subject), Usage>,
    /// Only the store keeps their sums, and it answers a retraction with new totals.
    unsaved_dues: HashMap<(Day, NodeId, Subject), Dues>,
    today: Day,
}

impl Ledger {
    pub fn new(
        policy: BudgetPolicy,
        directory: Arc<Directory>,
        totals: HashMap<(Day, Subject), Usage>,
    ) -> Self {
        Self {
            policy,
            directory,
            totals,
            unsaved: HashMap::new(),
            unsaved_dues: HashMap::new(),
            today: Day::default(),
        }
    }

    pub fn set_directory(&mut self, directory: Arc<Directory>) {
        self.directory = directory;
    }

    pub fn take_unsaved(&mut self) -> HashMap<(Day, Subject), Usage> {
        std::mem::take(&mut self.unsaved)
    }

    pub fn take_unsaved_dues(&mut self) -> HashMap<(Day, NodeId, Subject), Dues> {
        std::mem::take(&mut self.unsaved_dues)
    }

    pub fn on_time_spent(&mut self, spent: &TimeSpent, now: Time) {
        let thread_ms = spent.thread_ms();
        let pool_ms = if spent.pool { thread_ms } else { 0 };
        let given = Usage { thread_ms, pool_ms, ..Usage::default() };
        let charged =
            if spent.priority == Priority::Idle { Usage { pool_ms: 0, ..given } } else { given };
        self.add(Subject::Node(spent.node), given, now);
        self.charge(spent.node, &spent.work, charged, now);
    }

    /// Counts a run's nodes. A donation earns the time that a trusted twin would have needed at
    /// `trusted_nps`. Idle work earns nothing, or anyone could make a budget out of their own.
    pub fn on_run_ended(&mut self, ended: &EndedRun, trusted_nps: u64, now: Time) {
        if !ended.is_believed() {
            return;
        }
        let (node, work, nodes) = (ended.run.id.node, &ended.run.work, ended.plausible_nodes());
        let is_wanted = *work != Work::Challenge;
        let searches = u64::from(ended.is_finished() && is_wanted);
        let usage = Usage { searches, nodes, ..Usage::default() };
        self.add(Subject::Node(node), usage, now);
        self.charge(node, work, usage, now);

        let earns = ended.run.pool && is_wanted && ended.run.priority != Priority::Idle;
        if let Some(owner) = ended.owner.filter(|_| earns) {
            let most = millis(ended.elapsed).max(1) * MAX_CREDIT_RATIO;
            let earned_ms = (nodes * 1000 / trusted_nps).min(most);
            for subject in [Subject::Node(node), Subject::Operator(owner)] {
                self.add(subject, Usage { earned_ms, ..Usage::default() }, now);
                self.add_dues(node, subject, Dues { earned_ms, charged_ms: 0 }, now);
            }
        }
    }

    /// Takes in stored totals, which count what other hubs served. Totals only rise, so news of
    /// them may come late, twice or not at all.
    pub fn catch_up(&mut self, stored: &[SubjectUsage]) {
        for &(key, mut total) in stored {
            self.advance_to(key.0);
            total += self.unsaved.get(&key).copied().unwrap_or_default();
            self.totals.entry(key).or_default().raise_to(total);
        }
    }

    pub fn allowance(&self, operator: OperatorId, now: Time) -> Allowance {
        let set = self.directory.operators.get(&operator).and_then(|entry| entry.budget_ms);
        let [today, yesterday] =
            [0, 1].map(|ago| self.on(now.day().before(ago), Subject::Operator(operator)));
        Allowance {
            base_ms: set.unwrap_or(millis(self.policy.daily_budget)),
            // Half on the day and half on the next, so that midnight does not wipe a night's gift.
            earned_ms: (today.earned_ms + yesterday.earned_ms)
                .saturating_sub(today.forfeited_ms + yesterday.forfeited_ms)
                / 2,
            used_ms: today.pool_ms.saturating_sub(today.refunded_ms),
        }
    }

    /// Whether `caller` has time left for a search, on the pool or on a private node.
    pub fn allows(
        &self,
        caller: &Caller,
        priority: Priority,
        pool: bool,
        now: Time,
    ) -> Result<(), SearchRefusal> {
        let lacks_budget = || match priority {
            Priority::Idle => !self.policy.idle_work,
            _ => pool && self.pool_left(caller, now) == Some(0),
        };
        if self.token_left(caller, now) == Some(0) {
            Err(SearchRefusal::TokenTimeSpent(now.day().end()))
        } else if lacks_budget() {
            Err(SearchRefusal::BudgetSpent(now.day().end()))
        } else {
            Ok(())
        }
    }

    /// The tighter of the token's cap and its operator's pool budget.
    pub fn budget(&self, caller: &Caller, now: Time) -> Option<Budget> {
        let caps = [self.token_left(caller, now), self.pool_left(caller, now)];
        let left = caps.into_iter().flatten().min()?;
        Some(Budget::builder().remaining_ms(left).resets_at(now.day().end().0).build())
    }

    /// Counts what `node` gave for whoever asked.
    fn charge(&mut self, node: NodeId, work: &Work, usage: Usage, now: Time) {
        let Some((_, Caller { token, account, .. })) = work.payer() else { return };
        for &subject in [token].into_iter().chain((account != token).then_some(account)) {
            self.add(subject, usage, now);
            self.add_dues(node, subject, Dues { earned_ms: 0, charged_ms: usage.pool_ms }, now);
        }
    }

    fn add_dues(&mut self, node: NodeId, subject: Subject, dues: Dues, now: Time) {
        if dues != Dues::default() {
            *self.unsaved_dues.entry((now.day(), node, subject)).or_default() += dues;
        }
    }

    fn add(&mut self, subject: Subject, usage: Usage, now: Time) {
        let day = now.day();
        self.advance_to(day);
        *self.totals.entry((day, subject)).or_default() += usage;
        *self.unsaved.entry((day, subject)).or_default() += usage;
    }

    fn advance_to(&mut self, day: Day) {
        if day > self.today {
            self.today = day;
            self.totals.retain(|&(kept, _), _| kept >= day.before(1));
        }
    }

    fn on(&self, day: Day, subject: Subject) -> Usage {
        self.totals.get(&(day, subject)).copied().unwrap_or_default()
    }

    fn pool_left(&self, caller: &Caller, now: Time) -> Option<u64> {
        match caller.account {
            _ if !caller.pool => None,
            Subject::Operator(id) => Some(self.allowance(id, now).remaining_ms()),
            guest => {
                let budget = millis(self.policy.guest_budget?);
                let today = self.on(now.day(), guest);
                Some(budget.saturating_sub(today.pool_ms.saturating_sub(today.refunded_ms)))
            }
        }
    }

    fn token_left(&self, caller: &Caller, now: Time) -> Option<u64> {
        let (cap, today) = (caller.daily_ms?, self.on(now.day(), caller.token));
        Some(cap.saturating_sub(today.thread_ms.saturating_sub(today.refunded_ms)))
    }
}
