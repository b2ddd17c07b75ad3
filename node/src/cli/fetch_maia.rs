//! `outpost-node fetch-maia`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use url::Url;

use super::Cli;
use crate::{
    catalog::maia_nets::{LEVELS, file_name},
    download::{Download, checksum},
    os,
};

/// SHA-256 of each of [`LEVELS`].
const CHECKSUMS: [&str; 9] = [
    "e1cf1cd0c96b8a4fa6a275f4b9fd54ed1ffebf9fe44641b9fceded310e9619c4",
    "ead4ba953f233ae732999ebc1e2b675378148527ebcfad2f0acbc5e4c224d98e",
    "36195f87bf4761834baa0bf87472b18509a7261a9d7d6f1a8443261369a733f2",
    "d5353ea6766356dad2d28920c6692f37a5f30963767f1a3105d33b4d0af011e8",
    "35ab6f20421d59e1df3b17c5a5016947af4c6761368ef84044a9a9c7619a9a00",
    "d2c9e5948581acf4b9fc0b1e720c5dc0fe64ce80cfc4a239d3f8a42e1176c876",
    "d277eacd792d340a30abb464dc65127254e65cac57abca17facc469889b96478",
    "0031ad7c4256b1fd09fbebd28418d644d68b26cd2a45df4967ccf5c7ec9c4965",
    "e2f565f42d7cd9f122557e6dc4eb84e5bbaedceda1d404dc485d3611c7c97a12",
];

/// A net is about 1.3 MB.
const MAX_NET_BYTES: u64 = 8 << 20;

#[derive(Debug, Args)]
pub struct MaiaSource {
    /// The folder to download from
    #[arg(
        long,
        env = "MAIA_URL",
        value_name = "URL",
        default_value = "https://raw.githubusercontent.com/CSSLab/maia-chess/master/maia_weights"
    )]
    maia_url: Url,
}

pub async fn run(cli: &Cli, source: &MaiaSource) -> Result<()> {
    let folder = cli.settings.maia_folder().context("there is no data folder: set MAIA_DIR")?;

    let (mut present, mut fetched, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    for (level, expected) in LEVELS.into_iter().zip(CHECKSUMS) {
        let name = file_name(level);
        if checksum(&folder.join(&name)).is_ok_and(|found| found == expected) {
            present.push(name);
            continue;
        }
        match fetch(&source.maia_url, expected, &folder, &name).await {
            Ok(()) => fetched.push(name),
            Err(error) => {
                eprintln!("{name}: {error:#}");
                failed.push(name);
            }
        }
    }
    let folder = folder.display().to_string();
    if cli.json {
        let result = serde_json::json!({
            "folder": folder, "fetched": fetched, "present": present, "failed": failed,
        });
        println!("{result}");
    } else {
        println!("{folder}: {} fetched, {} already there", fetched.len(), present.len());
    }
    ensure!(failed.is_empty(), "{} of the nets are missing: run this again to retry", failed.len());
    Ok(())
}

/// The file appears only once it is whole and its checksum matches.
async fn fetch(source: &Url, expected: &str, folder: &Path, name: &str) -> Result<()> {
    let net = Download::new(source, name, MAX_NET_BYTES)?.into_file(folder, expected).await?;
    os::set_mode(net.path(), 0o644)?;
    Ok(net.persist(folder.join(name)).map(drop)?)
}
