//! The node programs that a hub hands to volunteers, and the full Stockfish for browsers.

use std::{
    collections::HashMap,
    env::{self, consts::EXE_SUFFIX},
    io,
    path::PathBuf,
    time::SystemTime,
};

use tokio::sync::Mutex;

use crate::config::Settings;

/// What a release calls the node on each platform.
const PROGRAMS: [&str; 5] = [
    "outpost-node-x86_64-linux",
    "outpost-node-aarch64-linux",
    "outpost-node-aarch64-macos",
    "outpost-node-x86_64-macos",
    "outpost-node-x86_64-windows.exe",
];

/// What `outpost-node update` reads.
const MANIFEST: [&str; 2] = ["manifest.json", "manifest.json.minisig"];

/// Stockfish 19 as WebAssembly, by the names of its npm package.
const BROWSER_STOCKFISH: [(&str, &str); 2] = [
    ("stockfish-19-single.js", "text/javascript"),
    ("stockfish-19-single.wasm", "application/wasm"),
];

/// `DOWNLOAD_DIR`. It is looked at anew each time, so that a release needs no restart.
#[derive(Debug)]
pub struct DownloadFolder {
    pub path: PathBuf,
    checksums: Mutex<HashMap<PathBuf, (FileVersion, String)>>,
}

/// A file's size and date.
type FileVersion = (u64, SystemTime);

impl DownloadFolder {
    pub fn new(settings: &Settings) -> io::Result<Self> {
        let path = match &settings.portal.download_dir {
            Some(folder) => folder.clone(),
            None => env::current_exe()?.with_file_name(""),
        };
        Ok(Self { path, checksums: Mutex::default() })
    }

    /// Whether `name` is of a file that a node may ask for. No other is ever served.
    pub fn is_released(name: &str) -> bool {
        PROGRAMS.contains(&name) || MANIFEST.contains(&name)
    }

    /// A plain `outpost-node`, as Cargo builds it, counts as the one for the hub's own platform.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let plain =
            (name == outpost_node::released_name()).then(|| format!("outpost-node{EXE_SUFFIX}"));
        let names = Self::is_released(name).then(|| name.to_owned()).into_iter().chain(plain);
        names.map(|name| self.path.join(name)).find(|file| file.is_file())
    }

    /// One of the browser's Stockfish files with its media type, if both are there.
    pub fn browser_stockfish(&self, name: &str) -> Option<(PathBuf, &'static str)> {
        let is_whole = BROWSER_STOCKFISH.iter().all(|(name, _)| self.path.join(name).is_file());
        let (name, media_type) =
            BROWSER_STOCKFISH.iter().find(|(it, _)| is_whole && *it == name)?;
        Some((self.path.join(name), media_type))
    }

    /// The programs that are there, and those that are not.
    pub fn present_and_missing(&self) -> (Vec<&'static str>, Vec<&'static str>) {
        PROGRAMS.into_iter().partition(|name| self.file(name).is_some())
    }

    /// The programs' checksums, as `sha256sum` prints them.
    pub async fn checksums(&self) -> io::Result<String> {
        let (mut known, mut text) = (self.checksums.lock().await, String::new());
        for (name, file) in PROGRAMS.iter().filter_map(|name| Some((name, self.file(name)?))) {
            let metadata = tokio::fs::metadata(&file).await?;
            let version = (metadata.len(), metadata.modified()?);
            if known.get(&file).is_none_or(|(hashed, _)| *hashed != version) {
                let path = file.clone();
                let checksum = tokio::task::spawn_blocking(move || outpost_node::checksum(&path));
                known.insert(file.clone(), (version, checksum.await??));
            }
            text += &format!("{}  {name}\n", known[&file].1);
        }
        Ok(text)
    }

    /// What an administrator must do so that volunteers on every platform can paste one line.
    pub fn advice(&self) -> Option<String> {
        let (_, missing) = self.present_and_missing();
        (!missing.is_empty()).then(|| {
            format!(
                "The hub cannot hand out {}. Put a release's files in {} (DOWNLOAD_DIR), or set \
                 DOWNLOAD_URL.",
                missing.join(", "),
                self.path.display()
            )
        })
    }
}
