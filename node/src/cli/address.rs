//! The hub's address and the node's token, as owners give them.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, builder::BoolishValueParser};
use outpost_protocol::{NodeToken, Secret};
use url::Url;

use crate::{Link, text_file};

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Hub", about = None, long_about = None)]
pub struct LinkSettings {
    /// The hub's link, such as wss://chess.example.org/link
    #[arg(long, env = "HUB_URL", value_name = "URL")]
    pub hub_url: Option<String>,

    /// This node's token; other users can see a flag, so prefer the variable or a file
    #[arg(long, env = "NODE_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub node_token: Option<Secret>,

    /// A file that holds the token, read if there is no NODE_TOKEN
    #[arg(long, env = "NODE_TOKEN_FILE", value_name = "FILE")]
    pub node_token_file: Option<PathBuf>,

    /// Allow ws:// to another machine, which sends the token and the positions unencrypted
    #[arg(long, env = "ALLOW_PLAINTEXT", value_name = "on|off", default_value = "off",
        value_parser = BoolishValueParser::new(), action = clap::ArgAction::Set,
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    pub allow_plaintext: bool,
}

impl LinkSettings {
    pub fn resolve(&self) -> Result<Link> {
        let url = self
            .hub_url
            .as_deref()
            .context("there is no hub to join: run `outpost-node configure`, or set HUB_URL")?;
        let url = link_url(url, self.allow_plaintext).context("HUB_URL")?;
        let token = self.token()?.context(
            "there is no token: run `outpost-node configure`, or set NODE_TOKEN or NODE_TOKEN_FILE",
        )?;
        Ok(Link { url, token })
    }

    pub fn token(&self) -> Result<Option<NodeToken>> {
        Ok(match (&self.node_token, &self.node_token_file) {
            (Some(token), _) => Some(token.expose().parse().context("NODE_TOKEN")?),
            (None, Some(file)) => {
                let text = text_file::read(file).context("NODE_TOKEN_FILE")?;
                Some(text.parse().with_context(|| format!("NODE_TOKEN_FILE: {}", file.display()))?)
            }
            (None, None) => None,
        })
    }
}

/// Takes the link's address, or the hub's as a browser shows it.
pub fn link_url(text: &str, allow_plaintext: bool) -> Result<Url> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
    let mut url = Url::parse(&format!("ws://{rest}")).context("this is not an address")?;
    let is_local = outpost_connect::is_loopback(&url);
    match scheme.to_lowercase().as_str() {
        "" if is_local => {}
        "ws" | "http" => ensure!(
            is_local || allow_plaintext,
            "{scheme}:// would send the token unencrypted to another machine: use wss://, or on a \
             network that you trust pass --allow-plaintext (ALLOW_PLAINTEXT=on)"
        ),
        "" | "wss" | "https" => url = Url::parse(&format!("wss://{rest}"))?,
        _ => bail!("the address must start with wss:// or https://"),
    }
    let base = match url.path().trim_end_matches('/') {
        "/ws" | "/portal" => "",
        path => path.strip_suffix("/link").unwrap_or(path),
    };
    url.set_path(&format!("{base}/link"));
    url.set_fragment(None);
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hubs_address_leads_to_its_link() {
        for (typed, url) in [
            (" chess.example.org ", "wss://chess.example.org/link"),
            ("HTTPS://chess.example.org/portal/", "wss://chess.example.org/link"),
            ("wss://chess.example.org:80/club/link/", "wss://chess.example.org:80/club/link"),
            ("localhost:8580", "ws://localhost:8580/link"),
            ("http://[::1]:8580/ws", "ws://[::1]:8580/link"),
        ] {
            assert_eq!(link_url(typed, false).unwrap().as_str(), url);
        }
        for bad in ["", "ftp://chess.example.org", "wss://a b"] {
            assert!(link_url(bad, true).is_err(), "{bad}");
        }
    }

    #[test]
    fn plain_text_to_another_machine_needs_the_flag() {
        for url in ["ws://chess.example.org/link", "http://127.0.0.1.example.org"] {
            assert!(link_url(url, false).unwrap_err().to_string().contains("--allow-plaintext"));
            assert!(link_url(url, true).is_ok());
        }
    }
}
