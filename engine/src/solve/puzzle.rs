//! Puzzles: mates that come with a line, and a player's attempts at them.

use super::forced::Prover;
use super::work::Result;
use super::{Goal, SolverVerdict, Stipulation};
use crate::board::{Move, Position};

/// What is known of a line that ends in mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MateProof {
    /// It forces mate, no other first move does in as many moves, and none does in fewer.
    Unique,
    /// It forces mate, but so does another first move, or there is a shorter mate.
    Cooked,
    /// It does not force mate in as many moves.
    Refuted,
    /// The limit came first.
    Undecided,
}

/// Tests legal moves, of which the first and the last are the solver's, as a forced mate.
pub fn prove_mate(position: &Position, line: &[Move], nodes: u64) -> MateProof {
    let end = line.iter().fold(position.clone(), |position, &mv| position.after(mv));
    if line.len().is_multiple_of(2) || !Goal::Mate.is_reached(&end) {
        return MateProof::Refuted;
    }
    let Some(stipulation) = Stipulation::mate_in(line.len().div_ceil(2)) else {
        return MateProof::Undecided;
    };
    let mut prover = Prover::new(stipulation, nodes);
    match is_forced(&mut prover, position, line) {
        Ok(true) => {}
        Ok(false) => return MateProof::Refuted,
        Err(_) => return MateProof::Undecided,
    }
    let findings = prover.keys(position);
    if findings.solutions.iter().any(|key| key.moves[0] != line[0] || key.fulfils != stipulation) {
        MateProof::Cooked
    } else if findings.complete {
        MateProof::Unique
    } else {
        MateProof::Undecided
    }
}

/// Whether each of the solver's moves keeps the mate within the moves that the line has left.
fn is_forced(prover: &mut Prover, position: &Position, line: &[Move]) -> Result<bool> {
    let mut position = position.clone();
    for (ply, &mv) in line.iter().enumerate() {
        position = position.after(mv);
        let moves_left = ((line.len() - ply) / 2) as u8;
        if ply.is_multiple_of(2) && !prover.is_lost(&position, moves_left)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether a legal move is a key of a direct or self play problem. If it is, best play follows to
/// the end; if not, one defence that holds, unless the defender has no move.
pub fn judge(
    position: &Position,
    mv: Move,
    stipulation: Stipulation,
    nodes: u64,
) -> (SolverVerdict, Vec<Move>) {
    let mut prover = Prover::new(stipulation, nodes);
    let (next, moves) = (position.after(mv), stipulation.moves() - 1);
    let verdict = prover.is_lost(&next, moves).and_then(|is_lost| {
        Ok(if is_lost {
            (SolverVerdict::Proven, prover.longest_defence(&next, moves)?)
        } else {
            (SolverVerdict::Refuted, Vec::from_iter(prover.defence(&next, moves, Move::NONE)?))
        })
    });
    verdict.unwrap_or((SolverVerdict::Undecided, Vec::new()))
}
