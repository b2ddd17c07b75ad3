//! The shell round the dispatcher: its clock, channels, metrics and journal, and the hub's own node.

pub mod activity;
pub mod built_in_node;
mod delivered;
mod dispatch_handle;
mod essential_tasks;
mod journal_writer;
mod mailbox;
mod metrics;
mod result_store;
mod status_wording;

pub use self::{
    delivered::{Delivered, Retracted},
    dispatch_handle::{DispatchHandle, NodeHandle, SearchHandle, Searches},
    essential_tasks::EssentialTasks,
    journal_writer::JournalWriter,
    mailbox::Mail,
    metrics::{Metrics, Timing},
    result_store::{ResultStore, lookup_queue},
    status_wording::word_status,
};
