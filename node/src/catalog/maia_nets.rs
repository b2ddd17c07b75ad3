//! The files of Maia's nine levels.

use std::{fs::File, io, path::Path};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::engine::spec::cannot_read;

pub const LEVELS: [u32; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];

pub fn file_name(level: u32) -> String {
    format!("maia-{level}.pb.gz")
}

pub fn checksum(path: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}

/// The net alone decides the answers, so Lc0 and the native runner are twins on the same net.
pub(super) fn build_name(weights: &Path) -> Result<String> {
    Ok(format!("Maia net {:.12}", checksum(weights).with_context(|| cannot_read(weights))?))
}
