//! What the scheduler tells the rest of the core.

use std::sync::Arc;

use outpost_protocol::EngineId;

use crate::{
    model::{
        Caller, CheckId, NodeId, Observation, Provenance, ResultKey, SearchEvent, SearchKey,
        SearchOutcome,
    },
    trust::SecondOpinion,
};

#[derive(Debug)]
pub(crate) enum SchedulerEvent {
    /// For whoever submitted the search.
    News(SearchKey, SearchEvent),
    /// The same, once the ledger has counted its last run and can fill in the budget.
    Finished(SearchKey, Arc<Caller>, SearchOutcome),
    /// A search's lines so far came from a node that is no longer believed.
    LinesDiscredited(SearchKey),
    /// Where a search's next lines come from, for the hub that forwarded it.
    SourceChanged(SearchKey, Option<Provenance>),
    /// The store may have a search's answer under one of these keys.
    LookUp(SearchKey, Vec<ResultKey>),
    /// A search waits for one more machine to confirm a kept result, or no longer does.
    SecondOpinionWanted(Box<SecondOpinion>),
    SecondOpinionUnwanted(SearchKey),
    /// A free slot goes to a challenge or a replay. A replay may also be sent ahead.
    SlotForChallenge(NodeId, EngineId),
    SlotForReplay(NodeId, CheckId),
    /// A replay has kept players waiting for too long.
    ReplayMustYield(CheckId),
    Observed(Observation),
}
