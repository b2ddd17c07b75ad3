//! A UCI process and a referee, for tests and benchmarks.
#![allow(dead_code, clippy::unwrap_used)]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use shakmaty::{CastlingMode, Chess, Position, PositionError, fen::Fen, uci::UciMove};

pub const OUTPOST: &str = env!("CARGO_BIN_EXE_outpost-engine");
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

/// The position of a FEN or EPD line, for shakmaty to referee.
pub fn referee(line: &str) -> Chess {
    let fen: Fen = line.split_whitespace().take(4).collect::<Vec<_>>().join(" ").parse().unwrap();
    let position = fen.into_position(CastlingMode::Chess960);
    position
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .unwrap()
}

/// Plays moves in UCI notation, which must be legal.
pub fn play(mut position: Chess, moves: &[String]) -> Chess {
    for text in moves {
        let mv = text.parse::<UciMove>().unwrap().to_move(&position);
        position.play_unchecked(mv.unwrap_or_else(|_| panic!("{text} is illegal in {moves:?}")));
    }
    position
}

/// The part of an `info` line that must repeat exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceLine {
    pub depth: u32,
    pub multipv: usize,
    pub nodes: u64,
    pub score: String,
    pub pv: Vec<String>,
}

impl TraceLine {
    fn parse(line: &str) -> Option<Self> {
        let (head, pv) = line.split_once(" pv ")?;
        let after = |key| head.split(' ').skip_while(move |&word| word != key).skip(1);
        Some(Self {
            depth: after("depth").next()?.parse().ok()?,
            multipv: after("multipv").next()?.parse().ok()?,
            nodes: after("nodes").next()?.parse().ok()?,
            score: after("score").take(2).collect::<Vec<_>>().join(" "),
            pv: pv.split(' ').map(String::from).collect(),
        })
    }

    pub fn mate(&self) -> Option<i32> {
        self.score.strip_prefix("mate ")?.parse().ok()
    }

    pub fn centipawns(&self) -> Option<i32> {
        self.score.strip_prefix("cp ")?.parse().ok()
    }
}

/// Everything that an engine said up to `bestmove`.
#[derive(Debug)]
pub struct EngineAnswer {
    pub lines: Vec<String>,
    pub trace: Vec<TraceLine>,
    pub best: String,
}

impl EngineAnswer {
    pub fn last(&self) -> &TraceLine {
        self.trace.last().unwrap_or_else(|| panic!("no line in {:?}", self.lines))
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }
}

pub struct EngineUnderTest {
    pub child: Child,
    output: BufReader<ChildStdout>,
}

impl EngineUnderTest {
    pub fn start() -> Self {
        Self::of(OUTPOST)
    }

    pub fn of(program: impl AsRef<Path>) -> Self {
        let mut command = Command::new(program.as_ref());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, commands: &str) -> &mut Self {
        self.write(format!("{commands}\n").as_bytes());
        self
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> &mut Self {
        self.send(&format!("setoption name {name} value {value}"))
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let mut line = String::new();
            assert!(self.output.read_line(&mut line).unwrap() > 0, "no '{prefix}' in {lines:?}");
            lines.push(line.trim_end().into());
        }
        lines
    }

    /// What is said before `readyok`.
    pub fn sync(&mut self) -> String {
        self.send("isready").until("readyok").join("\n")
    }

    pub fn answer(&mut self) -> EngineAnswer {
        let lines = self.until("bestmove");
        let best = lines.last().unwrap().split(' ').nth(1).unwrap().into();
        EngineAnswer {
            trace: lines.iter().filter_map(|line| TraceLine::parse(line)).collect(),
            lines,
            best,
        }
    }

    /// Searches `fen`, which may end in moves, from a new game.
    pub fn search(&mut self, fen: &str, limits: &str) -> EngineAnswer {
        self.send(&format!("ucinewgame\nposition fen {fen}\ngo {limits}")).answer()
    }
}

impl Drop for EngineUnderTest {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Searches each position of a mate suite and checks every claim of mate. Gives how many ended
/// with one, and how many there were.
pub fn check_mates(engine: &mut EngineUnderTest, suite: &str, limits: &str) -> (usize, usize) {
    let mut found = 0;
    for line in suite.lines() {
        let fen = line.split(" bm ").next().unwrap();
        let answer = engine.search(fen, limits);
        for (info, moves) in answer.trace.iter().filter_map(|info| Some((info, info.mate()?))) {
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            assert_eq!(info.pv.len(), plies as usize, "{fen}: {info:?}");
            assert!(play(referee(fen), &info.pv).is_checkmate(), "{fen}: {info:?}");
        }
        found += usize::from(answer.last().mate().is_some());
    }
    (found, suite.lines().count())
}
