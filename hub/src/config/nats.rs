//! Where NATS is.

use std::fmt;

use anyhow::{Context, Result, ensure};
use outpost_protocol::Secret;
use percent_encoding::percent_decode_str;
use url::Url;

const EXPECTED: &str = "NATS_URL must look like nats://HOST or tls://USER:PASSWORD@HOST:PORT, \
    with commas between servers and any / ? # , or @ in the password percent-encoded";

/// The servers of `NATS_URL`. They are shown without their credentials.
#[derive(Debug, Clone)]
pub struct NatsServers {
    /// Their addresses, without credentials.
    pub urls: Vec<Url>,
    /// A user or a token, and a password: the first that any server's address has.
    pub credentials: Option<(Secret, Option<Secret>)>,
}

impl NatsServers {
    /// Reads `NATS_URL`. No error repeats it.
    pub fn parse(setting: &Secret) -> Result<Self> {
        let decoded = |text: &str| Secret::new(&percent_decode_str(text).decode_utf8_lossy());
        let mut servers = Self { urls: Vec::new(), credentials: None };
        for address in setting.expose().split(',') {
            let mut url = Url::parse(address.trim()).context(EXPECTED)?;
            let bare = matches!(url.path(), "" | "/") && url.query().or(url.fragment()).is_none();
            ensure!(matches!(url.scheme(), "nats" | "tls") && url.has_host() && bare, EXPECTED);
            if !url.username().is_empty() {
                let credentials = (decoded(url.username()), url.password().map(decoded));
                servers.credentials.get_or_insert(credentials);
            }
            url.set_password(None).and(url.set_username("")).ok().context(EXPECTED)?;
            servers.urls.push(url);
        }
        Ok(servers)
    }
}

impl fmt::Display for NatsServers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.urls.iter().map(Url::as_str).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_password_is_decoded_and_never_shown() {
        let parse = |text| NatsServers::parse(&Secret::new(text));
        let servers = parse("tls://hub:hunter2%2C%40@a:4443, nats://b").unwrap();
        assert_eq!(servers.to_string(), "tls://a:4443,nats://b");
        assert!(!format!("{servers:?}").contains("hunter2"));
        assert_eq!(servers.credentials.unwrap().1.unwrap().expose(), "hunter2,@");
        for bad in ["hunter2", "http://hub:hunter2@a", "nats://hub:1/hunter2@a", "nats://a,"] {
            let error = format!("{:#}", parse(bad).unwrap_err());
            assert!(error.starts_with("NATS_URL") && !error.contains("hunter2"), "{error}");
        }
    }
}
