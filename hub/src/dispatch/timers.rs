//! What the passing of time ends: slices, stalls, budgets and long waits.

use std::time::Duration;

use outpost_protocol::{client::EndReason, link::JobId};

use super::{
    Dispatcher, Fault, Priority, Refusal, SearchKey,
    node::{Engine, Node},
    placement::private_engine,
    runs::{Run, Work},
    searches::{Place, Search},
};
use crate::{ids::NodeId, time::Time};

/// How often [`Dispatcher::tick`] should be called.
pub const TICK: Duration = Duration::from_millis(50);

pub(super) const LONGEST_SLICE: Duration = Duration::from_secs(5);
const SHORTEST_SLICE: Duration = Duration::from_millis(250);

/// An undisputed replay gives way to waiting players after this long, unfinished. Searches made
/// under load are sliced well before, so only very long ones escape a full check.
const LONGEST_REPLAY_UNDER_LOAD: Duration = Duration::from_secs(15);

/// A pool job has stalled when it is silent for this long, and for `STALL_FACTOR` times as long
/// as all its iterations so far took.
const STALL: Duration = Duration::from_secs(10);
const STALL_FACTOR: u32 = 20;

const MOVETIME_GRACE: Duration = Duration::from_secs(2);
const STOP_GRACE: Duration = Duration::from_secs(5);
/// A private engine may take this long to start.
const START_GRACE: Duration = Duration::from_secs(30);

const LONGEST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_REVIEW_WAIT: Duration = Duration::from_mins(15);
const SWEEP_EVERY: Duration = Duration::from_secs(1);

impl Dispatcher {
    /// Lets time pass.
    pub fn tick(&mut self, now: Time) {
        self.step(now, |this| {
            this.watch_runs();
            let due = this.nodes.values().filter(|node| node.next_review <= now);
            due.map(Node::id).collect::<Vec<_>>().into_iter().for_each(|id| this.review(id));
            if this.next_sweep <= now {
                this.next_sweep = now + SWEEP_EVERY;
                this.sweep();
            }
            this.settle();
            this.end_slices();
            if this.peers.next_announcement <= now {
                this.announce_pool();
            }
        });
    }

    fn runs_where(&self, wanted: impl Fn(&Node, &Run) -> bool) -> Vec<(NodeId, JobId)> {
        let runs = self
            .nodes
            .values()
            .flat_map(|node| node.runs.iter().map(move |(&job, run)| (node, job, run)));
        let mut found: Vec<_> = runs
            .filter(|(node, _, run)| wanted(node, run))
            .map(|(node, job, run)| (run.started, node.id(), job))
            .collect();
        found.sort_unstable();
        found.into_iter().map(|(_, node, job)| (node, job)).collect()
    }

    fn run(&self, node: NodeId, job: JobId) -> Option<&Run> {
        self.nodes.get(&node)?.runs.get(&job)
    }

    fn watch_runs(&mut self) {
        let now = self.now;
        for (node, job) in self.runs_where(|_, run| has_stalled(run, now)) {
            self.fail(node, job, &Fault::Stalled);
        }
        for (node, job) in self.runs_where(|node, run| is_overdue(node, run, now)) {
            match self.run(node, job).map(|run| (run.work, run.trace.blocks.is_empty())) {
                Some((Work::Search(key), false)) => self.conclude(key, EndReason::Limit, None),
                _ => self.fail(node, job, &Fault::Stalled),
            }
        }
    }

    fn sweep(&mut self) {
        self.enforce_budgets();
        self.end_long_waits();
        self.reroute(|_, search| {
            matches!(&search.place, Place::Waiting { nodes, pool: false } if nodes.is_empty())
        });
        self.age_checks();
        self.review_pool();
        self.count_pool_slots();
        self.test_twins_for_peers();
        self.announce_activity();
        self.pool_queue.forget_idle(self.now);
        self.nodes.values_mut().for_each(|node| node.queue.forget_idle(self.now));
    }

    fn enforce_budgets(&mut self) {
        for (node, job) in self.runs_where(|_, _| true) {
            self.charge(node, job);
        }
        let spent = |search: &Search, pool| {
            self.ledger.allows(&search.request.caller, pool, &self.directory, self.now).is_err()
        };
        let out_of_time =
            self.runs_where(|_, run| self.search_of(run).is_some_and(|(_, s)| spent(s, run.pool)));
        for (node, job) in out_of_time {
            match self.run(node, job).and_then(|run| self.search_of(run)) {
                // A review wants a whole result or a refusal, which placing it again gives.
                Some((_, search)) if search.request.priority == Priority::Review => {
                    self.start_over(node, job)
                }
                Some((key, _)) => self.wind_up(key, EndReason::Limit),
                None => {}
            }
        }
        self.reroute(|this, search| match &search.place {
            Place::Waiting { nodes, pool } => {
                let (own, pooled) = this.routes(search);
                (*pool && !pooled) || (!nodes.is_empty() && own.is_empty())
            }
            _ => false,
        });
    }

    fn end_long_waits(&mut self) {
        let mut tired = Vec::new();
        for (&key, search) in &self.searches {
            let interactive = search.request.priority == Priority::Interactive;
            let patience = if interactive { LONGEST_WAIT } else { LONGEST_REVIEW_WAIT };
            if matches!(search.place, Place::Waiting { .. })
                && self.now.since(search.waiting_since) >= patience
            {
                tired.push((key, interactive && search.shown.is_some()));
            }
        }
        for (key, has_result) in tired {
            if has_result {
                self.conclude(key, EndReason::Limit, None);
            } else {
                self.refuse(key, Refusal::WaitedTooLong);
            }
        }
    }

    fn search_of(&self, run: &Run) -> Option<(SearchKey, &Search)> {
        let Work::Search(key) = run.work else { return None };
        Some((key, self.searches.get(&key)?))
    }

    /// Ends the runs that have had their slice, oldest first, while someone wants their slot.
    fn end_slices(&mut self) {
        self.shrink_slices();
        let anyone_waits = |node: &Node, run: &Run| {
            !node.queue.is_empty()
                || (run.pool
                    && (!self.pool_queue.is_empty()
                        || self.checks.any_waiting()
                        || self.exams_under_way > 0))
        };
        for (id, job) in
            self.runs_where(|node, run| anyone_waits(node, run) && self.has_had_its_slice(run))
        {
            let Some((node, run)) = self.nodes.get(&id).zip(self.run(id, job)) else { continue };
            if !self.is_wanted(node, run) {
                continue;
            }
            match (run.work, self.search_of(run).map(|(_, search)| search.request.priority)) {
                (Work::Search(key), Some(Priority::Review)) => {
                    self.searches.entry(key).and_modify(|search| search.review_slice *= 2);
                    self.start_over(id, job);
                }
                (Work::Search(key), _) => self.wind_up(key, EndReason::Limit),
                (Work::Replay(check), _) => self.close_check(check, None),
                (Work::Challenge, _) => {}
            }
            self.settle();
        }
    }

    /// Requeues a review's position, whose unfinished lines are of no use.
    fn start_over(&mut self, node: NodeId, job: JobId) {
        if let Some(Work::Search(key)) = self.run(node, job).map(|run| run.work) {
            self.searches.entry(key).and_modify(|search| search.shown = None);
        }
        self.displace(node, job);
    }

    /// A slice only shrinks while others wait: the last of a crowd is served as briskly as the
    /// first.
    fn shrink_slices(&mut self) {
        let in_pool = self.pool_queue.waiting(Priority::Interactive);
        for node in self.nodes.values_mut() {
            let at_node = node.queue.waiting(Priority::Interactive);
            for run in node.runs.values_mut() {
                run.slice = match at_node + if run.pool { in_pool } else { 0 } {
                    0 => LONGEST_SLICE,
                    crowd => run.slice.min(slice_among(crowd)),
                };
            }
        }
    }

    fn has_had_its_slice(&self, run: &Run) -> bool {
        let elapsed = self.now.since(run.started);
        let slice = match run.work {
            _ if elapsed < run.slice || run.stopping.is_some() => None,
            Work::Search(key) => {
                self.searches.get(&key).map(|search| match search.request.priority {
                    Priority::Review => search.review_slice,
                    _ if search.request.bounds.is_endless() && search.shown.is_some() => run.slice,
                    _ => LONGEST_SLICE,
                })
            }
            Work::Replay(check) => {
                let undisputed = self.checks.get(check).filter(|check| !check.case.is_disputed());
                undisputed.map(|_| LONGEST_REPLAY_UNDER_LOAD)
            }
            Work::Challenge => None,
        };
        slice.is_some_and(|slice| elapsed >= slice)
    }

    /// Whether something that is waiting could use `run`'s slot, and has the better claim to it.
    fn is_wanted(&self, node: &Node, run: &Run) -> bool {
        let running = self.search_of(run).map(|(_, search)| &search.request);
        let outranks = |key: SearchKey| {
            self.searches.get(&key).is_some_and(|Search { request: waiting, .. }| match running {
                _ if waiting.priority == Priority::Interactive => true,
                // A review's positions do not push each other out.
                Some(running) => {
                    running.priority == Priority::Interactive || running.caller != waiting.caller
                }
                None => false,
            })
        };
        // Freeing another engine's slot does not help one that waits for its own instances.
        let would_fit = |engine: &Engine| {
            engine.offer.id == run.build.engine || node.has_instance_of(&engine.offer)
        };
        let private = node.queue.all().any(|key| {
            outranks(key)
                && self
                    .searches
                    .get(&key)
                    .and_then(|s| private_engine(node, s))
                    .is_some_and(would_fit)
        });
        if private || !(run.pool && node.in_pool) {
            return private;
        }
        let pooled = [Priority::Interactive, Priority::Review].into_iter().any(|priority| {
            self.pool_waiters(node, priority)
                .any(|(key, engine)| outranks(key) && would_fit(engine))
        });
        pooled
            || (running.is_some()
                && (node.challenge_due().is_some_and(would_fit)
                    || self.next_check(node, would_fit).is_some()))
    }
}

/// The slice of an endless search while `crowd` searches, at least one, want a slot.
pub(super) fn slice_among(crowd: usize) -> Duration {
    (LONGEST_SLICE / crowd as u32).max(SHORTEST_SLICE)
}

fn has_stalled(run: &Run, now: Time) -> bool {
    let ignores_stop = run.stopping.is_some_and(|(since, _)| now.since(since) >= STOP_GRACE);
    let patience = STALL.max(run.last_report.since(run.started) * STALL_FACTOR);
    ignores_stop || (run.pool && now.since(run.last_report) >= patience)
}

fn is_overdue(node: &Node, run: &Run, now: Time) -> bool {
    let allowed =
        Duration::from_millis(run.bounds.movetime.unwrap_or(node.offer.limits.max_movetime_ms));
    let grace = if run.trace.blocks.is_empty() { START_GRACE } else { MOVETIME_GRACE };
    now.since(run.started) >= allowed + grace
}
