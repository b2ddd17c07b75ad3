//! Named openings, which the board shows and drills. It has the main ones built in; the hub holds
//! those that are imported.

mod file;
mod import;
mod row;

pub use self::import::{Command, run};
