//! Downloads that are believed only when they are whole.

use std::{fs, io::Write, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::Client;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use url::Url;

const STALL_TIMEOUT: Duration = Duration::from_secs(30);

/// A file on a web server, and the most bytes that it may have.
#[derive(Debug)]
pub struct Download {
    url: Url,
    max_bytes: u64,
}

impl Download {
    pub fn new(folder: &Url, name: &str, max_bytes: u64) -> Result<Self> {
        let url = format!("{}/{name}", folder.as_str().trim_end_matches('/')).parse()?;
        Ok(Self { url, max_bytes })
    }

    pub async fn into_memory(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes, ProgressBar::hidden()).await?;
        Ok(bytes)
    }

    /// A file in `folder` that has the checksum `sha256`. It is deleted unless it is persisted.
    pub async fn into_file(self, folder: &Path, sha256: &str) -> Result<NamedTempFile> {
        let mut file = new_file_in(folder)?;
        let name = self.url.path().rsplit('/').next().unwrap_or_default().to_owned();
        let style = ProgressStyle::with_template("{msg} {bar:30} {bytes}/{total_bytes}")?;
        let bar = ProgressBar::new(0).with_style(style).with_message(name);
        let found = self.write_to(&mut file, bar).await?;
        ensure!(found.eq_ignore_ascii_case(sha256), "{} has the wrong checksum, {found}", self.url);
        file.as_file().sync_all()?;
        Ok(file)
    }

    /// Gives the SHA-256 of what it wrote.
    async fn write_to(&self, output: &mut impl Write, bar: ProgressBar) -> Result<String> {
        let Self { url, max_bytes } = self;
        outpost_connect::install_tls_provider();
        let client = Client::builder().connect_timeout(STALL_TIMEOUT).read_timeout(STALL_TIMEOUT);
        let client = if outpost_connect::is_loopback(url) { client.no_proxy() } else { client };
        let mut response = client.build()?.get(url.clone()).send().await?.error_for_status()?;
        bar.set_length(response.content_length().unwrap_or(0));
        let (mut hash, mut length) = (Sha256::new(), 0);
        let was_cut = || format!("the download of {url} was cut short");
        while let Some(chunk) = response.chunk().await.with_context(was_cut)? {
            length += chunk.len() as u64;
            ensure!(length <= *max_bytes, "{url} is too large: over {max_bytes} bytes");
            output.write_all(&chunk).with_context(|| format!("cannot save {url}"))?;
            hash.update(&chunk);
            bar.set_position(length);
        }
        bar.finish();
        Ok(format!("{:x}", hash.finalize()))
    }
}

/// A temporary file from which another in `folder` can be replaced in one step.
pub fn new_file_in(folder: &Path) -> Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.suffix(std::env::consts::EXE_SUFFIX);
    let file = fs::create_dir_all(folder).and_then(|()| builder.tempfile_in(folder));
    file.with_context(|| format!("cannot write to {}", folder.display()))
}

/// The SHA-256 of a file.
pub fn checksum(path: &Path) -> std::io::Result<String> {
    let mut hash = Sha256::new();
    std::io::copy(&mut fs::File::open(path)?, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}
