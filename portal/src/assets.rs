//! The files that pages refer to, embedded.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A file served under `/portal/assets/`.
#[derive(Debug)]
pub struct Asset {
    /// Its file name.
    pub name: &'static str,
    /// Its `Content-Type`.
    pub media_type: &'static str,
    /// Its content.
    pub text: &'static str,
}

macro_rules! asset {
    ($name:literal, $media_type:literal) => {
        Asset {
            name: $name,
            media_type: $media_type,
            text: include_str!(concat!("../assets/", $name)),
        }
    };
}

pub(crate) const STYLE: Asset = asset!("portal.css", "text/css; charset=utf-8");
pub(crate) const SCRIPT: Asset = asset!("portal.js", "text/javascript; charset=utf-8");
pub(crate) const ICON: Asset = asset!("icon.svg", "image/svg+xml");

/// The module with which other sites call the hub's HTTP API.
pub const API_MODULE: Asset = asset!("outpost.mjs", "text/javascript; charset=utf-8");

impl Asset {
    /// The file called `name`.
    pub fn named(name: &str) -> Option<Self> {
        [STYLE, SCRIPT, ICON].into_iter().find(|asset| asset.name == name)
    }

    /// An address that changes with the content, so that browsers can keep it for good.
    pub(crate) fn address(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.text.hash(&mut hasher);
        format!("/portal/assets/{}?v={:x}", self.name, hasher.finish())
    }
}
