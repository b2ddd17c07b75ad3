//! A UCI engine for tests: a toy search or a real engine, with a fault that a file switches on.

#![expect(clippy::unwrap_used, reason = "a stand-in that fails should fail loudly")]

mod fault;
mod toy;

use std::{
    fs::OpenOptions,
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
    thread,
};

use clap::Parser;

use crate::fault::{InjectedFault, Tamperer};

/// A UCI engine for tests.
#[derive(Debug, Parser)]
struct Arguments {
    /// Pass everything through this real engine in place of the toy
    #[arg(long, value_name = "PROGRAM")]
    wrap: Option<PathBuf>,
    #[command(flatten)]
    toy: toy::Settings,
    /// lazy, shift:CP, second-line, crash, crash-on:TEXT, silent, or say:LINE;LINE
    #[arg(long)]
    fault: Option<InjectedFault>,
    /// Behave until this file exists
    #[arg(long, value_name = "FILE")]
    when: Option<PathBuf>,
    /// Append every command to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

fn main() {
    let Arguments { wrap, toy, fault, when, log } = Arguments::parse();
    let tamperer = Arc::new(Mutex::new(Tamperer::new(fault, when)));
    let say = {
        let tamperer = tamperer.clone();
        move |line: &str| println!("{}", tamperer.lock().unwrap().output(line))
    };
    let mut engine: Box<dyn FnMut(&str)> = match wrap {
        Some(program) => Box::new(real_engine(program, say)),
        None => Box::new(toy::engine(toy, say)),
    };
    let mut log = log.map(|file| OpenOptions::new().append(true).create(true).open(file).unwrap());
    for command in io::stdin().lines().map_while(Result::ok).take_while(|command| command != "quit")
    {
        if let Some(log) = &mut log {
            log.write_all(format!("{command}\n").as_bytes()).unwrap();
        }
        let passed_on = tamperer.lock().unwrap().input(&command);
        engine(&passed_on);
    }
}

/// The engine exits by itself when this process does, since its input closes.
fn real_engine(program: PathBuf, say: impl Fn(&str) + Send + 'static) -> impl FnMut(&str) {
    let mut child =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    thread::spawn(move || {
        BufReader::new(output).lines().map_while(Result::ok).for_each(|line| say(&line));
        std::process::exit(child.wait().ok().and_then(|status| status.code()).unwrap_or(1));
    });
    move |command| input.write_all(format!("{command}\n").as_bytes()).unwrap()
}

/// The number after `name` in a UCI line.
fn number_after(line: &str, name: &str) -> Option<i64> {
    line.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}
