//! The shell round the dispatcher: its clock, channels, metrics and journal, and the hub's own node.

pub mod built_in_node;
mod dispatch_handle;
mod essential_tasks;
mod journal_writer;
mod mailbox;
mod metrics;
mod status_wording;

pub use self::{
    dispatch_handle::{DispatchHandle, NodeHandle, SearchHandle, Searches},
    essential_tasks::EssentialTasks,
    journal_writer::JournalWriter,
    metrics::{Metrics, Timing},
    status_wording::word_status,
};
