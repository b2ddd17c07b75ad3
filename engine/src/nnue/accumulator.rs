//! The hidden layer along the line being searched, updated only when a score is asked for.

use super::{HIDDEN, Lane, Network, View};
use crate::board::{Color, Move, Piece, Position, Role, Square, kind};
use crate::simd::Simd;

type Placed = (Piece, Square);

/// What a move did to the board.
#[derive(Clone, Copy)]
struct Change {
    removed: Placed,
    added: Placed,
    /// A captured piece, or the rook of a castling.
    also_removed: Option<Placed>,
    /// The rook of a castling.
    also_added: Option<Placed>,
}

impl Change {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        let (us, piece) = (position.turn(), position.mover(mv));
        let removed = (piece, mv.from());
        if mv.kind() == kind::CASTLE {
            let (rook, (king_to, rook_to)) = (Piece::new(us, Role::Rook), mv.castled_squares());
            let (also_removed, also_added) = (Some((rook, mv.to())), Some((rook, rook_to)));
            return Self { removed, added: (piece, king_to), also_removed, also_added };
        }
        let added = (mv.promotion().map_or(piece, |role| Piece::new(us, role)), mv.to());
        Self { removed, added, also_removed: position.victim(mv), also_added: None }
    }

    #[inline(always)]
    fn apply(&self, network: &Network, view: View, before: &Lane, after: &mut Lane) {
        let row = |(piece, square): Placed| &network.inputs[view.input(piece, square)].0;
        let (added, removed) = (row(self.added), row(self.removed));
        let moved = |i: usize| before.0[i].wrapping_add(added[i]).wrapping_sub(removed[i]);
        match (self.also_removed.map(row), self.also_added.map(row)) {
            (None, _) => fill(after, moved),
            (Some(gone), None) => fill(after, |i| moved(i).wrapping_sub(gone[i])),
            (Some(gone), Some(come)) => {
                fill(after, |i| moved(i).wrapping_sub(gone[i]).wrapping_add(come[i]));
            }
        }
    }
}

/// Computes a vector's worth before storing it, so that the compiler need not fear aliasing.
#[inline(always)]
fn fill(lane: &mut Lane, value: impl Fn(usize) -> i16) {
    const STEP: usize = 16;
    for start in (0..HIDDEN / STEP).map(|chunk| chunk * STEP) {
        let mut chunk = [0; STEP];
        for (offset, slot) in chunk.iter_mut().enumerate() {
            *slot = value(start + offset);
        }
        lane.0[start..start + STEP].copy_from_slice(&chunk);
    }
}

#[derive(Clone)]
struct Level {
    hidden: [Lane; 2],
    /// For each side, the view for which `hidden` holds, once it is computed.
    computed: [Option<View>; 2],
    change: Change,
}

/// One level for each move played since the root.
pub struct Accumulators {
    levels: Vec<Level>,
    top: usize,
}

impl Accumulators {
    pub fn new(max_plies: usize) -> Self {
        let nothing = (Piece::WhitePawn, Square::new(0));
        let change =
            Change { removed: nothing, added: nothing, also_removed: None, also_added: None };
        let level = Level { hidden: [Lane::ZERO; 2], computed: [None; 2], change };
        Self { levels: vec![level; max_plies + 1], top: 0 }
    }

    /// Starts again from a new root.
    pub fn reset(&mut self, network: &Network, root: &Position) {
        self.top = 0;
        for color in Color::ALL {
            let view = View::new(color, root.king(color));
            self.levels[0].hidden[color.index()] = network.hidden(root, view);
            self.levels[0].computed[color.index()] = Some(view);
        }
    }

    /// Notes that `mv` is played in `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        self.top += 1;
        let level = &mut self.levels[self.top];
        (level.computed, level.change) = ([None; 2], Change::of(position, mv));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score of `position`, which the pushed moves lead to, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, network: &Network, position: &Position) -> i32 {
        for color in Color::ALL {
            self.catch_up(network, position, color);
        }
        network.output(simd, position, &self.levels[self.top].hidden)
    }

    #[inline(always)]
    fn catch_up(&mut self, network: &Network, position: &Position, color: Color) {
        let (side, view) = (color.index(), View::new(color, position.king(color)));
        let levels = &mut self.levels[..=self.top];
        let mut known = self.top;
        while levels[known].computed[side].is_none() {
            known -= 1;
        }
        if levels[known].computed[side] != Some(view) {
            // The king has crossed the middle, which moves every input.
            levels[self.top].hidden[side] = network.hidden(position, view);
            levels[self.top].computed[side] = Some(view);
            return;
        }
        for index in known..self.top {
            let [before, after] = &mut levels[index..index + 2] else { break };
            after.change.apply(network, view, &before.hidden[side], &mut after.hidden[side]);
            after.computed[side] = Some(view);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::walk_random_games;
    use crate::simd::{InstructionSet, with_simd};

    #[test]
    fn lazy_vector_updates_match_a_fresh_scalar_evaluation() {
        let (network, mut accumulators) = (Network::embedded(), Accumulators::new(300));
        let mut expected = None;
        walk_random_games(300, |position, mv| {
            if expected.as_ref() != Some(position) {
                accumulators.reset(&network, position);
            }
            let check = |position: &Position, accumulators: &mut Accumulators| {
                let score = with_simd!(InstructionSet::best(), |simd| accumulators
                    .evaluate(simd, &network, position));
                assert_eq!(score, network.evaluate(position), "{position}");
            };
            // Most levels are skipped, so that several moves are caught up at once.
            if position.key().is_multiple_of(4) {
                for other in position.legal_moves() {
                    accumulators.push(position, other);
                    check(&position.after(other), &mut accumulators);
                    accumulators.pop();
                }
            }
            accumulators.push(position, mv);
            expected = Some(position.after(mv));
        });
    }
}
