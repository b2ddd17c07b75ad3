//! A search that costs no CPU and repeats exactly: its lines are the first legal moves.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use clap::Args;
use outpost_protocol::{Game, STANDARD_FEN, Uci, shakmaty::Position};

use crate::number_after;

const LAST_DEPTH: i64 = 245;

#[derive(Debug, Clone, Args)]
pub struct Settings {
    /// The toy's name and version; its scores depend on it
    #[arg(long, default_value = "Toy 1")]
    name: String,
    /// How long each iteration takes
    #[arg(long, value_name = "MS", default_value_t = 0)]
    depth_ms: u64,
    /// Depth D has searched this many times D * D nodes
    #[arg(long, value_name = "N", default_value_t = 2000)]
    nodes_per_depth: i64,
    /// How long it waits before its first iteration
    #[arg(long, value_name = "MS", default_value_t = 0)]
    wait_ms: u64,
}

/// Gives the function that takes the toy's commands.
pub fn engine(settings: Settings, say: impl Fn(&str) + Send + Clone + 'static) -> impl FnMut(&str) {
    let (mut game, mut multipv) = (Game::default(), 1);
    let mut stopper: Option<Sender<()>> = None;
    move |command| match command.split_whitespace().next() {
        Some("uci") => {
            say(&format!("id name {}", settings.name));
            say("option name Threads type spin default 1 min 1 max 64");
            say("option name Hash type spin default 16 min 1 max 1024");
            say("option name MultiPV type spin default 1 min 1 max 64");
            say("uciok");
        }
        Some("isready") => say("readyok"),
        Some("setoption") if command.contains("MultiPV") => {
            multipv = number_after(command, "value").unwrap()
        }
        Some("position") => game = read_position(command),
        Some("stop") => drop(stopper.take()),
        Some("go") => {
            let (sender, stop) = mpsc::channel();
            stopper.replace(sender);
            let search = ToySearch {
                settings: settings.clone(),
                game: game.clone(),
                multipv,
                go: command.to_owned(),
            };
            let say = say.clone();
            thread::spawn(move || search.run(&stop, &say));
        }
        _ => {}
    }
}

fn read_position(command: &str) -> Game {
    let (start, moves) = command.split_once(" moves").unwrap_or((command, ""));
    let moves: Vec<Uci> = moves.split_whitespace().map(|m| m.parse().unwrap()).collect();
    Game::new(start.strip_prefix("position fen ").unwrap_or(STANDARD_FEN), &moves, false).unwrap()
}

struct ToySearch {
    settings: Settings,
    game: Game,
    multipv: i64,
    go: String,
}

impl ToySearch {
    fn run(&self, stop: &Receiver<()>, say: &impl Fn(&str)) {
        let limit = |name| number_after(&self.go, name).unwrap_or(i64::MAX);
        let deadline =
            Instant::now() + Duration::from_millis(limit("movetime").min(86_400_000) as u64);
        let is_stopped_within = |ms| {
            let wait =
                Duration::from_millis(ms).min(deadline.saturating_duration_since(Instant::now()));
            stop.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) || Instant::now() >= deadline
        };
        let mut moves: Vec<Uci> =
            self.game.position().legal_moves().iter().map(|&m| self.game.spell(m)).collect();
        if let Some((_, among)) = self.go.split_once("searchmoves") {
            moves.retain(|m| among.split(' ').any(|word| word == m.to_string()));
        }
        // As with a real engine, the number of the move changes nothing.
        let fen = self.game.fen().rsplit_once(' ').unwrap().0.to_owned() + " 1";
        let seed =
            i64::from(fen.bytes().chain(self.settings.name.bytes()).fold(0u8, u8::wrapping_add));

        is_stopped_within(self.settings.wait_ms);
        for depth in 1..=limit("depth").min(LAST_DEPTH) {
            say(&format!("info depth {depth}"));
            let nodes = self.settings.nodes_per_depth * depth * depth;
            if depth > 1 && (nodes > limit("nodes") || is_stopped_within(self.settings.depth_ms)) {
                break;
            }
            for (m, rank) in moves.iter().zip(1..=self.multipv) {
                let cp = seed % 50 + depth - 10 * rank;
                say(&format!(
                    "info depth {depth} multipv {rank} score cp {cp} nodes {nodes} time {depth} pv {m}"
                ));
            }
        }
        if self.go.contains("infinite") {
            stop.recv().ok();
        }
        say(&format!("bestmove {}", moves.first().map_or("(none)".to_owned(), Uci::to_string)));
    }
}
