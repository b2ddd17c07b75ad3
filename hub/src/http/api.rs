//! The JSON routes under `/api/`, apart from the portal's.

pub mod cloud_eval;
pub mod openings;
pub mod puzzles;
