//! Carrying out commands.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;
use std::{io, path::Path};

use super::command::{Command, CommandError, GoParameters};
use super::options::{DEFAULT_HASH_MEGABYTES, DEFAULT_OVERHEAD_MILLISECONDS, OPTIONS, Setting};
use super::output::{Reporter, complain, say};
use crate::board::{GameState, Move, Position};
use crate::book::Book;
use crate::nnue::Network;
use crate::search::{Searcher, SideClock, Signals, ThinkingLimits};
use crate::simd::InstructionSet;
use crate::strength;
use crate::syzygy::Tablebases;

pub struct EngineSession {
    searcher: Searcher,
    /// None after a refused `position`, so that the one before it is not analysed by mistake.
    game: Option<GameState>,
    network: Arc<Network>,
    use_network: bool,
    book: Option<Book>,
    use_book: bool,
    multipv: usize,
    overhead: Duration,
    chess960: bool,
    show_wdl: bool,
    limit_strength: bool,
    elo: u64,
    /// The option's value, where 0 asks for `game_seed`.
    seed: u64,
    game_seed: u64,
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}

impl EngineSession {
    pub fn new() -> io::Result<Self> {
        let mut searcher =
            Searcher::new(DEFAULT_HASH_MEGABYTES as usize, Some(Network::embedded()))?;
        if !searcher.instructions.agrees_with_scalar() {
            let faulty = std::mem::replace(&mut searcher.instructions, InstructionSet::Scalar);
            say(format_args!(
                "info string warning: {faulty} miscalculates here; using slower scalar code"
            ));
        }
        Ok(Self {
            searcher,
            game: Some(GameState::default()),
            network: Network::embedded(),
            use_network: true,
            book: None,
            use_book: false,
            multipv: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MILLISECONDS),
            chess960: false,
            show_wdl: false,
            limit_strength: false,
            elo: strength::DEFAULT_ELO,
            seed: 0,
            game_seed: fresh_seed(),
        })
    }

    pub fn execute(&mut self, command: Command) {
        match command {
            Command::Uci => {
                let options: String = OPTIONS.iter().map(|option| format!("{option}\n")).collect();
                let name = crate::name();
                say(format_args!("id name {name}\nid author the Outpost project\n{options}uciok"));
            }
            Command::IsReady => say("readyok"),
            Command::NewGame => {
                self.searcher.clear();
                self.game_seed = fresh_seed();
            }
            Command::SetOption { name, value } => match Setting::parse(&name, &value) {
                Ok(setting) => {
                    self.set(setting)
                        .unwrap_or_else(|error| complain(format_args!("{name}: {error}")));
                }
                Err(problem) => complain(problem),
            },
            Command::Position(game) => self.game = game.map(|game| *game).map_err(complain).ok(),
            Command::Go(go, signals) => self.go(go, signals),
            Command::Unknown(word) if word == "debug" || word == "register" => {}
            Command::Unknown(word) => complain(format_args!("there is no command '{word}'")),
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
    }

    /// A setting that fails leaves the old one in force.
    fn set(&mut self, setting: Setting) -> Result<(), Box<dyn Error>> {
        match setting {
            Setting::Hash(megabytes) => self.searcher.resize_hash(megabytes as usize)?,
            Setting::ClearHash => self.searcher.clear(),
            Setting::Threads(threads) => self.searcher.threads = threads as usize,
            Setting::MultiPv(lines) => self.multipv = lines as usize,
            Setting::Ponder => {}
            Setting::MoveOverhead(milliseconds) => {
                self.overhead = Duration::from_millis(milliseconds)
            }
            Setting::Chess960(flag) => self.chess960 = flag,
            Setting::ShowWdl(flag) => self.show_wdl = flag,
            Setting::LimitStrength(flag) => self.limit_strength = flag,
            Setting::Elo(elo) => self.elo = elo,
            Setting::Seed(seed) => self.seed = seed,
            Setting::UseNnue(flag) => {
                self.use_network = flag;
                self.change_evaluation();
            }
            Setting::EvalFile(path) => {
                let loaded = path.map(|path| Network::load(Path::new(&path))).transpose()?;
                self.network = loaded.map_or_else(Network::embedded, Arc::new);
                self.change_evaluation();
                say(format_args!("info string network {}", self.network.fingerprint()));
            }
            Setting::SyzygyPath(folders) => {
                self.searcher.tablebases = folders.as_deref().map(Tablebases::open).transpose()?;
                self.searcher.clear();
                if let Some(tablebases) = &self.searcher.tablebases {
                    say(format_args!("info string found {} tablebase files", tablebases.files()));
                }
            }
            Setting::OwnBook(flag) => self.use_book = flag,
            Setting::BookFile(path) => {
                self.book = path.map(|path| Book::open(Path::new(&path))).transpose()?
            }
        }
        Ok(())
    }

    /// The hash table holds evaluations, so it goes with the old one.
    fn change_evaluation(&mut self) {
        self.searcher.network = self.use_network.then(|| self.network.clone());
        self.searcher.clear();
    }

    /// Every `go` but perft ends in exactly one `bestmove`.
    fn go(&mut self, go: Result<Box<GoParameters>, CommandError>, signals: Arc<Signals>) {
        let may_linger = go.as_ref().is_ok_and(|go| go.infinite || go.ponder);
        let mut reporter = Reporter::new(self.chess960, self.show_wdl, may_linger);
        let mut line = Vec::new();
        match (go, self.game.clone()) {
            (Err(error), _) => complain(error),
            (_, None) => complain("the last position was refused"),
            (Ok(go), Some(game)) => {
                if let Some(depth) = go.perft {
                    return divide(game.position(), depth, self.chess960);
                }
                line = self.choose(&game, &go, &signals, &mut reporter);
                signals.wait_for_release(go.infinite);
            }
        }
        drop(signals);
        reporter.best_move(&line);
    }

    fn choose(
        &mut self,
        game: &GameState,
        go: &GoParameters,
        signals: &Signals,
        reporter: &mut Reporter,
    ) -> Vec<Move> {
        let is_analysis = go.infinite || go.limits.mate.is_some() || !go.searchmoves.is_empty();
        if self.use_book
            && !is_analysis
            && let Some(mv) =
                self.book.as_ref().and_then(|book| book.pick(game.position(), self.seed()))
        {
            say("info string book move");
            return vec![mv];
        }
        let limits = self.limits(game.position(), go);
        let line =
            self.searcher.search(game, &limits, signals, &mut |news| reporter.progress(&news));
        if line.is_none() {
            let score = if game.position().in_check() { "mate" } else { "cp" };
            say(format_args!("info depth 0 score {score} 0"));
        }
        line.map(|line| line.moves).unwrap_or_default()
    }

    fn seed(&self) -> u64 {
        if self.seed == 0 { self.game_seed } else { self.seed }
    }

    fn limits(&self, position: &Position, go: &GoParameters) -> ThinkingLimits {
        let side = position.turn().index();
        let clock = go.remaining[side].filter(|_| !go.infinite).map(|remaining| SideClock {
            remaining,
            increment: go.increment[side],
            moves_to_go: go.moves_to_go,
            overhead: self.overhead,
        });
        let mut limits = ThinkingLimits { clock, multipv: self.multipv, ..go.limits.clone() };
        for text in &go.searchmoves {
            match position.parse_move(text) {
                Some(mv) => limits.searchmoves.push(mv),
                None => {
                    complain(format_args!("searchmoves: '{text}' is not legal, and is left out"))
                }
            }
        }
        if self.limit_strength {
            strength::weaken(&mut limits, self.elo, self.seed());
        }
        limits
    }
}

/// Perft, move by move.
fn divide(position: &Position, depth: u8, chess960: bool) {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let nodes = position.after(mv).perft(depth - 1);
        say(format_args!("{}: {nodes}", mv.uci(chess960)));
        total += nodes;
    }
    say(format_args!("\nNodes searched: {total}"));
}
