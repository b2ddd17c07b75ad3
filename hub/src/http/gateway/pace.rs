//! What a socket with no token costs its address. Each socket is limited too, but an address may
//! open thousands.

use std::time::Duration;

use crate::{
    clock,
    net::rate::{Limiter, Rate},
};

/// Costs are in bytes. A frame costs this much beside its length.
const FRAME_COST: usize = 256;
/// The same for one that tells a whole room, or asks the store.
const COSTLY_FRAME_COST: usize = 10 * FRAME_COST;

/// Pings, stops and moves are free at this rate, so that a flood does not delay its neighbours.
const FREE_FRAMES: Rate = Rate::steady(4, Duration::from_secs(2));
const FREE_FRAME_BYTES: usize = 128;
/// Greetings and searches are free up to this length, since they have limits of their own.
const FREE_REQUEST_BYTES: usize = 1024;

/// What a frame turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FrameKind {
    /// The first `hello`, or a search that was started.
    Granted,
    Costly,
    Other,
}

#[derive(Debug)]
pub(super) struct FrameCosts(Limiter);

impl FrameCosts {
    pub fn new() -> Self {
        Self(Limiter::new(FREE_FRAMES))
    }

    pub fn of(&mut self, kind: FrameKind, bytes: usize) -> usize {
        match kind {
            FrameKind::Granted if bytes <= FREE_REQUEST_BYTES => {
                // For its `stop` and its `release`.
                self.0.refund();
                self.0.refund();
                0
            }
            FrameKind::Costly => COSTLY_FRAME_COST + bytes,
            _ if bytes <= FREE_FRAME_BYTES && self.0.take(clock::now()).is_some() => 0,
            _ => FRAME_COST + bytes,
        }
    }
}
