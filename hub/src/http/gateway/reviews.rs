//! The reviews that a socket has asked for.

use std::{future::pending, sync::Arc};

use outpost_hub_core::Caller;
use outpost_protocol::{
    SearchId,
    client::{ErrorMessage, ReviewFailed, ReviewRun, ServerMessage},
};

use crate::{http::Hub, review::Reviews};

/// Most sockets never ask for a review, and so hold nothing for one.
#[derive(Debug, Default)]
pub(super) struct SocketReviews(Option<Box<Reviews>>);

impl SocketReviews {
    pub fn start(&mut self, hub: &Hub, caller: &Arc<Caller>, run: ReviewRun) {
        let open =
            || Box::new(Reviews::new(hub.dispatch.clone(), hub.tablebases.clone(), caller.clone()));
        self.0.get_or_insert_with(open).start(run);
    }

    /// None until the first has been asked for.
    pub fn started(&mut self) -> Option<&mut Reviews> {
        self.0.as_deref_mut()
    }

    /// Safe to use in `select!`.
    pub async fn next(&mut self) -> ServerMessage {
        match self.started() {
            Some(reviews) => reviews.next().await,
            None => pending().await,
        }
    }

    pub fn try_next(&mut self) -> Option<ServerMessage> {
        self.started()?.try_next()
    }
}

pub(super) fn failed(id: SearchId, error: ErrorMessage) -> ServerMessage {
    ServerMessage::ReviewFailed(ReviewFailed::builder().review_id(id).error(error).build())
}
