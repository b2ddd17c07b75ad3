//! The native engines are the running program, started again with a hidden subcommand.

use std::{
    env,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::{self, ExitCode},
    time::{Duration, Instant},
};

pub(crate) const ENGINE_SUBCOMMAND: &str = "native-engine";
pub(crate) const MAIA_SUBCOMMAND: &str = "native-maia";
pub(crate) const SPIN_SUBCOMMAND: &str = "native-spin";

/// The CPU time that [`SPIN_SUBCOMMAND`] takes.
pub(crate) const SPIN_FOR: Duration = Duration::from_millis(50);

/// A program whose `main` begins with [`become_engine_if_asked`].
#[derive(Debug, Clone)]
pub struct NativeCommand(PathBuf);

impl NativeCommand {
    /// The running program.
    pub fn this_program() -> io::Result<Self> {
        env::current_exe().map(Self)
    }

    pub(crate) fn program(&self) -> &Path {
        &self.0
    }
}

/// Runs a native engine and exits, if a node started this process to be one. Call it first in
/// `main`, before any runtime starts.
pub fn become_engine_if_asked() {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let code = match &args[..] {
        [name] if name == ENGINE_SUBCOMMAND => outpost_engine::run_uci(),
        [name, weights] if name == MAIA_SUBCOMMAND => outpost_maia::run_uci(Path::new(weights)),
        [name] if name == SPIN_SUBCOMMAND => spin(),
        _ => return,
    };
    process::exit(i32::from(code != ExitCode::SUCCESS));
}

/// How long this takes shows how much of a core the process gets.
fn spin() -> ExitCode {
    // A longer gap between two readings of the clock was another program's turn.
    const LONGEST_STEP: Duration = Duration::from_micros(100);
    let (mut used, mut before) = (Duration::ZERO, Instant::now());
    while used < SPIN_FOR {
        let now = Instant::now();
        used += LONGEST_STEP.min(now - before);
        before = now;
    }
    ExitCode::SUCCESS
}
