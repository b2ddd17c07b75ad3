//! The portal's settings.

use std::path::PathBuf;

use clap::Args;
use url::Url;

/// The portal's own settings.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Portal", about = None, long_about = None)]
pub struct PortalSettings {
    /// The Lichess account that becomes an administrator when it signs in
    #[arg(long, env = "HUB_ADMIN_LICHESS", value_name = "NAME")]
    pub hub_admin_lichess: Option<String>,

    /// Where to sign in with Lichess, or `off`
    #[arg(long, env = "LICHESS_URL", value_name = "URL", default_value = "https://lichess.org",
        value_parser = web_address_or_off)]
    pub lichess_url: OrOff<Url>,

    /// The folder of node programs that the hub hands to volunteers, and of Stockfish for browsers [default: its own]
    #[arg(long, env = "DOWNLOAD_DIR", value_name = "DIR")]
    pub download_dir: Option<PathBuf>,

    /// A release's folder on the web, to send them to in place of that
    #[arg(long, env = "DOWNLOAD_URL", value_name = "URL", value_parser = web_address)]
    pub download_url: Option<Url>,

    /// The node's container image, for the commands that the portal shows
    #[arg(long, env = "NODE_IMAGE", value_name = "IMAGE")]
    pub node_image: Option<String>,
}

/// The alias keeps clap from reading `Option` as a flag that may be left out.
type OrOff<T> = Option<T>;

fn web_address_or_off(text: &str) -> Result<OrOff<Url>, &'static str> {
    (!text.eq_ignore_ascii_case("off")).then(|| web_address(text)).transpose()
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = text.parse::<Url>().ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected an address that starts with http:// or https://")
}
