//! What every request to the portal shares.

use std::{io, ops::Deref, time::Duration};

use super::passwords::Passwords;
use crate::{
    http::hub::Hub,
    net::rate::{KeyedLimiter, Rate},
};

/// A class shares one address.
const SIGN_INS: Rate = Rate::steady(40, Duration::from_secs(3));
const GUESSES: Rate = Rate::steady(10, Duration::from_secs(30));
/// Each change makes every hub copy its directory.
const CHANGES: Rate = Rate::steady(120, Duration::from_secs(1));

#[derive(Debug)]
pub struct Portal {
    hub: Hub,
    pub passwords: Passwords,
    pub sign_ins_by_address: KeyedLimiter,
    pub guesses_by_name: KeyedLimiter,
    pub changes_by_operator: KeyedLimiter,
    /// By operator, or else by address. Each form costs two writes.
    pub forms_by_sender: KeyedLimiter,
}

impl Portal {
    pub fn new(hub: &Hub) -> io::Result<Self> {
        let limiter = |rate| KeyedLimiter::new(rate, hub.settings.rate_limits);
        Ok(Self {
            hub: hub.clone(),
            passwords: Passwords::start(hub.settings.rate_limits)?,
            sign_ins_by_address: limiter(SIGN_INS),
            guesses_by_name: limiter(GUESSES),
            changes_by_operator: limiter(CHANGES),
            forms_by_sender: limiter(CHANGES),
        })
    }
}

impl Deref for Portal {
    type Target = Hub;

    fn deref(&self) -> &Hub {
        &self.hub
    }
}
