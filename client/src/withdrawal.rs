//! News that the hub has taken a result back.

use tokio::sync::oneshot;

/// Tells whether the hub withdraws a result, as it does once it stops believing a node behind it.
#[derive(Debug)]
#[must_use]
pub struct Withdrawal(pub(crate) oneshot::Receiver<()>);

impl Withdrawal {
    /// Waits for the hub to withdraw the result. False means that it can no longer say so: the
    /// socket has closed, or 256 later results are being watched.
    pub async fn happens(self) -> bool {
        self.0.await.is_ok()
    }
}
