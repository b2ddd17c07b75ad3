//! The archives in which Stockfish is released.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Result, bail};
use flate2::read::GzDecoder;
use tempfile::TempPath;

use crate::{download::new_file_in, os};

/// The name of this platform's program, and of its archive.
fn stem() -> String {
    match (OS, ARCH) {
        ("macos", _) => "stockfish-macos-universal".to_owned(),
        (_, "aarch64") => format!("stockfish-{OS}-arm64-universal"),
        _ => format!("stockfish-{OS}-{}-universal", ARCH.replace('_', "-")),
    }
}

pub fn file_name() -> String {
    stem() + if cfg!(windows) { ".zip" } else { ".tar.gz" }
}

/// Takes only the program out, into a temporary file in `folder`.
pub fn unpack(archive: &Path, folder: &Path) -> Result<TempPath> {
    let (file, wanted) = (File::open(archive)?, format!("stockfish/{}{EXE_SUFFIX}", stem()));
    if cfg!(windows) {
        return save(zip::ZipArchive::new(file)?.by_name(&wanted)?, folder);
    }
    for entry in tar::Archive::new(GzDecoder::new(file)).entries()? {
        let entry = entry?;
        if entry.path()?.ends_with(&wanted) {
            return save(entry, folder);
        }
    }
    bail!("it holds no {wanted}")
}

fn save(mut program: impl Read, folder: &Path) -> Result<TempPath> {
    let mut file = new_file_in(folder)?;
    io::copy(&mut program, &mut file)?;
    file.as_file().sync_all()?;
    os::set_mode(file.path(), 0o755)?;
    Ok(file.into_temp_path())
}
