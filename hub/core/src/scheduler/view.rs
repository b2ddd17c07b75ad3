//! What an administrator may know of a search. The position is not part of it.

use std::sync::Arc;

use outpost_protocol::EngineId;

use super::search::{ActiveSearch, SearchStage};
use crate::model::{Caller, NodeId, Priority, SearchKey, Time};

/// A search that runs or waits.
#[derive(Debug, Clone)]
pub struct SearchView {
    /// What it is ended by.
    pub key: SearchKey,
    /// Who asked.
    pub caller: Arc<Caller>,
    /// For which engine.
    pub engine: EngineId,
    /// Who goes first.
    pub priority: Priority,
    /// Where it runs; none while it waits.
    pub node: Option<NodeId>,
    /// When this hub got it.
    pub submitted: Time,
}

impl SearchView {
    /// None for a search that was forwarded, which the other hub lists.
    pub(super) fn of(search: &ActiveSearch) -> Option<Self> {
        let node = match search.stage {
            SearchStage::Forwarded => return None,
            SearchStage::Running { run, .. } | SearchStage::Verifying { run: Some(run), .. } => {
                Some(run.node)
            }
            _ => None,
        };
        Some(Self {
            key: search.key,
            caller: search.request.caller.clone(),
            engine: search.request.engine.clone(),
            priority: search.request.priority,
            node,
            submitted: search.submitted,
        })
    }
}
