//! The JSON routes under `/api/`, apart from the portal's.

mod analyse;
mod bearer;
mod cloud_eval;
mod explorer;
mod fair_play;
mod games;
mod input;
mod job_files;
mod job_options;
mod jobs;
pub mod openings;
mod plan_results;
mod plans;
mod position;
pub mod puzzles;
mod rated;
mod reports;
mod routes;
mod tablebase;
pub mod v1;
