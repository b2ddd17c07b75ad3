//! What the parts of `trust` act through, and what they report.

use std::collections::VecDeque;

use super::{check::CaseMessage, checks::Checks};
use crate::{
    fleet::{Fleet, RunId},
    model::{
        AuditResult, HubId, Incident, Iteration, KeptResult, NodeId, Provenance, Retraction,
        SearchKey, Time,
    },
};

#[derive(Debug)]
pub(crate) enum TrustEvent {
    /// The pool's trusted engines are not what they were.
    TwinsChanged,
    /// A second machine has found the same as a volunteer.
    Confirmed(Box<KeptResult>),
    /// The check that a search asked for has ended, with the result that stood or with none. It
    /// was of this run, or else of a kept result.
    Verified(SearchKey, Option<RunId>, Option<(Iteration, Provenance)>),
    Retracted(Retraction),
    Audited(AuditResult),
    Incident(NodeId, Incident),
    TellPeer(HubId, CaseMessage),
}

pub(super) struct TrustContext<'a> {
    pub fleet: &'a mut Fleet,
    pub checks: &'a mut Checks,
    pub events: &'a mut VecDeque<TrustEvent>,
    pub now: Time,
}
