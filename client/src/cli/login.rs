//! `outpost login` and `outpost logout`.

use std::{
    fs,
    io::{self, BufRead, IsTerminal, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use outpost_protocol::{InvalidToken, PlayerToken, Secret, client::Denial};
use serde_json::json;
use tempfile::NamedTempFile;
use url::Url;

use super::settings::{Settings, SettingsArgs};
use crate::Error;

const MAX_INPUT_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// A player token, or a setup link that also names the hub; asked for if left out
    #[arg(value_name = "TOKEN_OR_LINK")]
    credential: Option<Secret>,
}

pub async fn run(args: Args, settings: SettingsArgs, json: bool) -> Result<()> {
    let credential = args.credential.or(settings.given.token.clone()).map_or_else(ask, Ok)?;
    // A damaged file is about to be replaced, so it must not stand in the way.
    let saved = settings.saved().unwrap_or_default();
    let mut login = read_credential(&credential)?.over(settings.given.clone()).over(saved);
    login.hub = Some(login.hub());

    let client = login.connect().await?;
    let warning = match client.engine(login.engine.as_ref()) {
        Ok(_) => None,
        Err(
            error @ Error::Denied {
                reason: Denial::NodeOffline | Denial::NoCapacity | Denial::BudgetExhausted,
                ..
            },
        ) => Some(error),
        Err(error) => return Err(error).context("nothing was saved"),
    };
    let path = settings.saved_path()?;
    save(&login, &path)?;

    let hub = login.hub().to_string();
    if json {
        let warning = warning.map(|error| error.to_string());
        let file = path.display().to_string();
        writeln!(io::stdout(), "{}", json!({ "hub": hub, "file": file, "warning": warning }))?;
    } else {
        writeln!(io::stdout(), "Logged in to {hub}. The token is saved in {}.", path.display())?;
        warning.inspect(|error| eprintln!("warning: {error}"));
    }
    Ok(())
}

pub fn logout(settings: &SettingsArgs, json: bool) -> Result<()> {
    let mut saved = settings.saved()?;
    let forgotten = saved.token.take().is_some();
    if forgotten {
        save(&saved, &settings.saved_path()?)?;
    }
    let text = if forgotten { "The token is forgotten." } else { "No token was saved." };
    let text = if json { json!({ "forgotten": forgotten }).to_string() } else { text.to_owned() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn ask() -> Result<Secret> {
    if io::stdin().is_terminal() {
        eprint!("Paste a token or setup link: ");
    }
    let mut line = String::new();
    io::stdin().lock().take(MAX_INPUT_BYTES).read_line(&mut line)?;
    Ok(Secret::new(line.trim_start_matches('\u{feff}')))
}

/// Reads a token, or a link with `token` or `setup-token` and perhaps `hub` in its query or fragment.
pub fn read_credential(credential: &Secret) -> Result<Settings> {
    let text = credential.expose();
    let mut settings = Settings::default();
    if text.contains("://") {
        let link = Url::parse(text).context("this link cannot be read")?;
        if link.scheme().starts_with("http") {
            settings.set("hub", &link.origin().ascii_serialization())?;
        }
        let fragment = url::form_urlencoded::parse(link.fragment().unwrap_or_default().as_bytes());
        for (name, value) in link.query_pairs().chain(fragment) {
            match &*name {
                "hub" => settings.set("hub", &value)?,
                "token" | "setup-token" => settings.set("token", &value)?,
                _ => {}
            }
        }
    } else {
        settings.set("token", text)?;
    }
    let Some(token) = &settings.token else { bail!("no token was given") };
    ensure!(!token.expose().contains(char::is_control), "a token is one line of text");
    // Anything else may be a hub's shared token, which has no fixed form.
    match token.expose().parse::<PlayerToken>() {
        Err(error @ InvalidToken::WrongKind(_)) => Err(error.into()),
        Err(error) if token.expose().starts_with("dc1_") => Err(error.into()),
        _ => Ok(settings),
    }
}

/// The temporary file is private to its owner, and replaces the old one whole.
fn save(settings: &Settings, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().context("it is not a file")?;
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(settings.to_file().as_bytes())?;
        file.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_names_its_hub() {
        for link in [
            "daisychess://setup?token=T&hub=wss%3A%2F%2Fhub.example.org%2Fws",
            "https://hub.example.org/#token=T",
            "https://hub.example.org/#setup-token=T",
        ] {
            let settings = read_credential(&Secret::new(link)).unwrap();
            assert_eq!(settings.to_file(), "hub = https://hub.example.org\ntoken = T\n");
        }
    }

    #[test]
    fn the_wrong_thing_is_named() {
        for (text, cause) in [
            ("dcn_abcdefgh_x", "wrong kind"),
            ("dc1_abcdefgh_short", "whole"),
            ("https://hub.example.org/", "no token"),
            ("daisychess://setup?token=a%0Ahub=b", "one line"),
        ] {
            let error = read_credential(&Secret::new(text)).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
