//! Where a hub is.

use std::{fmt, str::FromStr};

use outpost_connect::is_loopback;
use url::Url;

/// A hub's address, such as `https://hub.example.org`.
///
/// The address of its socket, link or portal is understood too. Without a scheme, `http` is
/// assumed for this machine and `https` for any other.
///
/// ```
/// let hub: outpost_client::HubAddress = "wss://hub.example.org/ws".parse()?;
/// assert_eq!(hub.to_string(), "https://hub.example.org");
/// # Ok::<(), outpost_client::InvalidAddress>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HubAddress(Url);

/// Text that is not a hub's address. It never repeats the text, which may hold a secret.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected a hub's address such as https://hub.example.org: {0}")]
pub struct InvalidAddress(String);

impl HubAddress {
    /// Whether what is sent to it is encrypted or stays on this machine.
    pub fn is_private(&self) -> bool {
        self.0.scheme() == "https" || is_loopback(&self.0)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn url(&self) -> &Url {
        &self.0
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_this_machine(&self) -> bool {
        is_loopback(&self.0)
    }

    pub(crate) fn socket_url(&self) -> String {
        format!("{}/ws", self.to_string().replacen("http", "ws", 1))
    }
}

/// A hub started on this machine with no settings.
impl Default for HubAddress {
    fn default() -> Self {
        "http://127.0.0.1:8580".parse().expect("a valid address")
    }
}

impl FromStr for HubAddress {
    type Err = InvalidAddress;

    fn from_str(text: &str) -> Result<Self, InvalidAddress> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let under = |scheme: &str| {
            Url::parse(&format!("{scheme}://{rest}")).map_err(|e| InvalidAddress(e.to_string()))
        };
        let mut url = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => under("http")?,
            "" if is_loopback(&under("http")?) => under("http")?,
            "https" | "wss" | "" => under("https")?,
            _ => return Err(InvalidAddress("the scheme must be http or https".into())),
        };
        if !url.username().is_empty() || url.password().is_some() {
            return Err(InvalidAddress("it cannot hold a user name or password".into()));
        }
        let path = url.path().trim_end_matches('/').to_owned();
        let base = ["/ws", "/link", "/portal"].iter().find_map(|route| path.strip_suffix(route));
        url.set_path(base.unwrap_or(&path));
        url.set_query(None);
        url.set_fragment(None);
        Ok(Self(url))
    }
}

impl fmt::Display for HubAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.as_str().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_leads_to_the_socket() {
        for (text, socket) in [
            (" http://127.0.0.1:8580/ ", "ws://127.0.0.1:8580/ws"),
            ("localhost:8580", "ws://localhost:8580/ws"),
            ("[::1]:80", "ws://[::1]/ws"),
            ("hub.example.org", "wss://hub.example.org/ws"),
            ("WSS://hub.example.org/link", "wss://hub.example.org/ws"),
            ("https://example.org/chess/portal/?a=1", "wss://example.org/chess/ws"),
        ] {
            assert_eq!(text.parse::<HubAddress>().unwrap().socket_url(), socket);
        }
        for bad in ["", "ftp://example.org", "http://me:secret@example.org", "a b"] {
            assert!(bad.parse::<HubAddress>().is_err(), "{bad:?}");
        }
    }
}
