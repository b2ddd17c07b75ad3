//! Runs other people's programs to their end.

use std::{path::Path, process::Command};

/// Runs a command that must succeed, and gives all that it printed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {printed}");
    printed
}

/// What a UCI engine calls itself.
pub fn build_name(engine: &Path) -> String {
    let greeting = succeed(Command::new(engine).arg("uci"));
    greeting.lines().find_map(|line| line.strip_prefix("id name ")).unwrap().to_owned()
}
