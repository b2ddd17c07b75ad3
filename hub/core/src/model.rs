//! The values that the components share.

mod bounds;
mod build;
mod directory;
mod fault;
mod fit;
mod ids;
mod iteration;
mod load;
mod observation;
mod outcome;
mod question;
mod request;
mod time;
mod usage;

pub use self::{
    bounds::{Bounds, MAX_DEPTH},
    build::{Build, ExamResult},
    directory::{Directory, NodeEntry, OperatorEntry, STRIKES_TO_BAN, TokenEntry},
    fault::{RunFault, Violation},
    ids::{ConvictionId, GuestId, HubId, NodeId, OperatorId, PlayerId},
    iteration::Iteration,
    load::Load,
    observation::{AuditResult, Incident, Observation},
    outcome::{SearchEvent, SearchOutcome, SearchRefusal},
    request::{Caller, Priority, SearchKey, SearchRequest},
    time::{DAY, Day, Time, millis},
    usage::{DailyUsage, Subject, Usage},
};
pub(crate) use self::{
    fit::{check_fit, pool_limits},
    ids::CheckId,
    iteration::Trace,
    load::SlotDemand,
    question::Question,
};
