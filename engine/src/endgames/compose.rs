//! Problems drawn from the tables: mate in exactly so many moves, with one key.

use std::io::{self, Write};

use clap::value_parser;
use shakmaty::{san::SanPlus, uci::UciMove};

use super::index::Symmetry;
use super::{Endgame, best_moves};
use crate::board::{Color, Move, Position};
use crate::random::Random;

/// A position in which only one move mates in time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndgameProblem {
    /// The side to move gives the mate.
    pub position: Position,
    /// That move.
    pub key: Move,
}

impl EndgameProblem {
    fn key_in_san(&self) -> Option<SanPlus> {
        let position = self.position.to_shakmaty()?;
        let key: UciMove = self.key.uci(false).to_string().parse().ok()?;
        let key = key.to_move(&position).ok()?;
        Some(SanPlus::from_move(position, key))
    }
}

/// Every mate in exactly `moves` with one key, in an order, colour and orientation that `seed`
/// chooses. No two are mirror images, and each can follow a legal move of the defender.
pub fn problems(ending: Endgame, moves: u8, seed: u64) -> impl Iterator<Item = EndgameProblem> {
    let (table, symmetries) = (ending.table(), Symmetry::all(ending.pieces()));
    let (mut wins, mut random) = (table.wins(moves).collect::<Vec<_>>(), Random::new(seed));
    random.shuffle(&mut wins);
    wins.into_iter().filter_map(move |mut placement| {
        let mut is_reachable = false;
        placement.for_each_predecessor(|earlier| is_reachable |= table.is_legal(earlier));
        let symmetry = &symmetries[random.below(symmetries.len())];
        symmetry.apply(&mut placement);
        let position = placement.position(Color::ALL[random.below(2)]).filter(|_| is_reachable)?;
        let [key] = best_moves(&position)?[..] else { return None };
        Some(EndgameProblem { position, key })
    })
}

/// The command that prints [`problems`].
#[derive(clap::Args)]
pub struct Compose {
    /// The material
    #[arg(ignore_case = true)]
    ending: Endgame,
    /// The length of the mate
    #[arg(value_parser = value_parser!(u8).range(1..))]
    moves: u8,
    /// How many to print, if there are so many
    #[arg(long, env = "COMPOSE_COUNT", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Chooses the positions
    #[arg(long, env = "COMPOSE_SEED", default_value_t = 1)]
    seed: u64,
    /// Print a JSON object a line instead of EPD
    #[arg(long, env = "COMPOSE_JSON")]
    json: bool,
}

/// Why [`Compose`] failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum ComposeError {
    #[error("{0} has no mate in {1} with one key; its longest mate takes {longest} moves", longest = .0.longest_mate())]
    NoProblem(Endgame, u8),
    #[error("cannot print the problems: {0}")]
    Output(#[from] io::Error),
}

impl Compose {
    /// Prints a problem a line. A reader that stops early, such as `head`, is no failure.
    pub fn run(&self, output: &mut impl Write) -> Result<(), ComposeError> {
        let mut problems = problems(self.ending, self.moves, self.seed).peekable();
        problems.peek().ok_or(ComposeError::NoProblem(self.ending, self.moves))?;
        let mut lines = problems.take(self.count as usize).map(|problem| self.line(&problem));
        match lines.try_for_each(|line| writeln!(output, "{line}")) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn line(&self, problem: &EndgameProblem) -> String {
        let (fen, key, moves) = (problem.position.to_string(), problem.key.uci(false), self.moves);
        if self.json {
            return serde_json::json!({ "fen": fen, "key": key.to_string(), "moves": moves })
                .to_string();
        }
        let epd = fen.split(' ').take(4).collect::<Vec<_>>().join(" ");
        let key = problem.key_in_san().map_or(key.to_string(), |san| san.to_string());
        format!("{epd} bm {key}; dm {moves};")
    }
}
