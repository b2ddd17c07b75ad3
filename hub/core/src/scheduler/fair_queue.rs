//! A queue that is fair between operators, then between an operator's tokens.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use rustc_hash::FxHashMap;

use crate::model::{Priority, PriorityCounts, SearchKey, SearchRequest, Subject, Time};

/// Each priority has these limits to itself, so that jobs keep no interactive search out.
const MAX_WAITING: usize = 16_384;
const MAX_PER_ACCOUNT: usize = 2048;
const MAX_PER_TOKEN: usize = 256;
/// A planner is never advised to submit more, so all of its searches may wait.
pub(super) const MAX_BACKGROUND_PER_TOKEN: usize = 1024;

/// A newcomer counts as last served this long ago: ahead of everyone busy, but unable to keep
/// anyone waiting for longer.
const MEMORY: Duration = Duration::from_secs(30);

/// When a subject was last served, and a count that orders those of one millisecond.
type Turn = (Time, u64);

/// Subjects with work waiting, least recently served first.
#[derive(Debug)]
struct RoundRobin<T> {
    waiting: BTreeMap<Turn, T>,
    turns: FxHashMap<Subject, Turn>,
    count: u64,
}

impl<T> Default for RoundRobin<T> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), turns: FxHashMap::default(), count: 0 }
    }
}

impl<T: Default> RoundRobin<T> {
    fn get(&self, subject: Subject) -> Option<&T> {
        self.waiting.get(self.turns.get(&subject)?)
    }

    fn entry(&mut self, subject: Subject, now: Time) -> &mut T {
        self.count += 1;
        let turn = *self.turns.entry(subject).or_insert((now.before(MEMORY), self.count));
        self.waiting.entry(turn).or_default()
    }

    /// Edits a subject's work, and drops it if `edit` says that it is now empty.
    fn shrink(&mut self, subject: Subject, edit: impl FnOnce(&mut T) -> bool) {
        if let Some(turn) = self.turns.get(&subject)
            && self.waiting.get_mut(turn).is_some_and(edit)
        {
            self.waiting.remove(turn);
        }
    }

    fn served(&mut self, subject: Subject, now: Time) {
        self.count += 1;
        let turn = (now, self.count);
        if let Some(work) =
            self.turns.insert(subject, turn).and_then(|old| self.waiting.remove(&old))
        {
            self.waiting.insert(turn, work);
        }
    }

    fn forget_idle(&mut self, now: Time) {
        self.turns.retain(|_, turn| now.since(turn.0) < MEMORY || self.waiting.contains_key(turn));
    }
}

#[derive(Debug, Default)]
struct AccountQueue {
    tokens: RoundRobin<VecDeque<SearchKey>>,
    len: usize,
}

#[derive(Debug, Default)]
struct PriorityQueue {
    accounts: RoundRobin<AccountQueue>,
    len: usize,
}

/// What puts a search ahead of its token's others.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Precedence {
    /// It takes a moment, so it delays none of them.
    pub is_brief: bool,
    /// It has lost its slot, and is let in even if the queue is full.
    pub has_run: bool,
}

/// Searches waiting for the pool or for one private node.
#[derive(Debug, Default)]
pub(super) struct FairQueue {
    classes: [PriorityQueue; Priority::ALL.len()],
}

impl FairQueue {
    pub fn waiting(&self) -> PriorityCounts {
        PriorityCounts(self.classes.each_ref().map(|class| class.len))
    }

    pub fn is_empty(&self) -> bool {
        self.waiting().total() == 0
    }

    /// Adds a search and gives its place, or None if the queue has no room for its caller.
    pub fn push(
        &mut self,
        key: SearchKey,
        request: &SearchRequest,
        Precedence { is_brief, has_run }: Precedence,
        now: Time,
    ) -> Option<usize> {
        let (caller, priority) = (&request.caller, request.priority);
        let ahead = self.waiting().down_to(priority) - self.waiting()[priority];
        let per_token =
            if priority.is_background() { MAX_BACKGROUND_PER_TOKEN } else { MAX_PER_TOKEN };
        let class = &mut self.classes[request.priority as usize];
        let account = class.accounts.get(caller.account);
        let of_account = account.map_or(0, |account| account.len);
        let of_token = account.and_then(|a| a.tokens.get(caller.token)).map_or(0, VecDeque::len);
        if !has_run
            && (class.len >= MAX_WAITING || of_account >= MAX_PER_ACCOUNT || of_token >= per_token)
        {
            return None;
        }

        let account = class.accounts.entry(caller.account, now);
        let searches = account.tokens.entry(caller.token, now);
        if is_brief || has_run {
            searches.push_front(key);
        } else {
            searches.push_back(key);
        }
        account.len += 1;
        class.len += 1;
        // An estimate: every account that is waiting has a turn for each of this one's.
        Some(ahead + class.len.min((of_account + 1) * class.accounts.waiting.len()))
    }

    pub fn remove(&mut self, key: SearchKey, request: &SearchRequest) {
        let class = &mut self.classes[request.priority as usize];
        class.accounts.shrink(request.caller.account, |account| {
            account.tokens.shrink(request.caller.token, |searches| {
                if let Some(place) = searches.iter().position(|&waiting| waiting == key) {
                    searches.remove(place);
                    account.len -= 1;
                    class.len -= 1;
                }
                searches.is_empty()
            });
            account.len == 0
        });
    }

    /// Sends the caller to the back, whether or not this search had to wait.
    pub fn served(&mut self, request: &SearchRequest, now: Time) {
        let accounts = &mut self.classes[request.priority as usize].accounts;
        accounts.served(request.caller.account, now);
        accounts.shrink(request.caller.account, |account| {
            account.tokens.served(request.caller.token, now);
            false
        });
    }

    /// The searches at `priority`, the most deserving first.
    pub fn iter(&self, priority: Priority) -> impl Iterator<Item = SearchKey> + '_ {
        let accounts = self.classes[priority as usize].accounts.waiting.values();
        accounts.flat_map(|account| account.tokens.waiting.values()).flatten().copied()
    }

    pub fn forget_idle(&mut self, now: Time) {
        for class in &mut self.classes {
            class.accounts.forget_idle(now);
            class.accounts.waiting.values_mut().for_each(|account| account.tokens.forget_idle(now));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use outpost_protocol::Game;

    use super::*;
    use crate::{
        model::{Bounds, Caller, OperatorId, PlayerId},
        testing,
    };

    const NOW: Time = Time(1_000_000);

    /// `who` is an operator's letter and a token's; a capital token is a review.
    fn request(who: &str) -> SearchRequest {
        let [operator, token] = [0, 1].map(|i| char::from(who.as_bytes()[i]));
        let caller = Caller {
            account: Subject::Operator(OperatorId(testing::node(operator).0)),
            token: Subject::Token(PlayerId(testing::node(token.to_ascii_lowercase()).0)),
            ..Caller::shared()
        };
        let priority = if token.is_uppercase() { Priority::Review } else { Priority::Interactive };
        let request = SearchRequest::new(
            Arc::new(caller),
            testing::build().engine,
            Game::default(),
            Bounds::default(),
        );
        SearchRequest { priority, ..request }
    }

    fn key(serial: usize) -> SearchKey {
        SearchKey { origin: 0, serial: serial as u64 }
    }

    fn serve_all(mut queue: FairQueue, arrivals: &[&str]) -> String {
        for (serial, who) in arrivals.iter().enumerate() {
            queue.push(key(serial), &request(who), Precedence::default(), NOW).unwrap();
        }
        let mut order = Vec::new();
        while let Some(next) = Priority::ALL.into_iter().find_map(|it| queue.iter(it).next()) {
            let who = arrivals[next.serial as usize];
            queue.remove(next, &request(who));
            queue.served(&request(who), NOW);
            order.push(who);
        }
        assert!(queue.is_empty());
        order.join(" ")
    }

    #[test]
    fn operators_take_turns_then_their_tokens_and_reviews_go_last() {
        let arrivals = ["cR", "ax", "ax", "ax", "ay", "bz", "bz"];
        assert_eq!(serve_all(FairQueue::default(), &arrivals), "ax bz ay bz ax ax cR");
    }

    #[test]
    fn a_newcomer_goes_ahead_of_whoever_was_just_served() {
        let mut queue = FairQueue::default();
        queue.served(&request("ax"), NOW);
        assert_eq!(serve_all(queue, &["ax", "ay", "bz"]), "bz ax ay");
    }

    #[test]
    fn one_token_cannot_fill_it() {
        let mut queue = FairQueue::default();
        let taken = (0..1000)
            .filter_map(|i| queue.push(key(i), &request("ax"), Precedence::default(), NOW))
            .count();
        assert_eq!(taken, MAX_PER_TOKEN);
        assert!(
            queue
                .push(key(1000), &request("bz"), Precedence::default(), NOW)
                .is_some_and(|place| place <= 2)
        );
    }
}
