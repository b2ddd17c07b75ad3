//! Work that outlasts a socket. A job's state is in the store, and one hub at a time runs it.

mod file;
mod intake;
mod item;
mod plan_result;
mod planner;
mod rated_games;
mod result;
mod runner;
mod source;
mod stored_plan;
mod supervisor;
mod tally;

pub use self::{
    file::{JobFile, PLANNED_BYTES},
    intake::{Intake, IntakeError, JobRequest},
    item::{Answer, Effort, Item},
    plan_result::{findings_text, tree_moves, tree_text},
    planner::{AnsweredPosition, Planner, PlannerEvent},
    result::{ResultWriter, export_lines},
    stored_plan::StoredPlan,
    supervisor::Supervisor,
};
