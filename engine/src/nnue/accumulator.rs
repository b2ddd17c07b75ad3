//! The hidden layer along the line being searched, updated only when a score is asked for.

use std::array::{from_mut, from_ref};

use super::{HIDDEN, Lane, Network, View};
use crate::board::{Color, Move, Piece, PieceRole, Position, Square, kind};
use crate::simd::Simd;

type Placed = (Piece, Square);

/// What a move did to the board.
#[derive(Clone, Copy)]
struct PieceChange {
    removed: Placed,
    added: Placed,
    /// A captured piece, or the rook of a castling.
    also_removed: Option<Placed>,
    /// The rook of a castling.
    also_added: Option<Placed>,
}

impl PieceChange {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        let (us, piece) = (position.turn(), position.mover(mv));
        let removed = (piece, mv.from());
        if mv.kind() == kind::CASTLE {
            let (rook, (king_to, rook_to)) =
                (Piece::new(us, PieceRole::Rook), mv.castled_squares());
            let (also_removed, also_added) = (Some((rook, mv.to())), Some((rook, rook_to)));
            return Self { removed, added: (piece, king_to), also_removed, also_added };
        }
        let added = (mv.promotion().map_or(piece, |role| Piece::new(us, role)), mv.to());
        Self { removed, added, also_removed: position.victim(mv), also_added: None }
    }

    /// Makes the change in the hidden layer of one side, or of both at once.
    #[inline(always)]
    fn apply<const SIDES: usize>(
        &self,
        network: &Network,
        views: [View; SIDES],
        before: &[Lane; SIDES],
        after: &mut [Lane; SIDES],
    ) {
        let rows = |(piece, square): Placed| {
            views.map(|view| &network.inputs[view.input(piece, square)].0)
        };
        let (added, removed) = (rows(self.added), rows(self.removed));
        let moved = |side: usize, i: usize| {
            before[side].0[i].wrapping_add(added[side][i]).wrapping_sub(removed[side][i])
        };
        let Some(gone) = self.also_removed.map(rows) else { return fill(after, moved) };
        let taken = |side: usize, i: usize| moved(side, i).wrapping_sub(gone[side][i]);
        match self.also_added.map(rows) {
            None => fill(after, taken),
            Some(come) => fill(after, |side, i| taken(side, i).wrapping_add(come[side][i])),
        }
    }
}

/// Computes a vector's worth before storing it, so that the compiler need not fear aliasing.
#[inline(always)]
fn fill<const SIDES: usize>(lanes: &mut [Lane; SIDES], value: impl Fn(usize, usize) -> i16) {
    const STEP: usize = 32;
    for start in (0..HIDDEN / STEP).map(|chunk| chunk * STEP) {
        for (side, lane) in lanes.iter_mut().enumerate() {
            let mut chunk = [0; STEP];
            for (offset, slot) in chunk.iter_mut().enumerate() {
                *slot = value(side, start + offset);
            }
            lane.0[start..start + STEP].copy_from_slice(&chunk);
        }
    }
}

#[derive(Clone)]
struct PlyAccumulator {
    hidden: [Lane; 2],
    /// For each side, the view for which `hidden` holds, once it is computed.
    computed: [View; 2],
    change: PieceChange,
}

/// One level for each move played since the root.
pub struct Accumulators {
    levels: Vec<PlyAccumulator>,
    top: usize,
}

impl Accumulators {
    pub fn new(max_plies: usize) -> Self {
        let nothing = (Piece::WhitePawn, Square::new(0));
        let change =
            PieceChange { removed: nothing, added: nothing, also_removed: None, also_added: None };
        let level = PlyAccumulator { hidden: [Lane::ZERO; 2], computed: [View::NONE; 2], change };
        Self { levels: vec![level; max_plies + 1], top: 0 }
    }

    /// Starts again from a new root.
    pub fn reset(&mut self, network: &Network, root: &Position) {
        self.top = 0;
        for color in Color::ALL {
            let view = View::new(color, root.king(color));
            self.levels[0].hidden[color.index()] = network.hidden(root, view);
            self.levels[0].computed[color.index()] = view;
        }
    }

    /// Notes that `mv` is played in `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        self.top += 1;
        let level = &mut self.levels[self.top];
        (level.computed, level.change) = ([View::NONE; 2], PieceChange::of(position, mv));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score of `position`, which the pushed moves lead to, for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, network: &Network, position: &Position) -> i32 {
        let views = Color::ALL.map(|color| View::new(color, position.king(color)));
        // Nearly always, only the last move is new.
        if let [.., before, after] = &mut self.levels[..=self.top]
            && before.computed == views
            && after.computed[0] == View::NONE
        {
            after.change.apply(network, views, &before.hidden, &mut after.hidden);
            after.computed = views;
        } else {
            simd.enter_wide(
                #[inline(always)]
                || {
                    for color in Color::ALL {
                        self.catch_up(network, position, color, views[color.index()]);
                    }
                },
            );
        }
        network.output(simd, position, &self.levels[self.top].hidden)
    }

    #[inline(always)]
    fn catch_up(&mut self, network: &Network, position: &Position, color: Color, view: View) {
        let (side, levels) = (color.index(), &mut self.levels[..=self.top]);
        let mut known = self.top;
        while levels[known].computed[side] == View::NONE {
            known -= 1;
        }
        if levels[known].computed[side] != view {
            // The king has crossed the middle, which moves every input.
            levels[self.top].hidden[side] = network.hidden(position, view);
            levels[self.top].computed[side] = view;
            return;
        }
        for index in known..self.top {
            let [before, after] = &mut levels[index..index + 2] else { break };
            after.change.apply(
                network,
                [view],
                from_ref(&before.hidden[side]),
                from_mut(&mut after.hidden[side]),
            );
            after.computed[side] = view;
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
                for set in InstructionSet::available() {
                    let score =
                        with_simd!(set, |simd| accumulators.evaluate(simd, &network, position));
                    assert_eq!(score, network.evaluate(position), "{set}: {position}");
                }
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
