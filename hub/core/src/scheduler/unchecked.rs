//! Which other hub gave each unchecked answer. Its cache has the iterations that a second opinion
//! is compared with, a second before the store has them.

use hashlink::LruCache;

use super::search::ActiveSearch;
use crate::model::{HubId, Subject};

const MAX_ANSWERS: usize = 16_384;

#[derive(Debug)]
pub(super) struct UncheckedAnswers(LruCache<(Subject, [u8; 32]), HubId>);

impl Default for UncheckedAnswers {
    fn default() -> Self {
        Self(LruCache::new(MAX_ANSWERS))
    }
}

impl UncheckedAnswers {
    pub fn remember(&mut self, search: &ActiveSearch, hub: HubId) {
        self.0.insert(key(search), hub);
    }

    pub fn hub_for(&self, search: &ActiveSearch) -> Option<HubId> {
        self.0.peek(&key(search)).copied()
    }
}

fn key(search: &ActiveSearch) -> (Subject, [u8; 32]) {
    (search.request.caller.token, search.question.digest)
}
