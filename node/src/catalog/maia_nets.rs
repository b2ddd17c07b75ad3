//! The files of Maia's nine levels.

use std::path::Path;

use anyhow::{Context, Result};

use crate::{download::checksum, engine::spec::cannot_read};

pub const LEVELS: [u32; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];

pub fn file_name(level: u32) -> String {
    format!("maia-{level}.pb.gz")
}

/// The net alone decides the answers, so Lc0 and the native runner are twins on the same net.
pub(super) fn build_name(weights: &Path) -> Result<String> {
    Ok(format!("Maia net {:.12}", checksum(weights).with_context(|| cannot_read(weights))?))
}
