//! The results that were used last, within a fixed size.

use std::collections::VecDeque;

use hashlink::LruCache;
use outpost_protocol::Line;

use crate::model::{Iteration, KeptResult, NodeId, ResultKey};

const MAX_BYTES: usize = 32 << 20;
const MAX_BRIEF_BYTES: usize = 2 << 20;

#[derive(Debug)]
pub(super) struct Cache {
    entries: LruCache<ResultKey, KeptResult>,
    bytes: usize,
    /// The results that are kept only briefly, oldest first, with their sizes.
    brief: VecDeque<(ResultKey, usize)>,
    brief_bytes: usize,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            entries: LruCache::new_unbounded(),
            bytes: 0,
            brief: VecDeque::new(),
            brief_bytes: 0,
        }
    }
}

impl Cache {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&mut self, key: &ResultKey) -> Option<&KeptResult> {
        self.entries.get(key)
    }

    /// Keeps `result`, and says so, unless one that is worth as much is there.
    pub fn insert(&mut self, result: &KeptResult) -> bool {
        let is_no_better = |old: &KeptResult| old.worth() >= result.worth();
        if result.iterations.is_empty() || self.get(&result.key).is_some_and(is_no_better) {
            return false;
        }
        self.bytes += bytes(result);
        self.bytes -=
            self.entries.insert(result.key.clone(), result.clone()).as_ref().map_or(0, bytes);
        while self.bytes > MAX_BYTES
            && let Some((_, oldest)) = self.entries.remove_lru()
        {
            self.bytes -= bytes(&oldest);
        }
        true
    }

    /// Has the result under `key` go once a few others have followed it here.
    pub fn keep_briefly(&mut self, key: ResultKey) {
        let size = self.entries.peek(&key).map_or(0, bytes);
        self.brief.push_back((key, size));
        self.brief_bytes += size;
        while self.brief_bytes > MAX_BRIEF_BYTES
            && let Some((oldest, size)) = self.brief.pop_front()
        {
            self.brief_bytes -= size;
            self.bytes -= self.entries.remove(&oldest).as_ref().map_or(0, bytes);
        }
    }

    /// Deletes all that rests on `node`.
    pub fn withdraw(&mut self, node: NodeId) {
        self.entries.retain(|_, result| {
            let stays = !result.provenance.involves(node);
            self.bytes -= if stays { 0 } else { bytes(result) };
            stays
        });
    }
}

/// About how much memory a result takes.
fn bytes(result: &KeptResult) -> usize {
    let heap = |line: &Line| size_of_val(&*line.pv) + line.policy.as_deref().map_or(0, size_of_val);
    let lines = result.iterations.iter().flat_map(Iteration::lines);
    384 + lines.map(|line| size_of_val(line) + heap(line) + 48).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        model::{Audience, Bounds},
        testing::{kept, node},
    };

    #[test]
    fn a_run_answers_the_limits_it_covers() {
        // Depths 1 to 6 at 200 to 6,400 nodes, ended by a limit of 10,000.
        let result = KeptResult { node_limit: Some(10_000), ..kept(6, Audience::Everyone) };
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
            let found = result.answer(Bounds { depth, nodes, movetime: None });
            assert_eq!(found.map(Iteration::depth), answer, "{depth:?} {nodes:?}");
        }
    }

    #[test]
    fn a_withdrawn_result_frees_its_bytes() {
        let mut cache = Cache::default();
        cache.insert(&kept(6, Audience::Everyone));
        cache.withdraw(node('v'));
        assert_eq!((cache.len(), cache.bytes), (0, 0));
    }

    #[test]
    fn results_that_are_kept_briefly_push_out_only_each_other() {
        let (mut cache, lasting) = (Cache::default(), kept(99, Audience::Everyone));
        cache.insert(&lasting);
        let mut result = lasting.clone();
        for i in 0..4000u32 {
            result.key.question[..4].copy_from_slice(&i.to_le_bytes());
            cache.insert(&result);
            cache.keep_briefly(result.key.clone());
        }
        assert_eq!(cache.len(), 1 + MAX_BRIEF_BYTES / bytes(&result));
        assert!(cache.get(&lasting.key).is_some() && cache.get(&result.key).is_some());
    }

    #[test]
    fn it_stays_within_its_size() {
        let (mut cache, mut result) = (Cache::default(), kept(99, Audience::Everyone));
        for i in 0..4000u32 {
            result.key.question[..4].copy_from_slice(&i.to_le_bytes());
            cache.insert(&result);
        }
        assert_eq!(cache.len(), MAX_BYTES / bytes(&result));
    }
}
