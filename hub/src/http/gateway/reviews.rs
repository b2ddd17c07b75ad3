//! A socket's side of reviews: those that it has asked for, and its use of the review store.

use std::future::pending;

use outpost_protocol::{
    SearchId,
    client::{ErrorMessage, ReviewFailed, ReviewRun, ServerMessage, store},
};

use super::{Client, Greeted};
use crate::review::Reviews;

/// Most sockets never ask for a review, and so hold nothing for one.
pub(super) type MaybeReviews = Option<Box<Reviews>>;

/// Safe to use in `select!`.
pub(super) async fn next(reviews: &mut MaybeReviews) -> ServerMessage {
    match reviews {
        Some(reviews) => reviews.next().await,
        None => pending().await,
    }
}

pub(super) fn failed(id: SearchId, error: ErrorMessage) -> ServerMessage {
    ServerMessage::ReviewFailed(ReviewFailed::builder().review_id(id).error(error).build())
}

impl Client {
    pub(super) fn start_review(&mut self, run: ReviewRun) {
        let Some(greeted) = &self.greeted else { return };
        match self.check_fair_play().and(greeted.access.caller()) {
            Ok(caller) => {
                let open = || Box::new(Reviews::new(self.hub.dispatch.clone(), caller.clone()));
                self.reviews.get_or_insert_with(open).start(run);
            }
            Err(error) => self.replies.push(failed(run.review_id, error)),
        }
    }

    pub(super) fn pass_on_review(&mut self, message: ServerMessage) {
        if matches!(&message, ServerMessage::ReviewDone(done) if done.review.is_some()) {
            self.frame_limit.refund();
        }
        self.replies.push(message);
    }

    pub(super) async fn use_store(&mut self, request: store::Request) {
        let Some(Greeted { access, limits, .. }) = &self.greeted else { return };
        let writer = access.writer().filter(|_| limits.is_some());
        let reply = self.hub.library.answer(request, &mut self.visitor, writer).await;
        self.replies.push(reply);
    }
}
