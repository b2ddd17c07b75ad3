//! The JSON routes under `/api/`, apart from the portal's.

pub mod openings;
pub mod puzzles;
