//! Puzzles, built in and imported, and the solvers that the hub lends to its board.

pub mod built_in;
mod choose;
mod command;
mod file;
mod import;
mod row;
mod solvers;
pub mod wire;

pub use self::{
    choose::{near, rush, tags},
    command::{Command, run},
    row::MAX_RATING,
    solvers::{SolverError, Solvers},
};
