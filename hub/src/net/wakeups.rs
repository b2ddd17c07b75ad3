//! The rare things that a socket's task waits for beside its frames.

use std::{future::pending, time::Duration};

use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};

/// Timers and signals, each of which gives its reason once. As branches of a `select!` all would
/// be polled for every frame; here only one that has woken is.
#[derive(Debug)]
pub struct Wakeups<T>(FuturesUnordered<BoxFuture<'static, T>>);

impl<T: Send + 'static> Wakeups<T> {
    pub fn new() -> Self {
        Self(FuturesUnordered::new())
    }

    pub fn when(&mut self, event: impl Future + Send + 'static, reason: T) {
        self.0.push(event.map(|_| reason).boxed());
    }

    pub fn after(&mut self, wait: Duration, reason: T) {
        self.when(tokio::time::sleep(wait), reason);
    }

    /// Waits until one is due. Safe to use in `select!`.
    pub async fn next(&mut self) -> T {
        match self.0.next().await {
            Some(reason) => reason,
            None => pending().await,
        }
    }
}
