//! Finds our programs.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

const PACKAGES: [&str; 5] =
    ["outpost-hub", "outpost-node", "outpost-client", "outpost-engine", "outpost-e2e"];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file of the repository.
pub fn shipped(path: &str) -> PathBuf {
    repository().join(path)
}

/// Where our programs are: in `OUTPOST_PROGRAMS`, or else built now in this binary's profile.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(folder) = env::var_os("OUTPOST_PROGRAMS") {
        return folder.into();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository()).args(["build", "--quiet", "--bins"]);
    cargo.args(PACKAGES.map(|package| format!("--package={package}")));
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    // What Cargo tells a test would make build scripts that watch it run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    assert!(cargo.status().unwrap().success(), "the programs do not build");
    env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
});

/// One of our programs, such as `outpost-hub` or `stand-in`.
pub fn program(name: &str) -> PathBuf {
    FOLDER.join(name).with_extension(env::consts::EXE_EXTENSION)
}
