//! An engine's line, played out, and the material that changes hands in it.

use std::ops::Range;

use shakmaty::{Chess, Color, Move, Position, Role, san::SanPlus};

use crate::{Game, Uci};

/// Further on, an engine's line is little more than a guess.
const TRUSTED_PLIES: usize = 12;
/// How long a gain must be kept.
const LASTING_PLIES: usize = 6;

/// In pawns. The king outweighs the rest.
pub fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 100,
    }
}

/// Its moves count from 0, and each position has the number of the move that is played in it.
pub struct PlayedLine {
    moves: Vec<Move>,
    positions: Vec<Chess>,
}

impl PlayedLine {
    pub fn new(game: &Game, line: &[Uci]) -> Self {
        let mut position = game.position().clone();
        let (mut moves, mut positions) = (Vec::new(), vec![position.clone()]);
        for uci in line.iter().take(TRUSTED_PLIES + 1) {
            let Some(m) = uci.to_move(&position) else { break };
            position.play_unchecked(m);
            moves.push(m);
            positions.push(position.clone());
        }
        Self { moves, positions }
    }

    pub fn get(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply).copied()
    }

    pub fn position(&self, ply: usize) -> Option<&Chess> {
        self.positions.get(ply)
    }

    /// Some of its moves, without numbers.
    pub fn san(&self, plies: Range<usize>) -> Option<String> {
        let san = |ply| Some(SanPlus::from_move(self.position(ply)?.clone(), self.get(ply)?));
        let sans = plies.map(|ply| san(ply).map(|san| san.to_string()));
        Some(sans.collect::<Option<Vec<_>>>()?.join(" "))
    }

    /// What `side` has gained, in pawns, by position `ply` or by the end of the line.
    pub fn gained(&self, side: Color, ply: usize) -> i32 {
        let balance = |position: &Chess| -> i32 {
            let sign = |color| if color == side { 1 } else { -1 };
            position.board().iter().map(|(_, piece)| sign(piece.color) * value(piece.role)).sum()
        };
        balance(&self.positions[ply.min(self.moves.len())]) - balance(&self.positions[0])
    }

    /// The gain that `side` keeps from position `ply` on; none if the exchanges do not end.
    pub fn lasting_gain(&self, side: Color, ply: usize) -> Option<i32> {
        self.quiet_gains(side, ply..ply + LASTING_PLIES + 1).min()
    }

    /// The most that `side` is ever ahead by, between exchanges.
    pub fn most_gained(&self, side: Color) -> Option<i32> {
        self.quiet_gains(side, 1..TRUSTED_PLIES + 1).max()
    }

    fn quiet_gains(&self, side: Color, plies: Range<usize>) -> impl Iterator<Item = i32> {
        let last = self.moves.len().min(TRUSTED_PLIES);
        let quiet = plies.filter(move |&ply| ply <= last && self.is_quiet(ply));
        quiet.map(move |ply| self.gained(side, ply))
    }

    fn is_quiet(&self, ply: usize) -> bool {
        let position = &self.positions[ply];
        let changes_material = |m: &Move| m.is_capture() || m.is_promotion();
        !position.is_check()
            && match self.moves.get(ply) {
                Some(next) => !changes_material(next),
                None => !position.legal_moves().iter().any(changes_material),
            }
    }
}
