//! The files of the chess app, as `build.rs` bundled them.

/// A file, as it is and in two compressions.
#[derive(Debug)]
pub struct BundledFile {
    /// Its name.
    pub name: &'static str,
    /// Its `Content-Type`.
    pub media_type: &'static str,
    /// Its content.
    pub plain: &'static [u8],
    /// Its content in Brotli.
    pub brotli: &'static [u8],
    /// Its content in gzip.
    pub gzip: &'static [u8],
}

/// The app's page and what that loads.
#[derive(Debug)]
pub struct BoardBundle {
    /// Changes with any file. The page looks for the others under `/board/VERSION/`.
    pub version: &'static str,
    /// The page.
    pub page: BundledFile,
    /// The read-only board that other sites may frame.
    pub embed_page: BundledFile,
    /// The others.
    pub files: &'static [BundledFile],
}

#[cfg(has_board)]
macro_rules! bundled {
    ($name:literal, $media_type:literal) => {
        BundledFile {
            name: $name,
            media_type: $media_type,
            plain: include_bytes!(concat!(env!("OUT_DIR"), "/board/", $name)),
            brotli: include_bytes!(concat!(env!("OUT_DIR"), "/board/", $name, ".br")),
            gzip: include_bytes!(concat!(env!("OUT_DIR"), "/board/", $name, ".gz")),
        }
    };
}

/// The app; none in a build without npm.
#[cfg(has_board)]
pub static BOARD: Option<BoardBundle> = Some(BoardBundle {
    version: include_str!(concat!(env!("OUT_DIR"), "/board/version")),
    page: bundled!("index.html", "text/html; charset=utf-8"),
    embed_page: bundled!("embed.html", "text/html; charset=utf-8"),
    files: &[
        bundled!("embed.js", "text/javascript; charset=utf-8"),
        bundled!("app.js", "text/javascript; charset=utf-8"),
        bundled!("offline.js", "text/javascript; charset=utf-8"),
        bundled!("unusual.js", "text/javascript; charset=utf-8"),
        bundled!("app.css", "text/css; charset=utf-8"),
        bundled!("app.webmanifest", "application/manifest+json"),
        bundled!("icon.svg", "image/svg+xml"),
        bundled!("icon.png", "image/png"),
        bundled!("stockfish.js", "text/javascript; charset=utf-8"),
        bundled!("stockfish.wasm", "application/wasm"),
    ],
});

/// The app; none in a build without npm.
#[cfg(not(has_board))]
pub static BOARD: Option<BoardBundle> = None;

/// The page that stands in for the app in a build without npm.
pub const MISSING: &str = include_str!("../board/public/missing.html");
