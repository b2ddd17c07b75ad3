//! The options, their ranges and how their values are read.

use std::fmt;

use crate::{platform, strength};

pub const DEFAULT_HASH_MEGABYTES: u64 = 16;
pub const DEFAULT_OVERHEAD_MILLISECONDS: u64 = 10;

/// An option with a value that is within its range.
#[derive(Debug, PartialEq, Eq)]
pub enum Setting {
    Hash(u64),
    ClearHash,
    Threads(u64),
    MultiPv(u64),
    /// Only tells the interface that it may send `go ponder`.
    Ponder,
    MoveOverhead(u64),
    Chess960(bool),
    ShowWdl(bool),
    LimitStrength(bool),
    Elo(u64),
    Seed(u64),
    UseNnue(bool),
    EvalFile(Option<String>),
    SyzygyPath(Option<String>),
    OwnBook(bool),
    BookFile(Option<String>),
}

enum Kind {
    Spin { default: u64, min: u64, max: u64, set: fn(u64) -> Setting },
    Check { default: bool, set: fn(bool) -> Setting },
    Path(fn(Option<String>) -> Setting),
    Button(fn() -> Setting),
}

pub struct UciOption(&'static str, Kind);

const fn spin(default: u64, min: u64, max: u64, set: fn(u64) -> Setting) -> Kind {
    Kind::Spin { default, min, max, set }
}

const fn check(default: bool, set: fn(bool) -> Setting) -> Kind {
    Kind::Check { default, set }
}

pub const OPTIONS: [UciOption; 16] = [
    UciOption("Hash", spin(DEFAULT_HASH_MEGABYTES, 1, 1 << 20, Setting::Hash)),
    UciOption("Clear Hash", Kind::Button(|| Setting::ClearHash)),
    UciOption("Threads", spin(1, 1, platform::MAX_THREADS, Setting::Threads)),
    UciOption("MultiPV", spin(1, 1, 256, Setting::MultiPv)),
    UciOption("Ponder", check(false, |_| Setting::Ponder)),
    UciOption("Move Overhead", spin(DEFAULT_OVERHEAD_MILLISECONDS, 0, 5000, Setting::MoveOverhead)),
    UciOption("UCI_Chess960", check(false, Setting::Chess960)),
    UciOption("UCI_ShowWDL", check(false, Setting::ShowWdl)),
    UciOption("UCI_LimitStrength", check(false, Setting::LimitStrength)),
    UciOption(
        "UCI_Elo",
        spin(strength::DEFAULT_ELO, strength::MIN_ELO, strength::MAX_ELO, Setting::Elo),
    ),
    UciOption("Seed", spin(0, 0, u64::MAX, Setting::Seed)),
    UciOption("UseNNUE", check(true, Setting::UseNnue)),
    UciOption("EvalFile", Kind::Path(Setting::EvalFile)),
    UciOption("SyzygyPath", Kind::Path(Setting::SyzygyPath)),
    UciOption("OwnBook", check(false, Setting::OwnBook)),
    UciOption("BookFile", Kind::Path(Setting::BookFile)),
];

impl Setting {
    /// Names and `true` or `false` may be in either case.
    pub fn parse(name: &str, value: &str) -> Result<Self, String> {
        let option = OPTIONS.iter().find(|option| option.0.eq_ignore_ascii_case(name));
        let UciOption(name, kind) = option.ok_or_else(|| format!("there is no option '{name}'"))?;
        match *kind {
            Kind::Spin { min, max, set, .. } => {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                number.map(set).ok_or_else(|| format!("{name} takes {min} to {max}, not '{value}'"))
            }
            Kind::Check { set, .. } => {
                let flag = value.to_ascii_lowercase().parse().map(set);
                flag.map_err(|_| format!("{name} takes true or false, not '{value}'"))
            }
            Kind::Path(set) => {
                let path = value.trim_matches('"');
                Ok(set((!matches!(path, "" | "<empty>")).then(|| path.into())))
            }
            Kind::Button(set) => Ok(set()),
        }
    }
}

impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "option name {} type ", self.0)?;
        match self.1 {
            Kind::Spin { default, min, max, .. } => {
                // Interfaces read the range as 32-bit numbers.
                write!(f, "spin default {default} min {min} max {}", max.min(i32::MAX as u64))
            }
            Kind::Check { default, .. } => write!(f, "check default {default}"),
            Kind::Path(_) => write!(f, "string default <empty>"),
            Kind::Button(_) => write!(f, "button"),
        }
    }
}
