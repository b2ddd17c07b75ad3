//! How callers and the socket's task reach each other.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use outpost_protocol::SearchId;
use tokio::sync::{mpsc, oneshot};

use super::Command;
use crate::Error;

/// How far a reader may fall behind before it misses updates. It never misses the result.
const MAX_UNREAD_UPDATES: usize = 2048;

/// The way into the socket's task. Its queue is bounded by the handles that callers hold.
#[derive(Debug, Clone)]
pub(crate) struct CommandSender {
    sender: mpsc::UnboundedSender<Command>,
    next_id: Arc<AtomicU64>,
}

impl CommandSender {
    pub(crate) fn new() -> (Self, mpsc::UnboundedReceiver<Command>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self { sender, next_id: Arc::new(AtomicU64::new(1)) }, receiver)
    }

    /// If the task has ended the command is dropped, and its subscription says so.
    pub(crate) fn send(&self, command: Command) {
        let _ = self.sender.send(command);
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.sender.is_closed()
    }

    /// Both ends of a new request.
    pub(crate) fn subscribe<U, R>(&self) -> (Subscription<U, R>, Publisher<U, R>) {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let id = SearchId::try_from(id).expect("a socket sees fewer than 2^53 requests");
        let (update_sender, updates) = mpsc::channel(MAX_UNREAD_UPDATES);
        let (end_sender, end) = oneshot::channel();
        (
            Subscription { id, commands: self.clone(), updates, end, result: None },
            Publisher { id, updates: update_sender, end: end_sender },
        )
    }
}

/// The task's end of a request with updates `U` and a result `R`.
#[derive(Debug)]
pub(crate) struct Publisher<U, R> {
    pub(crate) id: SearchId,
    updates: mpsc::Sender<U>,
    end: oneshot::Sender<Result<R, Error>>,
}

impl<U, R> Publisher<U, R> {
    pub(crate) fn update(&self, update: U) {
        let _ = self.updates.try_send(update);
    }

    pub(crate) fn end(self, result: Result<R, Error>) {
        let _ = self.end.send(result);
    }
}

/// The caller's end of a request. Dropping it stops the request.
#[derive(Debug)]
pub(crate) struct Subscription<U, R> {
    id: SearchId,
    commands: CommandSender,
    updates: mpsc::Receiver<U>,
    end: oneshot::Receiver<Result<R, Error>>,
    result: Option<Result<R, Error>>,
}

impl<U, R> Subscription<U, R> {
    /// The next update, or `None` when only the result is left.
    pub(crate) async fn update(&mut self) -> Option<U> {
        self.updates.recv().await
    }

    pub(crate) async fn result(&mut self) -> Result<R, Error>
    where
        R: Clone,
    {
        if let Some(result) = &self.result {
            return result.clone();
        }
        let result = (&mut self.end).await.unwrap_or_else(|_| Err(Error::closed()));
        self.result.insert(result).clone()
    }

    /// Hears if the hub withdraws the result.
    pub(crate) fn watch(&self) -> oneshot::Receiver<()> {
        let (sender, receiver) = oneshot::channel();
        self.commands.send(Command::Watch(self.id, sender));
        receiver
    }

    pub(crate) fn stop(&self) {
        if self.result.is_none() {
            self.commands.send(Command::Stop(self.id));
        }
    }
}

impl<U, R> Drop for Subscription<U, R> {
    fn drop(&mut self) {
        self.stop();
    }
}
