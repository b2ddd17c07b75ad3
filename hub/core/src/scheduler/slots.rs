//! Who gets a node's free slot, and who may take a busy one. Nothing here changes anything.

use std::time::Duration;

use outpost_protocol::EngineId;

use super::{
    fair_queue::FairQueue,
    search::{ActiveSearch, LONGEST_SLICE, SearchStage},
    searches::ActiveSearches,
};
use crate::{
    fleet::{ConnectedNode, OfferedEngine, Rank, Run, Work},
    model::{CheckId, Priority, SearchKey, Time},
    trust::{Trust, Urgency},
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
    Search(SearchKey, Rank),
    Challenge(EngineId),
    Replay(CheckId),
}

/// What is waiting for one node.
pub(super) struct Contenders<'a> {
    pub node: &'a ConnectedNode,
    pub searches: &'a ActiveSearches,
    pub trust: &'a Trust,
}

impl<'a> Contenders<'a> {
    /// What gets a slot that is free. A search may also take that of a later rank.
    pub fn next(&self) -> Option<NextWork> {
        let node = self.node;
        let has_slot = node.has_pool_slot();
        self.first(|it, rank| node.has_room_for(it, rank), has_slot, |it| node.has_pool_room(it))
    }

    /// What is sent to wait at the node. If that may not wait there, nothing is, so that a slot
    /// comes free for it.
    pub fn next_ahead(&self) -> Option<NextWork> {
        let node = self.node;
        let work =
            node.has_room_ahead().then(|| self.first(|_, _| true, node.in_pool, |_| true))??;
        let may_wait = match work {
            NextWork::Search(key, rank) => {
                let (search, pool) = (self.searches.get(key)?, rank.is_pool());
                let engine =
                    if pool { search.lent_engine(node) } else { search.private_engine(node) };
                search.request.priority.is_background()
                    && node.takes_ahead(engine?, search.request.bounds, pool)
            }
            NextWork::Replay(check) => {
                let (build, bounds) = self.trust.replay_terms(check)?;
                node.takes_ahead(node.engine_of(build)?, bounds, true)
            }
            // Its speed is measured.
            NextWork::Challenge(_) => false,
        };
        may_wait.then_some(work)
    }

    /// Searches go by rank. Challenges go before all pool work, and a check by its urgency.
    fn first(
        &self,
        search_fits: impl Fn(&OfferedEngine, Rank) -> bool,
        takes_checks: bool,
        check_fits: impl Fn(&OfferedEngine) -> bool,
    ) -> Option<NextWork> {
        let node = self.node;
        let search_before = |end: Option<Rank>| {
            let ranks = Rank::ALL.into_iter().take_while(|&rank| end.is_none_or(|end| rank < end));
            let wanted = ranks.filter(|&rank| self.queue(rank).waiting()[rank.priority()] > 0);
            let mut open =
                wanted.filter(|&rank| node.engines.iter().any(|it| search_fits(it, rank)));
            open.find_map(|rank| {
                let (search, _) = self.waiting(rank).find(|(_, it)| search_fits(it, rank))?;
                Some(NextWork::Search(search.key, rank))
            })
        };
        if !takes_checks {
            return search_before(None);
        }
        let challenge = self.trust.challenge_due(node).filter(|it| check_fits(it));
        let challenge =
            challenge.map(|it| (Rank::PoolInteractive, NextWork::Challenge(it.id().clone())));
        let check = challenge.or_else(|| {
            let check = self.trust.next_check(node, &check_fits)?;
            Some((check.urgency.rank(), NextWork::Replay(check.id)))
        });
        let (rank, work) = check.unzip();
        search_before(rank).or(work)
    }

    /// Whether `run` has had its slice while something may be waiting.
    pub fn is_slice_over(&self, run: &Run, now: Time) -> bool {
        let queues = &self.searches.queues;
        let pool_waits = || !queues.pool().is_empty() || self.trust.wants_slots();
        let anyone_waits = !queues.of(self.node.id()).is_empty()
            || (run.rank() >= Rank::PoolInteractive && pool_waits());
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
                    (priority, _) if priority.is_background() => search.review_slice,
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
    /// Nobody is watching a job, so its searches cut nothing short.
    pub fn want_slot_of(&self, run: &Run) -> bool {
        let node = self.node;
        let running = run.search().and_then(|key| self.searches.get(key)).map(|it| &it.request);
        let outranks = |ActiveSearch { request: waiting, .. }: &ActiveSearch| match running {
            _ if waiting.priority == Priority::Interactive => true,
            // A review's positions do not push each other out.
            Some(it) => it.priority != Priority::Review || it.caller != waiting.caller,
            None => false,
        };
        // Freeing another engine's slot does not help one that waits for its own instances.
        let would_fit =
            |engine: &OfferedEngine| engine.build == run.build || node.has_instance_of(engine);
        let wins = |rank| self.waiting(rank).any(|(it, engine)| outranks(it) && would_fit(engine));
        let is_pressing = |urgency: Urgency| urgency.rank() < run.rank().max(Rank::OwnJob);
        let trust_waits = || {
            self.trust.challenge_due(node).is_some_and(would_fit)
                || self.trust.next_check(node, would_fit).is_some_and(|it| is_pressing(it.urgency))
        };
        let pool_wins = || {
            wins(Rank::PoolInteractive)
                || wins(Rank::PoolReview)
                || (running.is_some() && trust_waits())
        };
        let pool_may_have_it =
            run.pool || (run.rank() >= Rank::OwnJob && node.pool_runs() < node.pool_slots());
        wins(Rank::OwnInteractive)
            || wins(Rank::OwnReview)
            || (pool_may_have_it && node.in_pool && pool_wins())
    }

    fn queue(&self, rank: Rank) -> &'a FairQueue {
        let queues = &self.searches.queues;
        if rank.is_pool() { queues.pool() } else { queues.of(self.node.id()) }
    }

    /// The searches of `rank` that suit the node, in their turn.
    fn waiting(&self, rank: Rank) -> impl Iterator<Item = (&'a ActiveSearch, &'a OfferedEngine)> {
        let Self { node, searches, .. } = *self;
        let is_refused = rank.priority() == Priority::Idle && node.offer.refuses_idle;
        let serves = !rank.is_pool() || node.engines.iter().any(|it| node.serves_pool_with(it));
        let keys = (serves && !is_refused).then(|| self.queue(rank).iter(rank.priority()));
        keys.into_iter().flatten().filter_map(move |key| {
            let search = searches.get(key)?;
            let engine =
                if rank.is_pool() { search.pool_engine(node) } else { search.private_engine(node) };
            Some((search, engine?))
        })
    }
}
