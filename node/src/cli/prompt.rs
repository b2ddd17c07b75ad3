//! Questions for whoever is at the terminal.

use std::{
    fmt::Display,
    io::{self, BufRead, IsTerminal},
};

use anyhow::{Context, Result, bail};

pub fn ask<T>(
    question: &str,
    default: Option<impl Display>,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<T> {
    let default = default.map(|value| value.to_string());
    loop {
        match &default {
            Some(value) => eprint!("{question} [{value}]: "),
            None => eprint!("{question}: "),
        }
        let mut line = String::new();
        let is_at_end = io::stdin().lock().read_line(&mut line)? == 0;
        if !io::stdin().is_terminal() {
            eprintln!();
        } else if is_at_end {
            bail!("nothing was saved");
        }
        let answer = Some(line.trim()).filter(|text| !text.is_empty()).or(default.as_deref());
        match answer.context("an answer is needed").and_then(&parse) {
            Ok(value) => return Ok(value),
            Err(error) => complain(error.context(question.to_owned()))?,
        }
    }
}

/// A person is asked again. A script fails, since its later answers would meet the wrong questions.
pub fn complain(error: anyhow::Error) -> Result<()> {
    if !io::stdin().is_terminal() {
        return Err(error.context("nothing was saved"));
    }
    eprintln!("{error:#}");
    Ok(())
}

pub fn yes_or_no(text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "y" | "yes" | "on" => Ok(true),
        "n" | "no" | "off" => Ok(false),
        _ => bail!("answer yes or no"),
    }
}
