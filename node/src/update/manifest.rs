//! What the holder of the release key says about the latest release.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use minisign_verify::{PublicKey, Signature};
use serde::Deserialize;

const OURS: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Deserialize)]
pub struct Manifest {
    pub version: String,
    /// Rises with each manifest, so that an earlier one cannot be served again.
    pub sequence: u64,
    /// A server that withholds later releases is noticed by then.
    expires: String,
    /// By the name of each file.
    pub sha256: BTreeMap<String, String>,
}

impl Manifest {
    /// Nothing of `text` is read before its signature has been checked.
    pub fn verify(text: &[u8], signature: &[u8], key: &PublicKey) -> Result<Self> {
        let signature = Signature::decode(&String::from_utf8_lossy(signature));
        let allow_legacy = false;
        let verified = signature.and_then(|signature| key.verify(text, &signature, allow_legacy));
        verified.context("the manifest has a bad signature: UPDATE_KEY did not sign it")?;
        serde_json::from_slice(text).context("the manifest cannot be read")
    }

    pub fn check_is_current(&self, now: Timestamp, last_sequence: u64) -> Result<()> {
        let Self { version, sequence, expires, .. } = self;
        let end: Timestamp = expires.parse().context("the manifest's expiry cannot be read")?;
        ensure!(
            now < end,
            "the manifest expired at {end}: ask the hub's administrator for the latest"
        );
        ensure!(
            *sequence >= last_sequence,
            "the manifest is old: it is number {sequence}, and this node has seen {last_sequence}"
        );
        ensure!(
            numbers(version) >= numbers(OURS),
            "the manifest is old: it is of release {version}, and this node is {OURS}"
        );
        Ok(())
    }
}

fn numbers(version: &str) -> Vec<u64> {
    version.split(['.', '-']).map_while(|number| number.parse().ok()).collect()
}
