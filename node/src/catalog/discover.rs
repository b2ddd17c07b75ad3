//! Engines that need no set-up, and what is known of famous ones.

use std::{
    env,
    path::{self, PathBuf},
};

use crate::{
    StockfishVersion,
    engine::{EngineSpec, spec::known_id},
    os,
};

/// Where Debian and Homebrew put engines, which a service's `PATH` often lacks.
const USUAL_FOLDERS: [&str; 3] = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin"];

/// Rough ratings by the start of the engine's name. They only order the hub's list.
const RATINGS: [(&str, u32); 7] = [
    ("stockfish", 3500),
    ("lc0", 3400),
    ("fairy-stockfish", 3300),
    ("ethereal", 3250),
    ("outpost", 3000),
    ("toga", 2850),
    ("glaurung", 2800),
];

/// These differ from one run to the next on too few positions for a short trial to show it.
const SELDOM_DIFFER: [&str; 2] = ["Toga II", "Glaurung"];

pub fn stockfish() -> Option<EngineSpec> {
    Some(EngineSpec::new(known_id("stockfish"), find_program("stockfish")?))
}

/// A build that `fetch-stockfish` has downloaded.
pub fn fetched_stockfish((version, program): (StockfishVersion, PathBuf)) -> EngineSpec {
    let id = known_id(&format!("stockfish-{version}").replace('.', "-"));
    EngineSpec { build_of: Some(known_id("stockfish")), ..EngineSpec::new(id, program) }
}

pub fn find_program(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders.chain(USUAL_FOLDERS.map(PathBuf::from)).find_map(|folder| program_in(folder, name))
}

pub fn program_in(folder: PathBuf, name: &str) -> Option<PathBuf> {
    [name.to_owned(), format!("{name}{}", env::consts::EXE_SUFFIX)]
        .into_iter()
        .filter_map(|file| path::absolute(folder.join(file)).ok())
        .find(|file| os::is_executable(file))
}

pub fn rating(build: &str) -> Option<u32> {
    let build = build.to_lowercase();
    RATINGS.iter().find(|(name, _)| build.starts_with(name)).map(|&(_, rating)| rating)
}

pub fn is_known_not_to_repeat(build: &str) -> bool {
    SELDOM_DIFFER.iter().any(|name| build.starts_with(name))
}
