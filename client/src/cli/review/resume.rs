//! The finished games of an unfinished run, so that running it again repeats no work.
//!
//! It is only a help: a folder that cannot be read or written is passed over, and the hub's
//! cache still answers the positions that it has.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use outpost_protocol::{client::Engine, review::Review};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::source::GameSource;
use crate::{HubAddress, ReviewQuery};

const PREFIX: &str = "review-";
/// A run that is left for this long will not be resumed.
const MAX_AGE: Duration = Duration::from_secs(30 * 86_400);

/// A folder with one file a game.
pub struct ResumeFolder(Option<PathBuf>);

impl ResumeFolder {
    pub fn open(
        root: Option<PathBuf>,
        hub: &HubAddress,
        engine: &Engine,
        sources: &[GameSource],
    ) -> Self {
        let root = root.or_else(|| Some(dirs::cache_dir()?.join("outpost")));
        let names: Vec<&str> = sources.iter().map(|source| &*source.name).collect();
        let run = digest(&json!([hub.to_string(), engine.id, engine.name, names]));
        let folder =
            root.inspect(|root| sweep(root)).map(|root| root.join(format!("{PREFIX}{run}")));
        Self(folder.filter(|folder| fs::create_dir_all(folder).is_ok()))
    }

    /// Named by the start position and every move: games that only begin alike are not confused.
    fn path(&self, query: &ReviewQuery) -> Option<PathBuf> {
        let ReviewQuery { game, depth, nodes, movetime, clocks, .. } = query;
        Some(self.0.as_ref()?.join(digest(&json!([game, depth, nodes, movetime, clocks]))))
    }

    pub fn recall(&self, query: &ReviewQuery) -> Option<Review> {
        serde_json::from_slice(&fs::read(self.path(query)?).ok()?).ok()
    }

    pub fn keep(&self, query: &ReviewQuery, review: &Review) {
        if let (Some(path), Ok(bytes)) = (self.path(query), serde_json::to_vec(review)) {
            let _ = fs::write(path, bytes);
        }
    }

    pub fn forget(&self, query: &ReviewQuery) {
        self.path(query).map(fs::remove_file);
    }

    pub fn discard(self) {
        self.0.map(fs::remove_dir_all);
    }
}

fn digest(value: &Value) -> String {
    format!("{:.32x}", Sha256::digest(value.to_string()))
}

fn sweep(root: &Path) {
    let is_ours = |name: &str| {
        let run = name.strip_prefix(PREFIX);
        run.is_some_and(|run| run.len() == 32 && run.bytes().all(|b| b.is_ascii_hexdigit()))
    };
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|m| m.modified()).ok().and_then(|t| t.elapsed().ok());
        if entry.file_name().to_str().is_some_and(is_ours) && age > Some(MAX_AGE) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
