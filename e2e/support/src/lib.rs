//! Finds public test data and outside programs, and records each test that is skipped for want of
//! them. `docs/contributing.md` lists the environment variables.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    thread,
};

/// Records that this test does not run, and why. `scripts/test` counts the records.
pub fn skip(reason: &str) {
    let test = thread::current().name().unwrap_or("a test").to_owned();
    // Written past the test harness, which would swallow `eprintln!`.
    let notice = format!("skipped {test}: {reason}\n");
    io::stderr().write_all(notice.as_bytes()).expect("standard error is closed");
    if let Some(log) = env::var_os("OUTPOST_SKIP_LOG") {
        // One write for each record, so that those of parallel tests stay whole.
        let record = format!("{reason}\t{test}\n");
        let file = fs::File::options().create(true).append(true).open(log);
        file.and_then(|mut file| file.write_all(record.as_bytes()))
            .expect("OUTPOST_SKIP_LOG cannot be written");
    }
}

/// A file or folder of the public test data. The test is skipped if there is no test data at all,
/// and fails if only this part is missing.
pub fn data(name: &str) -> Option<PathBuf> {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let found = find_in(&env::var_os("OUTPOST_TEST_DATA").map_or_else(default, Into::into), name);
    if found.is_none() {
        skip("the test-data folder is absent");
    }
    found
}

/// The text of a file that [`data`] finds.
pub fn data_text(name: &str) -> Option<String> {
    let text = fs::read_to_string(data(name)?);
    Some(text.unwrap_or_else(|error| panic!("{name} cannot be read: {error}")))
}

fn find_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = folder.canonicalize().ok()?.join(name);
    assert!(path.exists(), "the test data lacks {}", path.display());
    Some(path)
}

/// An outside program. Without it the test is skipped, or fails if `OUTPOST_REQUIRE_TOOLS` is set.
pub fn tool(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    // Debian keeps these out of the path.
    let postgres = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
    env::split_paths(&path)
        .chain(["/usr/games", "/usr/sbin"].map(PathBuf::from))
        .chain(postgres.map(|version| version.path().join("bin")))
        .map(|folder| folder.join(name))
        .find(|file| file.is_file())
        .or_else(|| missing_tool(name))
}

/// A Python that has python-chess. Its absence counts as that of a [`tool`].
pub fn python_chess() -> Option<PathBuf> {
    let python = PathBuf::from(env::var_os("OUTPOST_PYTHON").unwrap_or("python3".into()));
    let import = Command::new(&python).args(["-c", "import chess"]).output();
    if import.is_ok_and(|output| output.status.success()) {
        Some(python)
    } else {
        missing_tool("python-chess")
    }
}

fn missing_tool(name: &str) -> Option<PathBuf> {
    assert!(env::var_os("OUTPOST_REQUIRE_TOOLS").is_none(), "{name} is not installed");
    skip(&format!("{name} is not installed"));
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder() -> &'static Path {
        Path::new(env!("CARGO_MANIFEST_DIR"))
    }

    #[test]
    fn data_is_found_only_where_its_folder_is() {
        assert!(find_in(folder(), "Cargo.toml").is_some_and(|path| path.is_file()));
        assert_eq!(find_in(&folder().join("absent"), "Cargo.toml"), None);
    }

    #[test]
    #[should_panic = "the test data lacks"]
    fn a_file_missing_from_the_folder_fails_the_test() {
        find_in(folder(), "absent.epd");
    }
}
