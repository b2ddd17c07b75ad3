//! Work that outlasts a socket. A job's state is in the store, and one hub at a time runs it.

mod file;
mod intake;
mod item;
mod planner;
mod result;
mod runner;
mod supervisor;
mod tally;

pub use self::{
    file::JobFile,
    intake::{Intake, IntakeError, JobRequest},
    item::{Answer, Effort, Item},
    planner::{AnsweredPosition, Planner, PlannerEvent},
    result::{ResultWriter, export_lines},
    supervisor::Supervisor,
};
