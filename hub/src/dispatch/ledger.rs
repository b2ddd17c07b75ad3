//! Who used and gave how much, and what that leaves of their budgets.

use std::{collections::HashMap, ops::AddAssign};

use outpost_protocol::{EngineId, client::Budget};
use serde::{Deserialize, Serialize};

use super::{Caller, Policy, Refusal};
use crate::{
    audit::{Conviction, ExamOutcome, Progress},
    directory::Directory,
    ids::{GuestId, NodeId, OperatorId, PlayerId},
    time::{Day, Time, millis},
};

/// Log lines kept while the store cannot be written.
const MAX_UNSAVED_NOTES: usize = 1000;

/// Something that usage is counted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// A node, for what it gave.
    Node(NodeId),
    /// A player token, for what it used.
    Token(PlayerId),
    /// An operator, for what their tokens used and their nodes earned.
    Operator(OperatorId),
    /// A guest's address, for what it used.
    Guest(GuestId),
}

/// One subject's work on one day.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Searches finished.
    pub searches: u64,
    /// Time multiplied by threads.
    pub thread_ms: u64,
    /// Nodes searched.
    pub nodes: u64,
    /// The part of `thread_ms` that was pool work.
    pub pool_ms: u64,
    /// Credit for pool work given.
    pub earned_ms: u64,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.searches += other.searches;
        self.thread_ms += other.thread_ms;
        self.nodes += other.nodes;
        self.pool_ms += other.pool_ms;
        self.earned_ms += other.earned_ms;
    }
}

impl Usage {
    fn raise_to(&mut self, other: Self) {
        self.searches = self.searches.max(other.searches);
        self.thread_ms = self.thread_ms.max(other.thread_ms);
        self.nodes = self.nodes.max(other.nodes);
        self.pool_ms = self.pool_ms.max(other.pool_ms);
        self.earned_ms = self.earned_ms.max(other.earned_ms);
    }
}

/// A line for the administrator's log.
#[derive(Debug, Clone)]
pub struct Note {
    /// The node that it is about.
    pub node: NodeId,
    /// What happened, such as `node.unhealthy`.
    pub action: &'static str,
    /// The particulars.
    pub detail: String,
}

/// What must survive a restart: a batch to be stored, or all that was.
#[derive(Debug, Default)]
pub struct Journal {
    /// Amounts to be added.
    pub usage: HashMap<(Day, Subject), Usage>,
    /// Nodes' records, to replace the stored ones.
    pub progress: HashMap<NodeId, Progress>,
    /// Finished exams.
    pub exams: HashMap<(NodeId, EngineId), ExamOutcome>,
    /// New convictions.
    pub convictions: Vec<Conviction>,
    /// New log lines.
    pub notes: Vec<Note>,
}

impl Journal {
    /// Whether there is nothing to store.
    pub fn is_empty(&self) -> bool {
        self.usage.is_empty()
            && self.progress.is_empty()
            && self.exams.is_empty()
            && self.convictions.is_empty()
            && self.notes.is_empty()
    }

    /// Adds a later batch to one that could not be stored.
    pub fn append(&mut self, later: Self) {
        for (key, usage) in later.usage {
            *self.usage.entry(key).or_default() += usage;
        }
        self.progress.extend(later.progress);
        self.exams.extend(later.exams);
        self.convictions.extend(later.convictions);
        self.notes.extend(later.notes);
        self.notes.truncate(MAX_UNSAVED_NOTES);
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
pub(super) struct Ledger {
    policy: Policy,
    /// Today's and yesterday's, stored or not.
    totals: HashMap<(Day, Subject), Usage>,
    today: Day,
    pub unsaved: Journal,
}

impl Ledger {
    pub fn new(policy: Policy, totals: HashMap<(Day, Subject), Usage>) -> Self {
        Self { policy, totals, today: Day::default(), unsaved: Journal::default() }
    }

    pub fn add(&mut self, subject: Subject, usage: Usage, now: Time) {
        let day = now.day();
        if day > self.today {
            self.begin_day(day);
        }
        *self.totals.entry((day, subject)).or_default() += usage;
        *self.unsaved.usage.entry((day, subject)).or_default() += usage;
    }

    /// Takes in stored totals, which count what other hubs served. Totals only rise, so news of
    /// them may come late, twice or not at all.
    pub fn catch_up(&mut self, stored: &[((Day, Subject), Usage)]) {
        for &(key, mut total) in stored {
            if key.0 > self.today {
                self.begin_day(key.0);
            }
            total += self.unsaved.usage.get(&key).copied().unwrap_or_default();
            self.totals.entry(key).or_default().raise_to(total);
        }
    }

    fn begin_day(&mut self, day: Day) {
        self.today = day;
        self.totals.retain(|&(kept, _), _| kept >= day.before(1));
    }

    pub fn charge(&mut self, caller: &Caller, usage: Usage, now: Time) {
        self.add(caller.token, usage, now);
        if caller.account != caller.token {
            self.add(caller.account, usage, now);
        }
    }

    pub fn note(&mut self, node: NodeId, action: &'static str, detail: String) {
        self.unsaved.notes.push(Note { node, action, detail });
    }

    fn on(&self, day: Day, subject: Subject) -> Usage {
        self.totals.get(&(day, subject)).copied().unwrap_or_default()
    }

    pub fn allowance(&self, operator: OperatorId, directory: &Directory, now: Time) -> Allowance {
        let set = directory.operators.get(&operator).and_then(|entry| entry.budget_ms);
        let [today, yesterday] =
            [0, 1].map(|ago| self.on(now.day().before(ago), Subject::Operator(operator)));
        Allowance {
            base_ms: set.unwrap_or(millis(self.policy.daily_budget)),
            // Half on the day and half on the next, so that midnight does not wipe a night's gift.
            earned_ms: (today.earned_ms + yesterday.earned_ms) / 2,
            used_ms: today.pool_ms,
        }
    }

    fn pool_left(&self, caller: &Caller, directory: &Directory, now: Time) -> Option<u64> {
        match caller.account {
            _ if !caller.pool => None,
            Subject::Operator(id) => Some(self.allowance(id, directory, now).remaining_ms()),
            guest => Some(
                millis(self.policy.guest_budget?).saturating_sub(self.on(now.day(), guest).pool_ms),
            ),
        }
    }

    fn token_left(&self, caller: &Caller, now: Time) -> Option<u64> {
        Some(caller.daily_ms?.saturating_sub(self.on(now.day(), caller.token).thread_ms))
    }

    /// Whether `caller` has time left for a search, on the pool or on a private node.
    pub fn allows(
        &self,
        caller: &Caller,
        pool: bool,
        directory: &Directory,
        now: Time,
    ) -> Result<(), Refusal> {
        if self.token_left(caller, now) == Some(0) {
            Err(Refusal::TokenTimeSpent(now.day().end()))
        } else if pool && self.pool_left(caller, directory, now) == Some(0) {
            Err(Refusal::BudgetSpent(now.day().end()))
        } else {
            Ok(())
        }
    }

    /// The tighter of the token's cap and its operator's pool budget.
    pub fn budget(&self, caller: &Caller, directory: &Directory, now: Time) -> Option<Budget> {
        let left = self
            .token_left(caller, now)
            .into_iter()
            .chain(self.pool_left(caller, directory, now))
            .min()?;
        Some(Budget::builder().remaining_ms(left).resets_at(now.day().end().0).build())
    }
}
