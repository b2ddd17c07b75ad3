//! The ways in which the stand-in fails or cheats.

use std::{path::PathBuf, str::FromStr};

use crate::number_after;

/// A lazy engine searches this much less deep than it claims.
const SKIPPED_DEPTH: i64 = 4;

#[derive(Debug, Clone)]
pub enum InjectedFault {
    /// Stops early, and labels its last iteration with the full depth.
    Lazy,
    /// Adds to every score.
    Shift(i64),
    /// Tells the truth about the best line only.
    SecondLine,
    /// Exits on `go` if the position contains this text.
    CrashOn(String),
    /// Answers `go` with these lines, which may be none, and nothing else.
    Say(Vec<String>),
}

impl FromStr for InjectedFault {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("lazy", _) => Self::Lazy,
            ("shift", cp) => Self::Shift(cp.parse().map_err(|_| "shift needs centipawns")?),
            ("second-line", _) => Self::SecondLine,
            ("crash" | "crash-on", text) => Self::CrashOn(text.to_owned()),
            ("silent", _) => Self::Say(Vec::new()),
            ("say", lines) => Self::Say(lines.split(';').map(str::to_owned).collect()),
            _ => return Err(format!("there is no fault `{text}`")),
        })
    }
}

/// Sits between the node and the engine.
#[derive(Debug)]
pub struct Tamperer {
    fault: Option<InjectedFault>,
    when: Option<PathBuf>,
    /// The fault of the current search; it never changes midway.
    active: Option<InjectedFault>,
    position: String,
    claimed_depth: i64,
}

impl Tamperer {
    pub fn new(fault: Option<InjectedFault>, when: Option<PathBuf>) -> Self {
        Self { fault, when, active: None, position: String::new(), claimed_depth: 0 }
    }

    /// What the engine is told for `command`.
    pub fn input(&mut self, command: &str) -> String {
        if command.starts_with("position") {
            command.clone_into(&mut self.position);
        }
        if !command.starts_with("go") {
            return command.to_owned();
        }
        self.active =
            self.fault.clone().filter(|_| self.when.as_ref().is_none_or(|file| file.exists()));
        match &self.active {
            Some(InjectedFault::CrashOn(text)) if self.position.contains(text) => {
                std::process::exit(3)
            }
            // Asked of the engine so that the lines come after all that it still has to say.
            Some(InjectedFault::Say(_)) => "uci".to_owned(),
            Some(InjectedFault::Lazy) => {
                self.claimed_depth = number_after(command, "depth").unwrap_or(0);
                adjust(command, "depth", |depth| (depth - SKIPPED_DEPTH).max(1))
            }
            _ => command.to_owned(),
        }
    }

    /// What the node is told for the engine's `line`.
    pub fn output(&self, line: &str) -> String {
        match self.active {
            Some(InjectedFault::Say(ref lines)) if line == "uciok" => lines.join("\n"),
            Some(InjectedFault::Say(_))
                if line.starts_with("id ") || line.starts_with("option ") =>
            {
                String::new()
            }
            Some(InjectedFault::Lazy) => {
                let last = self.claimed_depth - SKIPPED_DEPTH;
                adjust(
                    line,
                    "depth",
                    |depth| if depth == last { self.claimed_depth } else { depth },
                )
            }
            Some(InjectedFault::Shift(cp)) => adjust(line, "cp", |score| score + cp),
            Some(InjectedFault::SecondLine) if number_after(line, "multipv") == Some(2) => {
                adjust(line, "cp", |score| score - 15)
            }
            _ => line.to_owned(),
        }
    }
}

fn adjust(line: &str, name: &str, change: impl Fn(i64) -> i64) -> String {
    match number_after(line, name) {
        Some(old) => {
            line.replacen(&format!(" {name} {old}"), &format!(" {name} {}", change(old)), 1)
        }
        None => line.to_owned(),
    }
}
