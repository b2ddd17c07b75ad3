//! The rare things that a socket's task waits for beside its frames.

use std::{future::pending, time::Duration};

use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};

/// Timers and signals, each of which gives its chore once. As branches of a `select!` all would
/// be polled for every frame; here only one that has woken is.
#[derive(Debug)]
pub struct Chores<Chore>(FuturesUnordered<BoxFuture<'static, Chore>>);

impl<Chore: Send + 'static> Chores<Chore> {
    pub fn new() -> Self {
        Self(FuturesUnordered::new())
    }

    pub fn when(&mut self, event: impl Future + Send + 'static, chore: Chore) {
        self.0.push(event.map(|_| chore).boxed());
    }

    pub fn after(&mut self, wait: Duration, chore: Chore) {
        self.when(tokio::time::sleep(wait), chore);
    }

    /// Waits until one is due. Safe to use in `select!`.
    pub async fn next(&mut self) -> Chore {
        match self.0.next().await {
            Some(chore) => chore,
            None => pending().await,
        }
    }
}
