//! Who gets a node's free slot, and who may take a busy one. Nothing here changes anything.

use std::time::Duration;

use outpost_protocol::EngineId;

use super::{
    search::{ActiveSearch, LONGEST_SLICE, SearchStage},
    searches::Searches,
};
use crate::{
    fleet::{ConnectedNode, OfferedEngine, Run, Work},
    model::{CheckId, Priority, SearchKey, Time},
    trust::{Trust, Urgency, WaitingCheck},
};

const SHORTEST_SLICE: Duration = Duration::from_millis(250);

/// An undisputed replay gives way to waiting players after this long, unfinished. Searches made
/// under load are sliced well before, so only very long ones escape a full check.
const LONGEST_REPLAY_UNDER_LOAD: Duration = Duration::from_secs(15);

/// The slice of an endless search while `crowd` searches, at least one, want a slot.
pub(super) fn slice_among(crowd: usize) -> Duration {
    (LONGEST_SLICE / crowd as u32).max(SHORTEST_SLICE)
}

#[derive(Debug)]
pub(super) enum NextWork {
    Private(SearchKey),
    Challenge(EngineId),
    Replay(CheckId),
    Pool(SearchKey),
}

/// What is waiting for one node.
pub(super) struct Contenders<'a> {
    pub node: &'a ConnectedNode,
    pub searches: &'a Searches,
    pub trust: &'a Trust,
}

impl<'a> Contenders<'a> {
    /// In order: its owner's searches, challenges, urgent replays, interactive searches, other
    /// replays, and reviews.
    pub fn next(&self) -> Option<NextWork> {
        let node = self.node;
        if node.private_runs() < node.capacity()
            && let Some((search, _)) = self.private().find(|(_, it)| node.has_private_room(it))
        {
            return Some(NextWork::Private(search.key));
        }
        if !node.has_pool_slot() {
            return None;
        }
        if let Some(engine) = self.trust.challenge_due(node).filter(|it| node.has_pool_room(it)) {
            return Some(NextWork::Challenge(engine.id().clone()));
        }
        let search = |priority| {
            let (search, _) = self.pooled(priority).find(|(_, it)| node.has_pool_room(it))?;
            Some(NextWork::Pool(search.key))
        };
        match self.trust.next_check(node, |engine| node.has_pool_room(engine)) {
            Some(WaitingCheck { urgency: Urgency::Urgent, id }) => Some(NextWork::Replay(id)),
            Some(check) => search(Priority::Interactive).or(Some(NextWork::Replay(check.id))),
            None => search(Priority::Interactive).or_else(|| search(Priority::Review)),
        }
    }

    /// Whether `run` has had its slice while something may be waiting.
    pub fn is_slice_over(&self, run: &Run, now: Time) -> bool {
        let queues = &self.searches.queues;
        let pool_waits = || !queues.pool().is_empty() || self.trust.wants_slots();
        let anyone_waits = !queues.of(self.node.id()).is_empty() || (run.pool && pool_waits());
        anyone_waits
            && run.stopping.is_none()
            && self.slice_of(run).is_some_and(|slice| now.since(run.started) >= slice)
    }

    fn slice_of(&self, run: &Run) -> Option<Duration> {
        match run.work {
            Work::Search(key, _) => {
                let search = self.searches.get(key)?;
                let could_stop = search.request.bounds.is_endless() && !search.lines.is_empty();
                Some(match (search.request.priority, &search.stage) {
                    (Priority::Review, _) => search.review_slice,
                    (_, &SearchStage::Running { slice, .. }) if could_stop => slice,
                    _ => LONGEST_SLICE,
                })
            }
            Work::Replay(check, _) => {
                self.trust.is_undisputed(check).then_some(LONGEST_REPLAY_UNDER_LOAD)
            }
            Work::Challenge => None,
        }
    }

    /// Whether something that is waiting could use `run`'s slot, and has the better claim to it.
    pub fn want_slot_of(&self, run: &Run) -> bool {
        let node = self.node;
        let running = run.search().and_then(|key| self.searches.get(key)).map(|it| &it.request);
        let outranks = |ActiveSearch { request: waiting, .. }: &ActiveSearch| match running {
            _ if waiting.priority == Priority::Interactive => true,
            // A review's positions do not push each other out.
            Some(it) => it.priority == Priority::Interactive || it.caller != waiting.caller,
            None => false,
        };
        // Freeing another engine's slot does not help one that waits for its own instances.
        let would_fit = |engine: &OfferedEngine| {
            *engine.id() == run.build.engine || node.has_instance_of(engine)
        };
        let wins = |(search, engine)| outranks(search) && would_fit(engine);
        let trust_waits = || {
            self.trust.challenge_due(node).is_some_and(would_fit)
                || self.trust.next_check(node, would_fit).is_some()
        };
        let pool_wins = || {
            self.pooled(Priority::Interactive).chain(self.pooled(Priority::Review)).any(wins)
                || (running.is_some() && trust_waits())
        };
        self.private().any(wins) || (run.pool && node.in_pool && pool_wins())
    }

    /// Its owner's searches that suit the node, in their turn.
    fn private(&self) -> impl Iterator<Item = (&'a ActiveSearch, &'a OfferedEngine)> {
        let Self { node, searches, .. } = *self;
        let waiting = searches.queues.of(node.id()).all().filter_map(|key| searches.get(key));
        waiting.filter_map(|search| Some((search, search.private_engine(node)?)))
    }

    /// The searches in the pool's queue that suit the node, in their turn.
    fn pooled(
        &self,
        priority: Priority,
    ) -> impl Iterator<Item = (&'a ActiveSearch, &'a OfferedEngine)> {
        let Self { node, searches, .. } = *self;
        let serves = node.engines.iter().any(|engine| node.serves_pool_with(engine));
        let keys = serves.then(|| searches.queues.pool().iter(priority)).into_iter().flatten();
        let waiting = keys.filter_map(|key| searches.get(key));
        waiting.filter_map(|search| Some((search, search.pool_engine(node)?)))
    }
}
