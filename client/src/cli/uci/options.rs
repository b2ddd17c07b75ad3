//! The options that a GUI sees.

use std::{ops::RangeInclusive, time::Duration};

use anyhow::{Context, Result, bail};
use outpost_protocol::{client::Engine, link::POOL_MAX_MULTIPV};

use super::{write_info, write_line};
use crate::{
    Client,
    cli::{bridged, login, settings::Settings},
};

/// The entry of the `Engine` list that leaves the choice to the settings. No id looks like it.
const USUAL_ENGINE: &str = "(default)";

struct Spin {
    name: &'static str,
    default: u32,
    range: RangeInclusive<u32>,
}

const THREADS: Spin = Spin { name: "Threads", default: 1, range: 1..=64 };
const HASH: Spin = Spin { name: "Hash", default: 64, range: 1..=16_384 };
const MULTIPV: Spin = Spin { name: "MultiPV", default: 1, range: 1..=64 };
const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 100, range: 0..=10_000 };
const ELO: Spin = Spin { name: "UCI_Elo", default: 1500, range: 100..=4000 };

impl Spin {
    fn read(&self, value: &str) -> Result<u32> {
        let value = read_number(value).with_context(|| format!("{} needs a number", self.name))?;
        Ok(value.clamp((*self.range.start()).into(), (*self.range.end()).into()).try_into()?)
    }
}

/// Some GUIs write a fraction, which is dropped.
pub fn read_number(word: &str) -> Option<i64> {
    word.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as i64)
}

/// Answers `uci`, with what `hub` offers if it has answered.
pub fn introduce(hub: Option<(Client, Engine)>) {
    write_line(concat!("id name Outpost hub ", env!("CARGO_PKG_VERSION")));
    write_line("id author the Outpost developers");
    // GUIs store and send back a default, which would then outlive a change to the settings file.
    for name in ["Hub", "Token", "SyzygyPath"] {
        write_line(&format!("option name {name} type string default <empty>"));
    }
    let (engines, lines) = match &hub {
        Some((client, chosen)) => {
            let welcome = client.welcome();
            let offered = welcome.engines.iter().filter(|engine| engine.enabled);
            let list: String = offered.map(|engine| format!(" var {}", engine.id)).collect();
            let combo = format!("combo default {USUAL_ENGINE} var {USUAL_ENGINE}{list}");
            (combo, bridged::max_multipv(&welcome.limits, chosen))
        }
        None => ("string default <empty>".to_owned(), POOL_MAX_MULTIPV),
    };
    write_line(&format!("option name Engine type {engines}"));
    // A GUI may wait for every line that it asked for. Threads and hash keep their wide ranges,
    // because python-chess refuses to start with a setting beyond one.
    let multipv = Spin { range: 1..=lines.max(1), ..MULTIPV };
    for Spin { name, default, range } in [THREADS, HASH, multipv, OVERHEAD, ELO] {
        let (min, max) = range.into_inner();
        write_line(&format!("option name {name} type spin default {default} min {min} max {max}"));
    }
    for name in ["Ponder", "UCI_Chess960", "UCI_LimitStrength", "UCI_ShowWDL"] {
        write_line(&format!("option name {name} type check default false"));
    }
    write_line("uciok");
}

pub struct Options {
    pub settings: Settings,
    pub threads: u32,
    pub hash: u32,
    pub multipv: u32,
    pub overhead: Duration,
    pub chess960: bool,
    pub shows_wdl: bool,
    limit_strength: bool,
    elo: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            threads: THREADS.default,
            hash: HASH.default,
            multipv: MULTIPV.default,
            overhead: Duration::from_millis(OVERHEAD.default.into()),
            chess960: false,
            shows_wdl: false,
            limit_strength: false,
            elo: ELO.default,
        }
    }
}

impl Options {
    pub fn elo(&self) -> Option<u32> {
        self.limit_strength.then_some(self.elo)
    }

    /// Takes the words after `setoption`.
    pub fn set(&mut self, words: &str) -> Result<()> {
        let (_, words) = words.split_once("name").context("expected `setoption name`")?;
        let (name, value) = words.split_once(" value").unwrap_or((words, ""));
        let value = Some(value.trim()).filter(|value| *value != "<empty>").unwrap_or_default();
        let is_on = value.eq_ignore_ascii_case("true");
        match name.trim().to_ascii_lowercase().as_str() {
            "token" if !value.is_empty() => {
                let given = login::read_credential(&value.parse()?)?;
                self.settings.hub = given.hub.or(self.settings.hub.take());
                self.settings.token = given.token;
            }
            "engine" if value == USUAL_ENGINE => self.settings.engine = None,
            name @ ("hub" | "token" | "engine") => self.settings.set(name, value)?,
            "threads" => self.threads = THREADS.read(value)?,
            "hash" => self.hash = HASH.read(value)?,
            "multipv" => self.multipv = MULTIPV.read(value)?,
            "move overhead" => self.overhead = Duration::from_millis(OVERHEAD.read(value)?.into()),
            "uci_elo" => self.elo = ELO.read(value)?,
            "uci_chess960" => self.chess960 = is_on,
            "uci_limitstrength" => self.limit_strength = is_on,
            "uci_showwdl" => self.shows_wdl = is_on,
            "syzygypath" if !value.is_empty() => {
                write_info("SyzygyPath is not used: a node searches with its owner's tablebases");
            }
            "ponder" | "uci_analysemode" | "syzygypath" => {}
            _ => bail!("there is no option {}", name.trim()),
        }
        Ok(())
    }
}
