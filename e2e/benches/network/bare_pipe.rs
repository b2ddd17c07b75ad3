//! An engine with nothing between it and the benchmark.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use outpost_protocol::Game;

pub const HASH_MB: u32 = 16;

pub struct BarePipe {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl BarePipe {
    pub fn open(engine: &Path) -> Self {
        let mut child =
            Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child };
        pipe.ask(&format!("uci\nsetoption name Hash value {HASH_MB}\nisready\n"), "readyok");
        pipe
    }

    pub fn ask(&mut self, commands: &str, answer: &str) {
        self.child.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        assert!(self.output.any(|line| line.unwrap().starts_with(answer)));
    }

    /// Like a session on the hub, it keeps its hash from one search to the next.
    pub fn search(&mut self, game: &Game, nodes: u64) {
        self.ask(&format!("position fen {}\ngo nodes {nodes}\n", game.fen()), "bestmove");
    }
}

impl Drop for BarePipe {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
