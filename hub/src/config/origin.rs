//! Where a web page comes from.

use std::{fmt, str::FromStr};

use url::Url;

/// A scheme, host and port, spelled as a browser sends them: no path and no final slash.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    scheme: String,
    host: String,
    port: Option<u16>,
}

impl Origin {
    /// Reads an origin that must be http or https.
    pub fn web(text: &str) -> Result<Self, String> {
        let origin: Self = text.parse()?;
        let is_web = matches!(origin.scheme.as_str(), "http" | "https");
        is_web
            .then_some(origin)
            .ok_or_else(|| "expected an address that starts with http:// or https://".to_owned())
    }

    /// Such as `https`.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// The host's name or address, without the port.
    pub fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.path(), "" | "/") && url.query().is_none());
        let origin = url.and_then(|url| {
            Some(Self {
                scheme: url.scheme().to_owned(),
                host: url.host_str()?.to_lowercase(),
                port: url.port(),
            })
        });
        origin.ok_or_else(|| format!("`{text}` is not an origin such as https://chess.example.org"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.host)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_has_one_spelling() {
        for text in ["https://Chess.example.org/", " https://chess.example.org:443"] {
            assert_eq!(Origin::web(text).unwrap().to_string(), "https://chess.example.org");
        }
        assert_eq!(
            "capacitor://app.example".parse::<Origin>().unwrap().to_string(),
            "capacitor://app.example"
        );
        for bad in ["chess.example.org", "https://example.org/hub", "null", "wss://example.org"] {
            assert!(Origin::web(bad).is_err(), "{bad}");
        }
    }
}
