//! Where messages for other hubs wait, so that nobody who sends one waits for NATS.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use outpost_hub_core::HubId;
use tokio::sync::Notify;

use super::wire::Envelope;

/// For one hub. A first meeting takes one for each node and each room.
const MAX_WAITING: usize = 100_000;

/// More messages were waiting than may, and they have been dropped.
#[derive(Debug)]
pub(super) struct Overflow;

type PeerQueue = Result<Vec<Envelope>, Overflow>;

/// A cloneable handle to the messages that have not left yet.
#[derive(Debug, Clone, Default)]
pub struct Outbox {
    queues: Arc<Mutex<BTreeMap<HubId, PeerQueue>>>,
    written: Arc<Notify>,
}

impl Outbox {
    fn queues(&self) -> MutexGuard<'_, BTreeMap<HubId, PeerQueue>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends `message`, unless there is no stream to `hub`.
    pub fn send(&self, hub: HubId, message: Envelope) {
        match self.queues().get_mut(&hub) {
            Some(Ok(messages)) if messages.len() < MAX_WAITING => messages.push(message),
            Some(queue) => *queue = Err(Overflow),
            None => return,
        }
        self.written.notify_one();
    }

    pub(super) fn open(&self, hub: HubId) {
        self.queues().insert(hub, Ok(Vec::new()));
    }

    pub(super) fn close(&self, hub: HubId) {
        self.queues().remove(&hub);
    }

    pub(super) async fn written(&self) {
        self.written.notified().await;
    }

    /// Empties the queues that have something in them.
    pub(super) fn take(&self) -> Vec<(HubId, PeerQueue)> {
        let mut queues = self.queues();
        let used = queues.iter_mut().filter(|(_, queue)| !queue.as_ref().is_ok_and(Vec::is_empty));
        used.map(|(&hub, queue)| (hub, std::mem::replace(queue, Ok(Vec::new())))).collect()
    }
}
