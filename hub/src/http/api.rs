//! The JSON routes under `/api/`, apart from the portal's.

mod analyse;
mod bearer;
mod cloud_eval;
mod games;
mod input;
mod job_files;
mod jobs;
pub mod openings;
pub mod puzzles;
mod reports;
mod routes;
pub mod v1;
