//! The JSON routes under `/api/`, apart from the portal's.

mod bearer;
pub mod cloud_eval;
mod games;
mod job_files;
mod jobs;
pub mod openings;
pub mod puzzles;
mod reports;
pub mod v1;
