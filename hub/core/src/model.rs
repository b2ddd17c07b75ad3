//! The values that the components share.

mod bounds;
mod build;
mod directory;
mod fault;
mod fit;
mod ids;
mod iteration;
mod kept_result;
mod load;
mod observation;
mod outcome;
mod provenance;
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
    kept_result::{Audience, KeptResult, ResultKey},
    load::Load,
    observation::{AuditResult, Incident, Observation},
    outcome::{SearchEvent, SearchOutcome, SearchRefusal},
    provenance::{Provenance, Retraction, Source},
    request::{Caller, Priority, SearchKey, SearchRequest},
    time::{DAY, Day, Time, millis},
    usage::{Subject, SubjectUsage, Usage},
};
pub(crate) use self::{
    build::result_build,
    fit::{check_fit, pool_limits},
    ids::CheckId,
    iteration::Trace,
    load::{PriorityCounts, SlotDemand},
    question::Question,
};
