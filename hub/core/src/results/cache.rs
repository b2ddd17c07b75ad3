//! Finished runs, kept to answer any depth or node limit that they cover.

use hashlink::LruCache;

use crate::model::{Bounds, Build, Iteration, NodeId, Question, Subject};

const MAX_BYTES: usize = 32 << 20;

/// Who may be served an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Audience {
    /// A trusted node computed or replayed it for the pool.
    Everyone,
    /// Only the token that asked for it.
    Only(Subject),
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct CacheKey {
    question: [u8; 32],
    build: Build,
    audience: Audience,
}

/// One run's iterations.
#[derive(Debug, Clone)]
pub(super) struct CachedRun {
    pub iterations: Vec<Iteration>,
    /// The node limit that ended it, if one did: no further iteration fits within that.
    node_limit: Option<u64>,
    author: NodeId,
}

impl CachedRun {
    /// The entry for a run within `bounds`, which was `complete` or cut short.
    pub fn new(author: NodeId, iterations: &[Iteration], bounds: Bounds, complete: bool) -> Self {
        // With a depth limit as well, the last iteration is withheld one short of it.
        let next_depth = iterations.last().map_or(0, Iteration::depth) + 1;
        let by_nodes = complete && bounds.depth.is_none_or(|depth| next_depth < depth);
        Self {
            iterations: iterations.to_vec(),
            node_limit: bounds.nodes.filter(|_| by_nodes),
            author,
        }
    }

    fn reach(&self) -> (u32, u64) {
        let (depth, nodes) =
            self.iterations.last().map_or((0, 0), |last| (last.depth(), last.nodes()));
        (depth, nodes.max(self.node_limit.unwrap_or(0)))
    }

    fn answer(&self, bounds: Bounds) -> Option<&Iteration> {
        let (depth, nodes) = self.reach();
        if !(bounds.depth.is_some_and(|d| d <= depth) || bounds.nodes.is_some_and(|n| n <= nodes)) {
            return None;
        }
        let within = |iteration: &&Iteration| {
            bounds.depth.is_none_or(|limit| iteration.depth() <= limit)
                && bounds.nodes.is_none_or(|limit| {
                    iteration.nodes() <= limit || self.node_limit == Some(limit)
                })
        };
        self.iterations.iter().take_while(within).last().or(self.iterations.first())
    }

    fn bytes(&self) -> usize {
        let lines = self.iterations.iter().flat_map(Iteration::lines);
        let heap = |line: &outpost_protocol::Line| {
            size_of_val(&*line.pv) + line.policy.as_deref().map_or(0, size_of_val)
        };
        256 + lines.map(|line| size_of_val(line) + heap(line) + 48).sum::<usize>()
    }
}

#[derive(Debug)]
pub(super) struct Cache {
    entries: LruCache<CacheKey, CachedRun>,
    bytes: usize,
}

impl Default for Cache {
    fn default() -> Self {
        Self { entries: LruCache::new_unbounded(), bytes: 0 }
    }
}

impl Cache {
    /// The iteration at which a search within `bounds` would end, if `token` may know it.
    pub fn answer(
        &mut self,
        question: &Question,
        build: &Build,
        token: Subject,
        bounds: Bounds,
    ) -> Option<Iteration> {
        [Audience::Everyone, Audience::Only(token)].into_iter().find_map(|audience| {
            let key = CacheKey { question: question.digest, build: build.clone(), audience };
            self.entries.get(&key)?.answer(bounds).cloned()
        })
    }

    /// Keeps `entry`, unless one that reaches further is there.
    pub fn insert(
        &mut self,
        question: &Question,
        build: &Build,
        audience: Audience,
        entry: CachedRun,
    ) {
        let key = CacheKey { question: question.digest, build: build.clone(), audience };
        if entry.iterations.is_empty()
            || self.entries.get(&key).is_some_and(|old| old.reach() >= entry.reach())
        {
            return;
        }
        self.bytes += entry.bytes();
        self.bytes -= self.entries.insert(key, entry).map_or(0, |old| old.bytes());
        while self.bytes > MAX_BYTES
            && let Some((_, oldest)) = self.entries.remove_lru()
        {
            self.bytes -= oldest.bytes();
        }
    }

    /// Deletes all that `author` said.
    pub fn withdraw(&mut self, author: NodeId) {
        self.entries.retain(|_, entry| entry.author != author);
        self.bytes = self.entries.iter().map(|(_, entry)| entry.bytes()).sum();
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

#[cfg(test)]
mod tests {
    use outpost_protocol::Game;

    use super::*;
    use crate::testing::{build, node, trace};

    fn question() -> Question {
        Question::new(Game::default(), 1, Vec::new())
    }

    fn token(name: char) -> Subject {
        Subject::Node(node(name))
    }

    /// Depths 1 to 6 at 200 to 6,400 nodes, ended by a limit of 10,000.
    fn cache(audience: Audience) -> Cache {
        let mut cache = Cache::default();
        let entry = CachedRun {
            iterations: trace(6, true).iterations,
            node_limit: Some(10_000),
            author: node('a'),
        };
        cache.insert(&question(), &build(), audience, entry);
        cache
    }

    fn depth_for(
        cache: &mut Cache,
        who: char,
        depth: Option<u32>,
        nodes: Option<u64>,
    ) -> Option<u32> {
        let bounds = Bounds { depth, nodes, movetime: None };
        cache.answer(&question(), &build(), token(who), bounds).map(|iteration| iteration.depth())
    }

    #[test]
    fn a_run_answers_the_limits_it_covers() {
        let mut cache = cache(Audience::Everyone);
        let cases = [
            (Some(4), None, Some(4)),
            (Some(7), None, None),
            (None, Some(1), Some(1)),
            (None, Some(1000), Some(3)),
            (None, Some(10_000), Some(6)),
            (None, Some(10_001), None),
            (Some(9), Some(1000), Some(3)),
            (None, None, None),
        ];
        for (depth, nodes, answer) in cases {
            assert_eq!(depth_for(&mut cache, 't', depth, nodes), answer, "{depth:?} {nodes:?}");
        }
    }

    #[test]
    fn an_unchecked_run_is_for_its_token_until_its_author_is_convicted() {
        let mut cache = cache(Audience::Only(token('t')));
        assert_eq!(depth_for(&mut cache, 'u', Some(4), None), None);
        assert_eq!(depth_for(&mut cache, 't', Some(4), None), Some(4));
        cache.withdraw(node('a'));
        assert_eq!((depth_for(&mut cache, 't', Some(4), None), cache.bytes), (None, 0));
    }

    #[test]
    fn it_stays_within_its_size() {
        let mut cache = Cache::default();
        let entry = CachedRun {
            iterations: trace(99, true).iterations,
            node_limit: None,
            author: node('a'),
        };
        let mut question = question();
        for i in 0..4000u32 {
            question.digest[..4].copy_from_slice(&i.to_le_bytes());
            cache.insert(&question, &build(), Audience::Everyone, entry.clone());
        }
        assert_eq!(cache.len(), MAX_BYTES / entry.bytes());
    }
}
