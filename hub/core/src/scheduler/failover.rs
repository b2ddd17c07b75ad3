//! When a search that keeps failing is given up.

use std::time::Duration;

use hashlink::LruCache;
use outpost_protocol::EngineId;

use super::search::ActiveSearch;
use crate::model::{NodeId, RunFault, SearchRefusal, Subject, Time};

const MAX_CRASHES: u32 = 2;
const MAX_FAULTS: u32 = 8;

/// How long a position that broke two engines is refused, and how many such are kept.
const REFUSED_FOR: Duration = Duration::from_mins(10);
const MAX_REFUSED: usize = 4096;

/// Each account has its own, so that two bad nodes cannot close a position to everyone.
type CrashKey = (Subject, EngineId, [u8; 32]);

#[derive(Debug)]
pub(super) struct Failover {
    crashed_at: LruCache<CrashKey, (Time, SearchRefusal)>,
}

impl Default for Failover {
    fn default() -> Self {
        Self { crashed_at: LruCache::new(MAX_REFUSED) }
    }
}

impl Failover {
    /// Why its position was given up lately, if it was.
    pub fn standing_refusal(&self, search: &ActiveSearch, now: Time) -> Option<SearchRefusal> {
        let (at, refusal) = self.crashed_at.peek(&crash_key(search))?;
        (now.since(*at) < REFUSED_FOR).then(|| refusal.clone())
    }

    /// Counts a node's failure of `search`, and says whether it may have another run.
    pub fn count(
        &mut self,
        search: &mut ActiveSearch,
        node: NodeId,
        fault: &RunFault,
        now: Time,
    ) -> Result<(), SearchRefusal> {
        search.avoid.push(node);
        search.faults += 1;
        search.crashes += u32::from(matches!(fault, RunFault::Crashed(_) | RunFault::IllegalMove));
        if search.crashes >= MAX_CRASHES {
            let refusal = match fault {
                RunFault::IllegalMove => SearchRefusal::IllegalMoves,
                _ => SearchRefusal::CrashesEngines,
            };
            self.crashed_at.insert(crash_key(search), (now, refusal.clone()));
            Err(refusal)
        } else if search.faults >= MAX_FAULTS {
            Err(SearchRefusal::KeepsFailing)
        } else {
            Ok(())
        }
    }
}

fn crash_key(search: &ActiveSearch) -> CrashKey {
    (search.request.caller.account, search.request.engine.clone(), search.question.digest)
}
