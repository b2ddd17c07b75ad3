//! A time limit for what nearly never has to wait.

use std::{pin::pin, task::Poll, time::Duration};

use futures_util::poll;
use tokio::time::timeout;

/// Like `timeout`, but makes no timer for a `task` that is done at once.
pub async fn within<T>(limit: Duration, task: impl Future<Output = T>) -> Option<T> {
    let mut task = pin!(task);
    match poll!(&mut task) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => timeout(limit, task).await.ok(),
    }
}
