//! UCI on standard input and output.
//!
//! One thread reads commands and answers those that cannot wait. Another carries out the rest in
//! order, so a command that arrives during a search takes effect after it.

use std::io::{self, BufRead, Read};
use std::process::ExitCode;
use std::sync::{Arc, Weak, mpsc};
use std::thread;

use super::command::Command;
use super::output::{complain, say};
use super::session::EngineSession;
use crate::search::{STACK_SIZE, Signals};

/// Room for the longest legal game.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Speaks UCI on standard input and output until `quit` or the end of input.
pub fn run_uci() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> io::Result<()> {
    let (queue, commands) = mpsc::channel();
    let work = move || {
        let mut session = EngineSession::new()?;
        commands.into_iter().for_each(|command| session.execute(command));
        Ok(())
    };
    let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn(work)?;
    thread::Builder::new().spawn(move || listen(io::stdin().lock(), &queue))?;
    worker.join().map_err(|_| io::Error::other("the search failed"))?
}

fn listen(mut input: impl BufRead, queue: &mpsc::Sender<Command>) {
    // A search holds its signals from `go` until just before `bestmove`.
    let mut searches: Vec<Weak<Signals>> = Vec::new();
    let signal = |searches: &[Weak<Signals>], send: fn(&Signals)| {
        searches.iter().filter_map(Weak::upgrade).for_each(|signals| send(&signals));
    };
    while let Some(line) = read_line(&mut input) {
        searches.retain(|signals| signals.strong_count() > 0);
        match Command::parse(&line) {
            Some(Command::Quit) => break,
            Some(Command::Stop) => signal(&searches, Signals::stop),
            Some(Command::PonderHit) => signal(&searches, Signals::ponder_hit),
            Some(Command::IsReady) if !searches.is_empty() => say("readyok"),
            Some(command) => {
                if let Command::Go(_, signals) = &command {
                    searches.push(Arc::downgrade(signals));
                }
                if queue.send(command).is_err() {
                    break;
                }
            }
            None => {}
        }
    }
    signal(&searches, Signals::stop);
}

/// The next line that is within the limit, however it was split between writes.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    loop {
        let mut line = Vec::new();
        match input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()? as u64 {
            0 => return None,
            MAX_LINE_BYTES if !line.ends_with(b"\n") => {
                input.skip_until(b'\n').ok()?;
                complain(format_args!("ignored a line of more than {MAX_LINE_BYTES} bytes"));
            }
            _ => return Some(String::from_utf8_lossy(&line).into_owned()),
        }
    }
}
