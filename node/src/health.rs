//! A node listens on no port, so a supervisor learns of its health from a file's date.

use std::{fs, path::PathBuf, time::Duration};

use tokio::time::Instant;
use tracing::warn;

const TOUCH_INTERVAL: Duration = Duration::from_secs(10);

/// Exists, and is fresh, while the link is up.
#[derive(Debug)]
pub struct HealthFile {
    path: Option<PathBuf>,
    touched: Option<Instant>,
}

impl HealthFile {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, touched: None }
    }

    pub fn begin(&mut self) {
        let Some(path) = &self.path else { return };
        match fs::write(path, "linked\n") {
            Ok(()) => self.touched = Some(Instant::now()),
            Err(error) => {
                warn!("cannot write {}: {error}", path.display());
                self.touched = None;
            }
        }
    }

    pub fn tick(&mut self) {
        if self.touched.is_some_and(|at| at.elapsed() >= TOUCH_INTERVAL) {
            self.begin();
        }
    }

    pub fn end(&mut self) {
        if let (Some(_), Some(path)) = (self.touched.take(), &self.path) {
            let _ = fs::remove_file(path);
        }
    }
}
