//! A connection that comes back, for commands that outlive a hub's restart or a lost node.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use outpost_protocol::{
    EngineId,
    client::{Denial, Engine, ErrorCode},
};
use tokio::time::{self, Instant};

use super::settings::Settings;
use crate::{Client, Error};

/// How long to go on trying without progress.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// The hub has already tried another node, and the position itself may be the cause.
const MAX_CRASHES: u32 = 2;

#[derive(Clone)]
pub struct Reconnector {
    pub settings: Settings,
    state: Arc<Mutex<LastConnection>>,
}

#[derive(Default)]
struct LastConnection {
    client: Option<Client>,
    has_worked: bool,
}

impl Reconnector {
    pub fn new(settings: Settings) -> Self {
        Self { settings, state: Arc::default() }
    }

    /// The same connection, for another engine.
    pub fn with_engine(&self, engine: EngineId) -> Self {
        Self {
            settings: Settings { engine: Some(engine), ..self.settings.clone() },
            ..self.clone()
        }
    }

    fn state(&self) -> MutexGuard<'_, LastConnection> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An open socket on which the chosen engine is offered.
    pub async fn open(&self) -> Result<(Client, Engine), Error> {
        let wanted = self.settings.engine.as_ref();
        let usable = |client: &Client| !client.is_closed() && client.engine(wanted).is_ok();
        let kept = self.state().client.clone().filter(usable);
        let client = match kept {
            Some(client) => client,
            None => self.settings.connect().await?,
        };
        let engine = client.engine(wanted)?.clone();
        *self.state() = LastConnection { client: Some(client.clone()), has_worked: true };
        Ok((client, engine))
    }
}

/// Decides whether and when to try one piece of work again.
#[derive(Default)]
pub struct Retry {
    failing_since: Option<Instant>,
    next_try: Option<Instant>,
    failures: u32,
    crashes: u32,
}

impl Retry {
    /// Gives the error back if trying again cannot help. Otherwise says whether it is the first.
    pub fn failed(&mut self, reconnector: &Reconnector, error: &Error) -> Result<bool, Error> {
        let now = Instant::now();
        let since = *self.failing_since.get_or_insert(now);
        if now - since > GIVE_UP_AFTER || !self.may_pass(reconnector, error) {
            return Err(error.clone());
        }
        let pause = (FIRST_PAUSE * (1 << self.failures.min(8))).min(LONGEST_PAUSE);
        // Spread out, so that a restarted hub does not meet all its clients at once.
        self.next_try = Some(now + pause.mul_f64(rand::random_range(0.5..1.0)));
        self.failures += 1;
        Ok(self.failures == 1)
    }

    fn may_pass(&mut self, reconnector: &Reconnector, error: &Error) -> bool {
        match error {
            _ if error.budget().is_some_and(|budget| budget.remaining_ms == 0) => false,
            Error::Disconnected(_) => true,
            // What has never worked is more likely set up wrongly than down for a moment.
            Error::Unreachable { .. }
            | Error::UnknownEngine { .. }
            | Error::Denied { reason: Denial::NodeOffline | Denial::NoCapacity, .. } => {
                reconnector.state().has_worked
            }
            Error::Hub(refusal) => match refusal.code {
                ErrorCode::NoCapacity | ErrorCode::RateLimited => true,
                ErrorCode::EngineCrashed => {
                    self.crashes += 1;
                    self.crashes <= MAX_CRASHES
                }
                // A new welcome says what has changed.
                ErrorCode::Unauthorized | ErrorCode::UnknownEngine => {
                    reconnector.state().client = None;
                    true
                }
                _ => false,
            },
            _ => false,
        }
    }

    pub fn progressed(&mut self) {
        (self.failing_since, self.failures) = (None, 0);
    }

    /// Waits until it is time to try. It is cancel safe.
    pub async fn pause(&self) {
        if let Some(next_try) = self.next_try {
            time::sleep_until(next_try).await;
        }
    }
}
