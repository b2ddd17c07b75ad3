//! UCI in a Web Worker, a command to each message.
//!
//! A worker hears nothing while it searches, so its page stops a search by ending the worker.

use std::cell::RefCell;
use std::io;

use super::command::Command;
use super::output::{complain, say};
use super::session::EngineSession;
use crate::bench::{self, Bench};
use crate::nnue::Network;
use crate::search::Searcher;

thread_local! {
    static SESSION: RefCell<io::Result<EngineSession>> = RefCell::new(EngineSession::new());
}

/// As `outpost-engine bench`, to show that this is the same build.
fn bench() {
    match Searcher::new(16, Some(Network::embedded())) {
        Ok(mut searcher) => {
            let bench = Bench::run(&mut searcher, bench::DEFAULT_DEPTH);
            say(format_args!("{} nodes {} nps", bench.nodes, bench.nodes_per_second()));
        }
        Err(error) => complain(error),
    }
}

fn execute(line: &str) {
    if line == "bench" {
        return bench();
    }
    SESSION.with_borrow_mut(|session| match (session, Command::parse(line)) {
        (Ok(session), Some(command)) => session.execute(command),
        (Ok(_), None) => {}
        (Err(error), _) => complain(error),
    });
}

outpost_web_host::receive_with!(execute);
