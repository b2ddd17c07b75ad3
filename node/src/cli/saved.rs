//! The file of saved settings: `NAME=value` lines, as systemd and Docker read them too.

use std::{
    env, fs,
    io::Write,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, Command};
use outpost_formats::settings::{read_line, write_value};

use crate::text_file;

#[derive(Debug)]
pub struct SavedSettings {
    /// None only where the user has no home folder.
    pub path: Option<PathBuf>,
    lines: Vec<String>,
}

impl SavedSettings {
    /// A file that was named must exist, unless it `may_be_new`.
    pub fn load(named: Option<PathBuf>, may_be_new: bool) -> Result<Self> {
        let must_exist = named.is_some() && !may_be_new;
        let usual = || Some(dirs::config_dir()?.join("outpost").join("node.env"));
        let path = named.or_else(usual).map(path::absolute).transpose()?;
        let text = match &path {
            Some(path) if must_exist || path.exists() => text_file::read(path)?,
            _ => String::new(),
        };
        Ok(Self { path, lines: text.lines().map(str::to_owned).collect() })
    }

    pub fn existing_file(&self) -> Result<&PathBuf> {
        let file = self.path.as_ref().filter(|path| path.is_file());
        file.context("there are no saved settings: run `outpost-node configure` first")
    }

    pub fn get(&self, name: &str) -> Option<String> {
        let value = self.lines.iter().rev().find_map(|line| value_of(name, line));
        value.filter(|value| !value.is_empty())
    }

    /// Changes one line and keeps the rest, comments included.
    pub fn set(&mut self, name: &str, value: &str) {
        let line = format!("{name}={}", write_value(value));
        match self.lines.iter().rposition(|line| value_of(name, line).is_some()) {
            Some(at) => self.lines[at] = line,
            None => self.lines.push(line),
        }
    }

    /// Replaces the file in one step with one that only its owner can read.
    pub fn save(&self) -> Result<&PathBuf> {
        let path = self.path.as_ref().context("there is no config folder: pass --config FILE")?;
        let write = || -> Result<()> {
            let folder = path.parent().context("this is not a file")?;
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", self.lines.join("\n"))?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Makes each saved value the default of its setting, so that flags and variables win.
    pub fn as_defaults_of(&self, command: Command) -> Result<Command> {
        for (number, line) in (1..).zip(&self.lines) {
            let file = self.path.clone().unwrap_or_default();
            check(line, &command).with_context(|| format!("{}, line {number}", file.display()))?;
        }
        let token_file_is_given = env::var_os("NODE_TOKEN_FILE").is_some_and(|v| !v.is_empty())
            || env::args_os().any(|arg| arg.to_string_lossy().starts_with("--node-token-file"));
        Ok(command.mut_args(|arg| match variable_of(&arg).as_str() {
            "NODE_TOKEN" if token_file_is_given => arg,
            name => match self.get(name) {
                Some(value) => arg.default_value(value).hide_default_value(true),
                None => arg,
            },
        }))
    }
}

/// Each setting's variable is its flag in capitals.
fn variable_of(arg: &Arg) -> String {
    arg.get_id().as_str().to_uppercase()
}

fn value_of(name: &str, line: &str) -> Option<String> {
    read_line(line).ok()?.filter(|(key, _)| key == name).map(|(_, value)| value)
}

fn check(line: &str, command: &Command) -> Result<()> {
    let Some((name, value)) = read_line(line).ok().context("expected NAME=value")? else {
        return Ok(());
    };
    let is_setting = |arg: &&Arg| arg.get_action().takes_values() && variable_of(arg) == name;
    let Some(arg) = command.get_arguments().find(is_setting) else {
        bail!("{name} is not a setting; `outpost-node --help` lists them");
    };
    if value.is_empty() {
        return Ok(());
    }
    let alone = Command::new("").arg(Arg::new(name).value_parser(arg.get_value_parser().clone()));
    alone.try_get_matches_from(["", "--", &value]).map(drop).map_err(|error| {
        anyhow!("{}", error.to_string().lines().next().unwrap_or("").trim_start_matches("error: "))
    })
}
