//! What can go wrong with a run.

/// Why a run gave no result.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum RunFault {
    #[error("its engine crashed: {0}")]
    Crashed(String),
    #[error("its engine chose an illegal move")]
    IllegalMove,
    #[error("it refused a search: {0}")]
    Refused(String),
    #[error("it handed a search back")]
    HandedBack,
    #[error("it sent a bad result: {0}")]
    Invalid(Violation),
    #[error("it ended a search for no reason")]
    EndedEarly,
    #[error("a search stalled")]
    Stalled,
    #[error("its link was lost")]
    LinkLost,
    #[error("it is no longer believed")]
    Retracted,
    #[error("no second machine confirmed its result")]
    Unconfirmed,
}

impl RunFault {
    /// Whether what the run reported before is not to be believed either.
    pub(crate) fn discredits_lines(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Retracted | Self::Unconfirmed)
    }
}

/// What is wrong with a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Violation {
    #[error("a line's {0} is out of bounds")]
    OutOfBounds(&'static str),
    #[error("a line has an illegal move")]
    IllegalMove,
    #[error("a line starts with a move that was not asked for, or with the same as another")]
    WrongFirstMove,
    #[error("a report's lines are not one whole iteration")]
    NotAnIteration,
    #[error("depth or nodes did not rise")]
    NoProgress,
    #[error("the search went past its limit")]
    PastLimit,
    #[error("the search ended without a move")]
    NoMove,
}
