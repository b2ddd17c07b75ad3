//! Background searches that wait for an answer which would cost nothing: the store's, or that of
//! the same search by another user of the same nodes.

use std::{collections::VecDeque, time::Duration};

use rustc_hash::FxHashMap;

use super::search::ActiveSearch;
use crate::model::{SearchKey, Time};

/// A store that is slower than this is searched without.
const LONGEST_LOOK_UP: Duration = Duration::from_millis(250);

#[derive(Debug, Default)]
pub(super) struct Deferred {
    /// With their deadlines, in order.
    looking_up: VecDeque<(Time, SearchKey)>,
    /// For each question, the search that answers it and those that wait for that.
    leaders: FxHashMap<[u8; 32], (SearchKey, Vec<SearchKey>)>,
    /// Those whose wait is over.
    ready: VecDeque<SearchKey>,
}

impl Deferred {
    pub fn next_ready(&mut self) -> Option<SearchKey> {
        self.ready.pop_front()
    }

    pub fn await_store(&mut self, key: SearchKey, now: Time) {
        self.looking_up.push_back((now + LONGEST_LOOK_UP, key));
    }

    pub fn on_store_answered(&mut self, key: SearchKey) {
        if let Some(index) = self.looking_up.iter().position(|&(_, waiting)| waiting == key) {
            self.looking_up.remove(index);
            self.ready.push_back(key);
        }
    }

    pub fn end_late_look_ups(&mut self, now: Time) {
        while let Some((_, key)) = self.looking_up.pop_front_if(|(deadline, _)| *deadline <= now) {
            self.ready.push_back(key);
        }
    }

    /// Has `search` wait for one that will answer it, and says so; or else lets others wait for it.
    pub fn follow<'a>(
        &mut self,
        search: &ActiveSearch,
        find: impl FnOnce(SearchKey) -> Option<&'a ActiveSearch>,
    ) -> bool {
        let ours = &search.request;
        if !ours.priority.is_background() || ours.caller.nodes.is_empty() {
            return false;
        }
        let (leader, followers) =
            self.leaders.entry(search.question.digest).or_insert((search.key, Vec::new()));
        // A token that asks twice wants a slow search overtaken.
        let follows = find(*leader).map(|leader| &leader.request).is_some_and(|theirs| {
            (&theirs.engine, &theirs.build, theirs.bounds, &theirs.caller.nodes)
                == (&ours.engine, &ours.build, ours.bounds, &ours.caller.nodes)
                && theirs.priority <= ours.priority
                && theirs.caller.token != ours.caller.token
        });
        followers.extend(follows.then_some(search.key));
        follows
    }

    pub fn on_search_removed(&mut self, search: &ActiveSearch) {
        let digest = &search.question.digest;
        match self.leaders.get_mut(digest) {
            Some((leader, followers)) if *leader == search.key => {
                self.ready.extend(std::mem::take(followers));
                self.leaders.remove(digest);
            }
            Some((_, followers)) => followers.retain(|&key| key != search.key),
            None => {}
        }
    }
}
