//! Futures that one task advances together.
//!
//! Every wake polls them all. There is about one for each core, and for so few that costs less
//! than a spawn and a channel, or than `FuturesUnordered`, which wakes its task again after a
//! round.

use std::{
    fmt,
    task::{Context, Poll},
};

use futures_util::future::BoxFuture;
use tokio::task::unconstrained;

pub struct Team<T>(Vec<BoxFuture<'static, T>>);

impl<T> Team<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// `member` must yield by itself: were tokio's budget shared, one could use up everyone's.
    pub fn push(&mut self, member: impl Future<Output = T> + Send + 'static) {
        self.0.push(Box::pin(unconstrained(member)));
    }

    /// Gives each a turn, and returns the results of those that ended.
    pub fn advance(&mut self, context: &mut Context<'_>) -> Vec<T> {
        let mut results = Vec::new();
        self.0.retain_mut(|member| {
            let Poll::Ready(result) = member.as_mut().poll(context) else { return true };
            results.push(result);
            false
        });
        results
    }
}

impl<T> fmt::Debug for Team<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Team of {}", self.0.len())
    }
}
