//! Which hub, token and engine to use: from flags, the environment and settings files.

use std::{
    env,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use outpost_formats::{
    settings::{read_line, write_value},
    text::read_text,
};
use outpost_protocol::{EngineId, Secret};

use crate::{Client, Error, HubAddress};

const MAX_FILE_BYTES: usize = 64 << 10;

/// One source of settings.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
pub struct Settings {
    /// The hub's address [default: the one saved by `login`, else http://127.0.0.1:8580]
    #[arg(long, global = true, env = "OUTPOST_HUB", value_name = "URL")]
    pub hub: Option<HubAddress>,
    /// A player token; without one you are a guest
    #[arg(long, global = true, env = "OUTPOST_TOKEN", hide_env_values = true)]
    pub token: Option<Secret>,
    /// An id from `outpost engines` [default: the first]
    #[arg(long, global = true, env = "OUTPOST_ENGINE", value_name = "ID")]
    pub engine: Option<EngineId>,
    /// Milliseconds between pings, for proxies that close quiet sockets [default: 15000]
    #[arg(long, global = true, env = "OUTPOST_HEARTBEAT_MS", value_name = "MS")]
    pub heartbeat_ms: Option<u64>,
}

/// The settings on a command line or in the environment.
#[derive(Debug, Clone, clap::Args)]
pub struct SettingsArgs {
    #[command(flatten)]
    pub given: Settings,
    /// The file that `login` writes [default: OUTPOST_CONFIG, else outpost/outpost.conf in your
    /// configuration folder]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl SettingsArgs {
    pub fn saved_path(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::config_dir()?.join("outpost").join("outpost.conf"));
        let moved =
            || env::var_os("OUTPOST_CONFIG").filter(|path| !path.is_empty()).map(Into::into);
        self.config
            .clone()
            .or_else(moved)
            .or_else(usual)
            .context("there is no home folder: set OUTPOST_CONFIG")
    }

    /// A file that the command line names must exist. The default one need not, before a login.
    pub fn saved(&self) -> Result<Settings> {
        if let Some(path) = &self.config {
            ensure!(path.exists(), "--config names {}, which does not exist", path.display());
        }
        self.saved_path().map_or_else(|_| Ok(Settings::default()), |path| Settings::read(&path))
    }

    pub fn resolve(&self) -> Result<Settings> {
        Ok(self.given.clone().over(self.saved()?).checked())
    }

    /// Also reads `NAME.conf` beside the program, so that each renamed copy has its own settings.
    pub fn resolve_beside_program(&self) -> Result<Settings> {
        let mut program = env::current_exe()?;
        if program.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe")) {
            program.set_extension("");
        }
        // Notepad adds `.txt` to a name, and Windows hides it.
        let paths = ["conf", "conf.txt"].map(|extension| program.with_added_extension(extension));
        let beside = paths.iter().find(|path| path.exists()).map(|path| Settings::read(path));
        let beside = beside.transpose()?.unwrap_or_default();
        Ok(self.given.clone().over(beside).over(self.saved()?).checked())
    }
}

impl Settings {
    /// Fills what is unset from `lower`. A token that was kept for one hub never goes to another.
    #[must_use]
    pub fn over(self, lower: Self) -> Self {
        let same_hub = self.hub.is_none() || lower.hub.is_none() || self.hub == lower.hub;
        Self {
            hub: self.hub.or(lower.hub),
            token: self.token.or(lower.token.filter(|_| same_hub)),
            engine: self.engine.or(lower.engine.filter(|_| same_hub)),
            heartbeat_ms: self.heartbeat_ms.or(lower.heartbeat_ms),
        }
    }

    fn checked(self) -> Self {
        if self.token.is_some() && !self.hub().is_private() {
            eprintln!("warning: the token goes to {} unencrypted", self.hub());
        }
        self
    }

    pub fn hub(&self) -> HubAddress {
        self.hub.clone().unwrap_or_default()
    }

    /// None for a guest.
    pub fn token(&self) -> Option<Secret> {
        self.token.clone().filter(|token| !token.expose().is_empty())
    }

    pub async fn connect(&self) -> Result<Client, Error> {
        Client::to(self.hub())
            .maybe_token(self.token())
            .maybe_heartbeat(self.heartbeat_ms.map(Duration::from_millis))
            .connect()
            .await
    }

    /// Reads a file of `name = value` lines. A missing file sets nothing.
    pub fn read(path: &Path) -> Result<Self> {
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            file => file.map_err(Into::into).and_then(Self::parse),
        }
        .with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(file: impl Read) -> Result<Self> {
        let mut settings = Self::default();
        for (number, line) in (1..).zip(read_text(file, MAX_FILE_BYTES)?.lines()) {
            settings.read_line(line).with_context(|| format!("line {number}"))?;
        }
        Ok(settings)
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let Some((name, value)) = read_line(line)? else { return Ok(()) };
        self.set(name.to_ascii_lowercase().trim_start_matches("outpost_"), &value)
    }

    /// Sets one setting by its name in a file; an empty value unsets it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let value = Some(value).filter(|value| !value.is_empty());
        match name {
            "hub" => self.hub = value.map(str::parse).transpose()?,
            "token" => self.token = value.map(Secret::new),
            "engine" => self.engine = value.map(str::parse).transpose()?,
            "heartbeat_ms" => self.heartbeat_ms = value.map(str::parse).transpose()?,
            _ => bail!("the settings are hub, token, engine and heartbeat_ms"),
        }
        Ok(())
    }

    /// The text that [`Self::read`] reads.
    pub fn to_file(&self) -> String {
        let values = [
            ("hub", self.hub.as_ref().map(HubAddress::to_string)),
            ("token", self.token.as_ref().map(|token| token.expose().to_owned())),
            ("engine", self.engine.as_ref().map(EngineId::to_string)),
            ("heartbeat_ms", self.heartbeat_ms.map(|ms| ms.to_string())),
        ];
        values
            .into_iter()
            .filter_map(|(name, value)| Some(format!("{name} = {}\n", write_value(&value?))))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Settings {
        Settings::parse(text.as_bytes()).unwrap()
    }

    #[test]
    fn a_file_may_be_written_like_the_environment() {
        let plain = parse("hub = https://a.example\ntoken = t\nheartbeat_ms = 5\n");
        let loose = "\u{feff}# mine\r\nOUTPOST_HUB=\"a.example/\"\r\n Token=t # secret\r\n\r\n\
                     engine=\r\nexport OUTPOST_HEARTBEAT_MS=5";
        assert_eq!(parse(loose), plain);
        assert_eq!(parse(&plain.to_file()), plain);
    }

    #[test]
    fn a_mistake_names_its_line_but_not_its_text() {
        let error = Settings::parse(&b"hub = a.example\ndc1_secret"[..]).unwrap_err();
        assert_eq!(format!("{error:#}"), "line 2: expected `name = value`");
    }

    #[test]
    fn a_saved_token_stays_with_its_hub() {
        let saved = parse("hub = a.example\ntoken = t");
        assert!(parse("").over(saved.clone()).token.is_some());
        assert!(parse("hub = wss://a.example/ws").over(saved.clone()).token.is_some());
        assert!(parse("hub = b.example").over(saved).token.is_none());
    }
}
