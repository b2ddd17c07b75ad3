//! How the hub tells an honest result from a false one.
//!
//! A one-thread search from a cleared hash repeats exactly, so a result is checked by running it
//! again on a twin engine and comparing every iteration. Everything here is pure; `dispatch`
//! finds the nodes to run it on.

mod case;
mod claim;
mod exam;
mod inspect;
mod question;
mod standing;
#[cfg(test)]
pub(crate) mod testing;
mod trace;

pub use self::{
    case::{Case, Step, Verdict, Witness},
    claim::Claim,
    exam::{CHALLENGE_NODES, Exam, ExamOutcome, ExamResult, challenge},
    inspect::{Inspector, Violation},
    question::{Bounds, Build, MAX_DEPTH, Question},
    standing::{Conviction, Evidence, Progress, STRIKES_TO_BAN, standing},
    trace::{Block, Trace},
};
