//! Finds our programs, outside programs and public test data.

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

const PACKAGES: [&str; 5] =
    ["outpost-hub", "outpost-node", "outpost-client", "outpost-engine", "outpost-e2e"];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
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

/// Says that this test does not run, and why.
pub fn skip(reason: &str) {
    // Written past the test harness, which would swallow `eprintln!`.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("skipped {test}: {reason}\n").as_bytes()).unwrap();
}

/// An outside program. Without it a test is skipped, or fails if `OUTPOST_REQUIRE_TOOLS` is set.
pub fn tool(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    // Debian keeps these out of the path.
    let postgres = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
    let mut folders = env::split_paths(&path)
        .chain(["/usr/games", "/usr/sbin"].map(PathBuf::from))
        .chain(postgres.map(|version| version.path().join("bin")));
    let found = folders.find_map(|folder| Some(folder.join(name)).filter(|file| file.is_file()));
    if found.is_none() {
        assert!(env::var_os("OUTPOST_REQUIRE_TOOLS").is_none(), "{name} is not installed");
        skip(&format!("{name} is not installed"));
    }
    found
}

/// A file or folder of the public test data. Without it a test is skipped.
pub fn shared_data(path: &str) -> Option<PathBuf> {
    let found = repository().join("../shared/data").join(path).canonicalize().ok();
    if found.is_none() {
        skip(&format!("../shared/data/{path} is absent"));
    }
    found
}
