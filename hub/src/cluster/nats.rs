//! Connects to NATS, and names the subjects that hubs use on it.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use outpost_hub_core::HubId;
use outpost_protocol::Secret;
use sha2::{Digest, Sha256};
use url::Url;

use crate::config::NatsServers;

/// Each try to connect waits this much longer than the last, up to 4 s.
const RETRY_STEP: Duration = Duration::from_millis(200);

/// A server that has not answered a few of these is left for the next.
const PING_EVERY: Duration = Duration::from_secs(2);

/// Subjects are named after a store, so that hubs of different stores never meet.
#[derive(Debug)]
pub(super) struct Subjects {
    prefix: String,
}

impl Subjects {
    pub fn of_store(salt: &str) -> Self {
        Self { prefix: format!("outpost.{}", hex::encode(&Sha256::digest(salt)[..8])) }
    }

    pub fn all(&self) -> String {
        format!("{}.all", self.prefix)
    }

    pub fn hub(&self, hub: HubId) -> String {
        format!("{}.hub.{hub}", self.prefix)
    }
}

fn options(servers: &NatsServers) -> ConnectOptions {
    let text = |secret: &Secret| secret.expose().to_owned();
    match &servers.credentials {
        Some((user, Some(password))) => {
            ConnectOptions::with_user_and_password(text(user), text(password))
        }
        Some((token, None)) => ConnectOptions::with_token(text(token)),
        None => ConnectOptions::new(),
    }
}

fn addresses(servers: &NatsServers) -> Result<Vec<ServerAddr>> {
    let address = |url: &Url| ServerAddr::from_url(url.clone()).context("NATS_URL is not valid");
    servers.urls.iter().map(address).collect()
}

/// Connects once, to say why that fails.
pub async fn probe(servers: &NatsServers) -> Result<()> {
    let connection = options(servers).connect(addresses(servers)?).await;
    connection.map(drop).map_err(|error| anyhow!("cannot connect to NATS at {servers}: {error}"))
}

/// A client that connects in the background, and again whenever it must.
pub(super) async fn connect(servers: &NatsServers, hub: HubId) -> Result<Client> {
    let options = options(servers)
        .name(format!("outpost-hub {hub}"))
        .retry_on_initial_connect()
        .reconnect_delay_callback(|attempt| RETRY_STEP * attempt.saturating_sub(1).min(20) as u32)
        .ping_interval(PING_EVERY)
        .event_callback(async |event| match event {
            Event::Connected => tracing::info!("connected to NATS"),
            Event::Disconnected => {
                tracing::warn!("NATS is lost; serving this hub's own nodes meanwhile")
            }
            event => tracing::debug!("NATS: {event}"),
        });
    Ok(options.connect(addresses(servers)?).await?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subjects_are_those_of_earlier_releases() {
        let subjects = Subjects::of_store("abc");
        assert_eq!(subjects.all(), "outpost.ba7816bf8f01cfea.all");
        assert_eq!(subjects.hub(HubId(0xbeef)), "outpost.ba7816bf8f01cfea.hub.0000beef");
    }
}
