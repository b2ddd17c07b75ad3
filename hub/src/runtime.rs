//! The shell round the dispatcher: its clock and channels, its metrics, and the writer of its journal.

pub mod built_in_node;
mod dispatch_handle;
pub mod journal_writer;
mod mailbox;
pub mod metrics;

pub use self::dispatch_handle::{DispatchHandle, NodeHandle, SearchHandle};
