//! A running search, as its caller sees it.

use outpost_protocol::{
    Line,
    client::{BestMove, Budget, EndReason, LimitKind, Verification},
};

use crate::{Error, Withdrawal, router::Subscription};

/// A search on the hub. Dropping it stops the search.
#[derive(Debug)]
#[must_use = "dropping a search stops it"]
pub struct Search(pub(crate) Subscription<Event, Outcome>);

/// News of a [`Search`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It waits for a slot at this place in the queue; 1 is next.
    Queued(u32),
    /// A line, scored for the side to move. A reader that falls far behind misses some.
    Line(Line),
    /// It has ended.
    Done(Outcome),
}

/// The result of a search.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// None after mate or stalemate, or if the search was stopped before it began.
    pub best: Option<BestMove>,
    /// The last line of each rank, best first. Empty if the engine gave no score.
    pub lines: Vec<Line>,
    /// Why it ended.
    pub reason: EndReason,
    /// With [`EndReason::Limit`], which limit it met, if the hub says.
    pub limit: Option<LimitKind>,
    /// What is left today, where something limits it.
    pub budget: Option<Budget>,
    /// The name and version of the engine that found it, if the hub says.
    pub build: Option<String>,
    /// Who vouches for it.
    pub verification: Verification,
}

impl Outcome {
    /// For a search that was stopped before any hub ended it.
    pub(crate) fn stopped() -> Self {
        Self {
            best: None,
            lines: Vec::new(),
            reason: EndReason::Stopped,
            limit: None,
            budget: None,
            build: None,
            verification: Verification::Unchecked,
        }
    }
}

impl Search {
    /// Waits for the next event. Once the search has ended, every call repeats how it did.
    ///
    /// It is cancel safe: no event is lost if the future is dropped.
    pub async fn next(&mut self) -> Result<Event, Error> {
        match self.0.update().await {
            Some(event) => Ok(event),
            None => self.0.result().await.map(Event::Done),
        }
    }

    /// Waits for the end.
    pub async fn finish(mut self) -> Result<Outcome, Error> {
        self.0.result().await
    }

    /// Watches for the result being taken back. Call it before the search ends.
    pub fn withdrawal(&self) -> Withdrawal {
        Withdrawal(self.0.watch())
    }

    /// Asks for the result now. Events go on until [`Event::Done`].
    pub fn stop(&self) {
        self.0.stop();
    }
}
