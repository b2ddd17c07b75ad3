//! Reads a small text file as editors and shells save it.

use std::{fs::File, path::Path};

use anyhow::{Context, Result};
use outpost_formats::text::read_text;

const MAX_BYTES: usize = 1 << 20;

pub fn read(path: &Path) -> Result<String> {
    let text = File::open(path).and_then(|file| read_text(file, MAX_BYTES));
    text.with_context(|| format!("cannot read {}", path.display()))
}
