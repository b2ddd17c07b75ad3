//! Which results are kept, and who may be served them.

mod cache;
#[cfg(test)]
mod tests;

use outpost_protocol::link::POOL_MAX_MULTIPV;

use self::cache::{Audience, Cache, CachedRun};
use crate::{
    fleet::{EndedRun, Work},
    model::{Bounds, Build, Iteration, MAX_DEPTH, NodeId, Question, Subject},
    trust::Claim,
};

#[derive(Debug, Default)]
pub(crate) struct Results {
    cache: Cache,
}

impl Results {
    pub fn len(&self) -> usize {
        self.cache.len()
    }

    /// The iteration at which a search within `bounds` would end, if `token` may know it.
    pub fn answer(
        &mut self,
        question: &Question,
        build: &Build,
        token: Subject,
        bounds: Bounds,
    ) -> Option<Iteration> {
        self.cache.answer(question, build, token, bounds)
    }

    /// Keeps a search's iterations: for everyone if a trusted node found them for the pool, and
    /// otherwise for the token that asked.
    pub fn on_run_ended(&mut self, ended: &EndedRun) {
        let run = &ended.run;
        let Work::Search(_, caller) = &run.work else { return };
        let is_small = run.question.multipv <= POOL_MAX_MULTIPV && run.trace.depth() <= MAX_DEPTH;
        if !(ended.has_result() && is_small) {
            return;
        }
        let public = run.pool && ended.trusted;
        let audience = if public { Audience::Everyone } else { Audience::Only(caller.token) };
        let mut cached =
            CachedRun::new(run.id.node, &run.trace.iterations, run.bounds, run.trace.ended);
        if run.tuning.is_some() && !run.trace.ended {
            // Only exact runs know their last iteration to be finished.
            cached.iterations.pop();
        }
        self.cache.insert(&run.question, &run.build, audience, cached);
    }

    /// A trusted `judge` has replayed a volunteer's result, so everyone may have it.
    pub fn on_claim_upheld(&mut self, claim: &Claim, judge: NodeId) {
        let cached = CachedRun::new(judge, &claim.trace.iterations, claim.bounds, claim.complete);
        self.cache.insert(&claim.question, &claim.build, Audience::Everyone, cached);
    }

    /// Deletes all that rests on a node's word.
    pub fn withdraw(&mut self, node: NodeId) {
        self.cache.withdraw(node);
    }
}
