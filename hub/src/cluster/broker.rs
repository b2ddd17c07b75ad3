//! Where NATS is, and the subjects that hubs use on it.

use std::{fmt, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use outpost_protocol::Secret;
use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};
use url::Url;

use crate::ids::HubId;

const EXPECTED: &str = "NATS_URL must look like nats://HOST or tls://USER:PASSWORD@HOST:PORT, \
    with commas between servers and any / ? # , or @ in the password percent-encoded";

/// Each try to connect waits this much longer than the last, up to 4 s.
const RETRY_STEP: Duration = Duration::from_millis(200);

/// A server that has not answered a few of these is left for the next.
const PING_EVERY: Duration = Duration::from_secs(2);

/// The servers of `NATS_URL`. They are shown without their credentials.
#[derive(Debug, Clone)]
pub struct Broker {
    servers: Vec<Url>,
    /// A user or a token, and a password: the first that any server's address has.
    credentials: Option<(Secret, Option<Secret>)>,
    /// What its subjects begin with.
    prefix: String,
}

impl Broker {
    /// Reads `NATS_URL`. No error repeats it.
    pub fn parse(setting: &Secret) -> Result<Self> {
        let decoded = |text: &str| Secret::new(&percent_decode_str(text).decode_utf8_lossy());
        let mut broker = Self { servers: Vec::new(), credentials: None, prefix: String::new() };
        for address in setting.expose().split(',') {
            let mut url = Url::parse(address.trim()).context(EXPECTED)?;
            let bare = matches!(url.path(), "" | "/") && url.query().or(url.fragment()).is_none();
            ensure!(matches!(url.scheme(), "nats" | "tls") && url.has_host() && bare, EXPECTED);
            if !url.username().is_empty() {
                let credentials = (decoded(url.username()), url.password().map(decoded));
                broker.credentials.get_or_insert(credentials);
            }
            url.set_password(None).and(url.set_username("")).ok().context(EXPECTED)?;
            broker.servers.push(url);
        }
        Ok(broker)
    }

    /// Names its subjects after a store, so that hubs of different stores never meet.
    #[must_use]
    pub fn for_store(self, salt: &str) -> Self {
        Self { prefix: format!("outpost.{}", hex::encode(&Sha256::digest(salt)[..8])), ..self }
    }

    pub(super) fn subject_for_all(&self) -> String {
        format!("{}.all", self.prefix)
    }

    pub(super) fn subject_for(&self, hub: HubId) -> String {
        format!("{}.hub.{hub}", self.prefix)
    }

    fn options(&self) -> ConnectOptions {
        let text = |secret: &Secret| secret.expose().to_owned();
        match &self.credentials {
            Some((user, Some(password))) => {
                ConnectOptions::with_user_and_password(text(user), text(password))
            }
            Some((token, None)) => ConnectOptions::with_token(text(token)),
            None => ConnectOptions::new(),
        }
    }

    fn addresses(&self) -> Result<Vec<ServerAddr>> {
        self.servers.iter().map(|url| ServerAddr::from_url(url.clone()).context(EXPECTED)).collect()
    }

    /// Connects once, to say why that fails.
    pub async fn probe(&self) -> Result<()> {
        let connection = self.options().connect(self.addresses()?).await;
        connection.map(drop).map_err(|error| anyhow!("cannot connect to NATS at {self}: {error}"))
    }

    /// A client that connects in the background, and again whenever it must.
    pub(super) async fn connect(&self, hub: HubId) -> Result<Client> {
        let options = self
            .options()
            .name(format!("outpost-hub {hub}"))
            .retry_on_initial_connect()
            .reconnect_delay_callback(|attempt| {
                RETRY_STEP * attempt.saturating_sub(1).min(20) as u32
            })
            .ping_interval(PING_EVERY)
            .event_callback(async |event| match event {
                Event::Connected => tracing::info!("connected to NATS"),
                Event::Disconnected => {
                    tracing::warn!("NATS is lost; serving this hub's own nodes meanwhile")
                }
                event => tracing::debug!("NATS: {event}"),
            });
        Ok(options.connect(self.addresses()?).await?)
    }
}

impl fmt::Display for Broker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.servers.iter().map(Url::as_str).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_password_is_decoded_and_never_shown() {
        let parse = |text| Broker::parse(&Secret::new(text));
        let broker = parse("tls://hub:hunter2%2C%40@a:4443, nats://b").unwrap();
        assert_eq!(broker.to_string(), "tls://a:4443,nats://b");
        assert!(!format!("{broker:?}").contains("hunter2"));
        assert_eq!(broker.credentials.unwrap().1.unwrap().expose(), "hunter2,@");
        for bad in ["hunter2", "http://hub:hunter2@a", "nats://hub:1/hunter2@a", "nats://a,"] {
            let error = format!("{:#}", parse(bad).unwrap_err());
            assert!(error.starts_with("NATS_URL") && !error.contains("hunter2"), "{error}");
        }
    }
}
