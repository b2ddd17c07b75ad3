//! A game's review, as its caller sees it.

use outpost_protocol::{
    EngineId, Game, SearchId,
    client::{ReviewProgress, ReviewRun},
    review::{Clocks, Review},
};

use crate::{Error, Withdrawal, router::Subscription};

/// A game and how hard to search each of its positions. It needs at least one limit.
#[derive(Debug, Clone, PartialEq, bon::Builder)]
#[builder(start_fn = of)]
#[non_exhaustive]
pub struct ReviewQuery {
    /// The game.
    #[builder(start_fn)]
    pub game: Game,
    /// The hub's first engine if absent.
    pub engine: Option<EngineId>,
    /// The depth of each search.
    pub depth: Option<u32>,
    /// The nodes of each search.
    pub nodes: Option<u64>,
    /// The milliseconds of each search. Unlike the other limits, it does not repeat exactly.
    pub movetime: Option<u64>,
    /// The players' clocks.
    pub clocks: Option<Clocks>,
}

impl ReviewQuery {
    pub(crate) fn into_message(self, engine: EngineId, id: SearchId) -> ReviewRun {
        ReviewRun::builder()
            .review_id(id)
            .engine(engine)
            .fen(self.game.start_fen())
            .moves(self.game.uci_moves())
            .chess960(self.game.is_chess960())
            .maybe_depth(self.depth)
            .maybe_nodes(self.nodes)
            .maybe_movetime(self.movetime)
            .maybe_clocks(self.clocks)
            .build()
    }
}

/// What is heard of a review before it ends.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReviewEvent {
    /// One more position is evaluated.
    Progress(ReviewProgress),
    /// It waits, for this cause, until its next progress.
    Waiting(String),
}

/// A review running on the hub. Dropping it cancels the review.
#[derive(Debug)]
#[must_use = "dropping a review cancels it"]
pub struct Reviewing(pub(crate) Subscription<ReviewEvent, Review>);

impl Reviewing {
    /// Waits for one more position to be evaluated; `None` once the review has ended.
    ///
    /// It is cancel safe.
    pub async fn progress(&mut self) -> Option<ReviewProgress> {
        loop {
            if let ReviewEvent::Progress(progress) = self.event().await? {
                return Some(progress);
            }
        }
    }

    /// As [`Self::progress`], but also hears when the review waits for a slot.
    pub async fn event(&mut self) -> Option<ReviewEvent> {
        self.0.update().await
    }

    /// Watches for the review being taken back. Call it before the review ends.
    pub fn withdrawal(&self) -> Withdrawal {
        Withdrawal(self.0.watch())
    }

    /// Waits for the review.
    pub async fn finish(mut self) -> Result<Review, Error> {
        self.0.result().await
    }
}
