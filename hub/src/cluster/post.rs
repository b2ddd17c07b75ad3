//! Where messages for other hubs wait, so that nobody who sends one waits for NATS.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::{dispatch::PeerMessage, ids::HubId, rooms::RoomMessage};

/// For one hub. A first meeting takes one for each node and each room.
const MAX_WAITING: usize = 100_000;

/// Anything that one hub tells another.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Letter {
    Dispatch(PeerMessage),
    Rooms(RoomMessage),
    StillHere,
    Goodbye,
}

/// More letters were waiting than may, and they have been dropped.
#[derive(Debug)]
pub(super) struct Overflow;

type Tray = Result<Vec<Letter>, Overflow>;

/// A cloneable handle to the letters that have not left yet.
#[derive(Debug, Clone, Default)]
pub struct Post {
    trays: Arc<Mutex<BTreeMap<HubId, Tray>>>,
    written: Arc<Notify>,
}

impl Post {
    fn trays(&self) -> MutexGuard<'_, BTreeMap<HubId, Tray>> {
        self.trays.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends `letter`, unless there is no line to `hub`.
    pub fn send(&self, hub: HubId, letter: Letter) {
        match self.trays().get_mut(&hub) {
            Some(Ok(letters)) if letters.len() < MAX_WAITING => letters.push(letter),
            Some(tray) => *tray = Err(Overflow),
            None => return,
        }
        self.written.notify_one();
    }

    pub(super) fn open(&self, hub: HubId) {
        self.trays().insert(hub, Ok(Vec::new()));
    }

    pub(super) fn close(&self, hub: HubId) {
        self.trays().remove(&hub);
    }

    pub(super) async fn written(&self) {
        self.written.notified().await;
    }

    /// Empties the trays that have something in them.
    pub(super) fn collect(&self) -> Vec<(HubId, Tray)> {
        let mut trays = self.trays();
        let used = trays.iter_mut().filter(|(_, tray)| !tray.as_ref().is_ok_and(Vec::is_empty));
        used.map(|(&hub, tray)| (hub, std::mem::replace(tray, Ok(Vec::new())))).collect()
    }
}
