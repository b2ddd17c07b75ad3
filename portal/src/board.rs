//! The files of the chess app, as the build script bundled them.

/// A file, as it is and in two compressions.
#[derive(Debug)]
pub struct BundledFile {
    /// Its name.
    pub name: &'static str,
    /// Its content.
    pub plain: &'static [u8],
    /// Its content in Brotli.
    pub brotli: &'static [u8],
    /// Its content in gzip.
    pub gzip: &'static [u8],
}

impl BundledFile {
    /// Its `Content-Type`.
    pub fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("webmanifest") => "application/manifest+json",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            Some("wasm") => "application/wasm",
            _ => "text/plain; charset=utf-8",
        }
    }
}

/// The app's pages and what they load.
#[derive(Debug)]
pub struct BoardBundle {
    /// Changes with any file. The pages look for the others under `/board/VERSION/`.
    pub version: &'static str,
    files: &'static [BundledFile],
}

/// The file called `name`, if this build has it.
pub fn file(name: &str) -> Option<&'static BundledFile> {
    BOARD.as_ref()?.files.iter().find(|file| file.name == name)
}

/// Where the file called `name` is served, if this build has it.
pub fn address(name: &str) -> Option<String> {
    Some(format!("/board/{}/{}", BOARD.as_ref()?.version, file(name)?.name))
}

#[cfg(has_board)]
macro_rules! bundled {
    ($name:literal) => {
        BundledFile {
            name: $name,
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
    files: include!(concat!(env!("OUT_DIR"), "/files.rs")),
});

/// The app; none in a build without npm.
#[cfg(not(has_board))]
pub static BOARD: Option<BoardBundle> = None;

/// The page that stands in for the app in a build without npm.
pub const MISSING: &str = include_str!("../board/public/missing.html");
