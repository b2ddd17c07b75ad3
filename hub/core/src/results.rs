//! Which results are kept, and who may be served them.

mod cache;
#[cfg(test)]
mod tests;

use outpost_protocol::{client::Verification, link::POOL_MAX_MULTIPV};

use self::cache::Cache;
use crate::{
    fleet::{EndedRun, Work},
    model::{
        Audience, Bounds, Iteration, KeptResult, MAX_DEPTH, NodeId, Priority, Provenance,
        ResultKey, Subject,
    },
};

#[derive(Debug, Default)]
pub(crate) struct Results {
    cache: Cache,
    /// None if the hub has no store for results.
    unsaved: Option<Vec<KeptResult>>,
}

impl Results {
    pub fn new(has_store: bool) -> Self {
        Self { cache: Cache::default(), unsaved: has_store.then(Vec::new) }
    }

    pub fn len(&self) -> usize {
        self.cache.len()
    }

    pub fn has_store(&self) -> bool {
        self.unsaved.is_some()
    }

    pub fn take_unsaved(&mut self) -> Vec<KeptResult> {
        self.unsaved.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The iteration at which a search within `bounds` would end, from the first of `keys` that
    /// has it and is checked at least as well as `wanted`.
    pub fn answer(
        &mut self,
        keys: &[ResultKey],
        bounds: Bounds,
        wanted: Verification,
    ) -> Option<(Iteration, Provenance)> {
        keys.iter().find_map(|key| {
            let result = self.cache.get(key).filter(|it| it.provenance.verification >= wanted)?;
            Some((result.answer(bounds)?.clone(), result.provenance.clone()))
        })
    }

    /// A volunteer's unchecked result, cut to where a search within `bounds` would end.
    pub fn unchecked_answer(&mut self, keys: &[ResultKey], bounds: Bounds) -> Option<KeptResult> {
        keys.iter().find_map(|key| {
            let result = self.cache.get(key).filter(|it| !it.provenance.is_verified())?;
            let last = result.answer(bounds)?.depth();
            let mut answer = result.clone();
            answer.iterations.retain(|iteration| iteration.depth() <= last);
            let is_whole = answer.iterations.len() == result.iterations.len();
            answer.node_limit =
                answer.node_limit.filter(|&it| is_whole && bounds.nodes == Some(it));
            Some(answer)
        })
    }

    /// The same answer, if it was drawn for a replay and stood. What is kept of a replay does not
    /// by itself answer the node limit that the volunteer had.
    pub fn replayed_answer(
        &mut self,
        keys: &[ResultKey],
        bounds: Bounds,
    ) -> Option<(Iteration, Provenance)> {
        let claimed = self.unchecked_answer(keys, bounds)?;
        keys.iter().find_map(|key| {
            let replayed = self.cache.get(key).filter(|it| it.provenance.is_verified())?;
            let is_same = replayed.provenance.producer == claimed.provenance.producer
                && replayed.iterations == claimed.iterations;
            Some((
                replayed.iterations.last().filter(|_| is_same)?.clone(),
                replayed.provenance.clone(),
            ))
        })
    }

    /// Takes in a result that the store had.
    pub fn recall(&mut self, stored: &KeptResult) {
        self.cache.insert(stored);
    }

    /// Keeps a search's iterations.
    pub fn on_run_ended(&mut self, ended: &EndedRun) {
        let run = &ended.run;
        let Work::Search(_, caller) = &run.work else { return };
        let is_small = run.question.multipv <= POOL_MAX_MULTIPV && run.trace.depth() <= MAX_DEPTH;
        if !(ended.has_result() && is_small) {
            return;
        }
        let audience = match (run.pool, run.tuning) {
            (true, _) if run.source.trusted => Audience::Everyone,
            (false, None) => Audience::UsersOf(run.id.node),
            _ => Audience::Only(caller.token),
        };
        let mut result = KeptResult {
            key: run.result_key(audience),
            iterations: run.trace.iterations.clone(),
            node_limit: run.node_limit(),
            provenance: run.provenance(),
        };
        if run.tuning.is_none() {
            // A job's many results would push out what players ask for, and the store has them.
            let key = result.key.clone();
            if self.keep(result) && run.priority >= Priority::Job {
                self.cache.keep_briefly(key);
            }
            return;
        }
        // A tuned run does not repeat, so it is not stored; nor is its last iteration sure to be
        // finished.
        result.iterations.pop_if(|_| !run.trace.ended);
        self.cache.insert(&result);
    }

    /// Keeps an exact result, and says whether it will be stored. What only a guest may see is not
    /// worth storing under their address.
    pub fn keep(&mut self, result: KeptResult) -> bool {
        let is_a_guests = matches!(result.key.audience, Audience::Only(Subject::Guest(_)));
        let is_new = self.cache.insert(&result);
        let unsaved = self.unsaved.as_mut().filter(|_| is_new && !is_a_guests);
        unsaved.map(|unsaved| unsaved.push(result)).is_some()
    }

    /// Deletes all that rests on a node's word.
    pub fn withdraw(&mut self, node: NodeId) {
        self.cache.withdraw(node);
    }
}
