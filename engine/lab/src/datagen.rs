//! `datagen`: self-play games from random openings, kept as quiet positions.

use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, path::PathBuf, thread, time::Instant};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use outpost_engine::board::GameState;
use outpost_engine::nnue::Network;
use outpost_engine::random::{Random, scramble};
use outpost_engine::search::{STACK_SIZE, Searcher, Signals, ThinkingLimits};
use serde::Serialize;

use crate::data::{SampleWriter, TrainingSample};
use crate::progress;

const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 8..=12;
/// A more lopsided opening is thrown away.
const MAX_OPENING_SCORE: i32 = 700;
/// A game is won once the score has stayed this high for `WIN_PLIES`.
const WIN_SCORE: i32 = 1800;
const WIN_PLIES: usize = 4;
/// A game is drawn once, after `DRAW_FROM_PLY`, the score has stayed this low for `DRAW_PLIES`.
const DRAW_SCORE: i32 = 12;
const DRAW_PLIES: usize = 10;
const DRAW_FROM_PLY: usize = 60;
/// Positions deep into a shuffle say more about the fifty-move rule than about the board.
const MAX_HALFMOVES: u8 = 40;
const HARD_LIMIT_FACTOR: u64 = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The file to fill; an existing one is continued
    output: PathBuf,
    /// Stop once the file holds this many positions
    #[arg(long, env = "LAB_POSITIONS", default_value_t = 10_000_000)]
    positions: u64,
    /// Start no further iteration after this many nodes a move
    #[arg(long, env = "LAB_NODES", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    nodes: u64,
    /// Play with this network instead of the hand-written evaluation
    #[arg(long, env = "LAB_NETWORK")]
    network: Option<PathBuf>,
    /// Games played at once
    #[arg(long, env = "LAB_THREADS", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1024))]
    threads: u64,
    /// Chooses the openings; give each file its own
    #[arg(long, env = "LAB_SEED", default_value_t = 1)]
    seed: u64,
}

#[derive(Serialize)]
pub struct DatagenSummary {
    positions: u64,
    added: u64,
    seconds: f64,
}

impl fmt::Display for DatagenSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} positions, {} of them new in {:.0} s",
            self.positions, self.added, self.seconds
        )
    }
}

pub fn run(args: &Args) -> Result<DatagenSummary> {
    let load = |path: &PathBuf| {
        Network::load(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let network = args.network.as_ref().map(load).transpose()?.map(Arc::new);
    let writer = SampleWriter::open(&args.output)
        .with_context(|| format!("cannot write {}", args.output.display()))?;
    let (before, start) = (writer.samples, Instant::now());
    let bar = progress::bar(args.positions, "positions").with_position(before);
    let writer = Mutex::new(writer);
    thread::scope(|scope| {
        let spawn = |index| {
            // The length of the file is in the seed, so that a resumed run plays new games.
            let random = Random::new(scramble(scramble(args.seed) ^ before) ^ index);
            let (network, writer, bar) = (network.clone(), &writer, &bar);
            let work = move || generate(args, network, random, writer, bar);
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)
        };
        let workers = (0..args.threads).map(spawn).collect::<Result<Vec<_>, _>>()?;
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| anyhow!("a thread panicked"))?)
    })?;
    bar.finish_and_clear();
    let positions = writer.lock().unwrap_or_else(PoisonError::into_inner).samples;
    Ok(DatagenSummary {
        positions,
        added: positions - before,
        seconds: start.elapsed().as_secs_f64(),
    })
}

fn generate(
    args: &Args,
    network: Option<Arc<Network>>,
    mut random: Random,
    writer: &Mutex<SampleWriter>,
    bar: &ProgressBar,
) -> Result<()> {
    let mut searcher = Searcher::new(2, network)?;
    let mut limits = ThinkingLimits::default();
    (limits.soft_nodes, limits.nodes) = (Some(args.nodes), Some(args.nodes * HARD_LIMIT_FACTOR));
    let mut samples = Vec::new();
    loop {
        let mut writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
        if writer.samples >= args.positions {
            return Ok(());
        }
        writer.append(&samples)?;
        bar.set_position(writer.samples);
        drop(writer);
        samples = play(&mut searcher, &limits, random_opening(&mut random));
    }
}

fn random_opening(random: &mut Random) -> GameState {
    let mut game = GameState::default();
    for _ in 0..RANDOM_PLIES.start() + random.below(RANDOM_PLIES.count()) {
        let moves = game.position().legal_moves();
        if let Some(&mv) = moves.get(random.below(moves.len())) {
            game.play(mv);
        }
    }
    game
}

/// Plays a game out and gives its quiet positions.
fn play(
    searcher: &mut Searcher,
    limits: &ThinkingLimits,
    mut game: GameState,
) -> Vec<TrainingSample> {
    searcher.clear();
    let (mut samples, mut scores) = (Vec::new(), Vec::new());
    let result = loop {
        let position = game.position();
        let Some(line) = searcher.search(&game, limits, &Signals::default(), &mut |_| {}) else {
            break if position.in_check() { position.turn().pick(0, 2) } else { 1 };
        };
        if scores.is_empty() && line.score.abs() > MAX_OPENING_SCORE {
            return samples;
        }
        let is_quiet = !position.in_check() && !line.moves[0].is_noisy();
        if is_quiet && line.score.abs() < 2 * WIN_SCORE && position.halfmoves() <= MAX_HALFMOVES {
            samples.push(TrainingSample::new(position, line.score as i16));
        }
        scores.push(position.turn().pick(line.score, -line.score));
        game.play(line.moves[0]);
        if let Some(result) = game.is_drawn().then_some(1).or_else(|| adjudicate(&scores)) {
            break result;
        }
    };
    samples.iter_mut().for_each(|sample| sample.result = result);
    samples
}

/// White's half points, if White's scores so far leave no doubt.
fn adjudicate(scores: &[i32]) -> Option<u8> {
    let lately = |plies, holds: fn(i32) -> bool| {
        scores.iter().rev().take_while(|&&score| holds(score)).count() >= plies
    };
    if lately(WIN_PLIES, |score| score >= WIN_SCORE) {
        Some(2)
    } else if lately(WIN_PLIES, |score| score <= -WIN_SCORE) {
        Some(0)
    } else {
        (scores.len() >= DRAW_FROM_PLY && lately(DRAW_PLIES, |score| score.abs() <= DRAW_SCORE))
            .then_some(1)
    }
}
