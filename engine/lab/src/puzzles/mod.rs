//! `puzzles`: mines the hub's built-in puzzles from self-play and from the exact endgames.

mod games;
pub mod rating;
mod themes;

use std::collections::{BTreeMap, HashSet};
use std::{fmt, fmt::Write, fs, path::PathBuf, thread, time::Instant};

use anyhow::{Context, Result, anyhow, ensure};
use outpost_engine::board::{Move, Position};
use outpost_engine::endgames::{self, Endgame};
use outpost_engine::random::Random;
use outpost_engine::search::STACK_SIZE;
use outpost_engine::solve::{ChessProblem, MateProof, Stipulation, prove_mate};
use serde::Serialize;

use self::themes::MatingLine;

/// For each length, how many puzzles to take from games. The daily one is a mate in 2 five
/// times a week and in 3 twice. The rarest come first, since a game gives only one.
const EACH_FORTNIGHT: [(usize, usize); 4] = [(4, 1), (3, 4), (2, 10), (1, 2)];
const ENDING_LENGTHS: std::ops::RangeInclusive<u8> = 2..=5;
/// Puzzles are taken from bands of this many rating points in turn.
const BAND: u16 = 50;
/// Small enough for a test to prove every puzzle again.
const PROOF_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, in the columns of Lichess's puzzle database
    output: PathBuf,
    /// Games to play
    #[arg(long, env = "LAB_GAMES", default_value_t = 6000)]
    games: u64,
    /// Fortnights of daily puzzles; the others are in proportion
    #[arg(long, env = "LAB_FORTNIGHTS", default_value_t = 52, value_parser = clap::value_parser!(u16).range(1..))]
    fortnights: u16,
    /// Puzzles from each exact endgame, for each length of mate from 2 to 5
    #[arg(long, env = "LAB_PER_ENDING", default_value_t = 3)]
    per_ending: usize,
    /// Chooses the games and the endings
    #[arg(long, env = "LAB_SEED", default_value_t = 1)]
    seed: u64,
}

#[derive(Serialize)]
pub struct MiningSummary {
    puzzles: usize,
    seconds: f64,
}

impl fmt::Display for MiningSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} puzzles in {:.0} s", self.puzzles, self.seconds)
    }
}

/// A mate that is proved to have one key.
struct MinedPuzzle {
    /// The position before the opponent's last move, and that move.
    lead: Option<(Position, Move)>,
    position: Position,
    moves: Vec<Move>,
    line: MatingLine,
}

impl MinedPuzzle {
    /// The puzzle in a position with a mate in at most `moves`, if `nodes` suffice to find it.
    fn find(position: &Position, moves: usize, nodes: u64) -> Option<Self> {
        let problem =
            ChessProblem { position: position.clone(), stipulation: Stipulation::mate_in(moves)? };
        let moves = problem.main_line(nodes)?;
        let is_unique = prove_mate(position, &moves, PROOF_NODES) == MateProof::Unique;
        let line = MatingLine::play(&position.to_string(), spell(&moves).split(' '))?;
        is_unique.then_some(Self { lead: None, position: problem.position, moves, line })
    }

    fn length(&self) -> usize {
        self.moves.len().div_ceil(2)
    }

    /// A puzzle with no move before it starts with the null move.
    fn row(&self) -> String {
        let (fen, lead) = match &self.lead {
            Some((before, mv)) => (before, spell(&[*mv])),
            None => (&self.position, "0000".into()),
        };
        let (rating, themes) = (rating::estimate(&self.line), self.line.themes().join(" "));
        format!("{fen},{lead} {},{rating},{},{themes}", spell(&self.moves), rating::DEVIATION)
    }
}

fn spell(moves: &[Move]) -> String {
    moves.iter().map(|mv| mv.uci(false).to_string()).collect::<Vec<_>>().join(" ")
}

pub fn run(args: &Args) -> Result<MiningSummary> {
    let (start, games, seed) = (Instant::now(), args.games, args.seed);
    let player = thread::Builder::new().stack_size(STACK_SIZE);
    let found = player.spawn(move || games::mine(games, seed))?.join();
    let mut puzzles = choose(found.map_err(|_| anyhow!("a thread panicked"))??, args)?;
    puzzles.extend(from_endings(args.per_ending, seed));
    Random::new(seed).shuffle(&mut puzzles);

    let mut csv = String::from("PuzzleId,FEN,Moves,Rating,RatingDeviation,Themes\n");
    for (number, puzzle) in (1..).zip(&puzzles) {
        writeln!(csv, "op-{number},{}", puzzle.row())?;
    }
    let output = &args.output;
    fs::write(output, csv).with_context(|| format!("cannot write {}", output.display()))?;
    Ok(MiningSummary { puzzles: puzzles.len(), seconds: start.elapsed().as_secs_f64() })
}

/// At most one puzzle from each game, spread over the ratings as evenly as the finds allow.
fn choose(mut found: Vec<(u64, MinedPuzzle)>, args: &Args) -> Result<Vec<MinedPuzzle>> {
    let (mut chosen, mut used) = (Vec::new(), HashSet::new());
    for (length, share) in EACH_FORTNIGHT {
        let (wanted, mut bands) = (share * usize::from(args.fortnights), BTreeMap::new());
        let is_open = |(game, puzzle): &mut (u64, MinedPuzzle)| {
            puzzle.length() == length && !used.contains(game)
        };
        let mut open: Vec<_> = found.extract_if(.., is_open).collect();
        ensure!(
            open.len() >= wanted,
            "the games had {} mates in {length}, not {wanted}: raise --games",
            open.len()
        );
        // Each waits for as many rounds as there are puzzles before it in its band.
        open.sort_by_cached_key(|(_, puzzle)| {
            let band = bands.entry(rating::estimate(&puzzle.line) / BAND);
            *band.and_modify(|round| *round += 1).or_insert(0)
        });
        for (game, puzzle) in open.into_iter().take(wanted) {
            used.insert(game);
            chosen.push(puzzle);
        }
    }
    Ok(chosen)
}

fn from_endings(count: usize, seed: u64) -> Vec<MinedPuzzle> {
    let mut puzzles = Vec::new();
    for ending in Endgame::ALL.into_iter().filter(|_| count > 0) {
        for length in ENDING_LENGTHS {
            let problems = endgames::problems(ending, length, seed);
            let found = problems.filter_map(|problem| {
                MinedPuzzle::find(&problem.position, length.into(), PROOF_NODES)
            });
            puzzles.extend(found.take(count));
        }
    }
    puzzles
}
