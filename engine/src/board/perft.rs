//! Counting move sequences, to check and time the move generator.

use super::movegen::{Counter, MoveSink};
use super::{Move, Position};
use crate::simd::{InstructionSet, Simd, with_simd};

impl Position {
    /// The number of legal move sequences of `depth` plies.
    pub fn perft(&self, depth: u8) -> u64 {
        if depth == 0 {
            return 1;
        }
        with_simd!(InstructionSet::best(), |simd| count(simd, self, depth))
    }
}

fn count<S: Simd>(simd: S, position: &Position, depth: u8) -> u64 {
    simd.enter(
        #[inline(always)]
        || {
            if depth == 1 {
                let mut leaves = Counter::default();
                position.generate_all(&mut leaves);
                return leaves.0;
            }
            let mut children = Children { simd, position, depth: depth - 1, leaves: 0 };
            position.generate_all(&mut children);
            children.leaves
        },
    )
}

/// Descends into each move as it is generated.
struct Children<'a, S> {
    simd: S,
    position: &'a Position,
    depth: u8,
    leaves: u64,
}

impl<S: Simd> MoveSink for Children<'_, S> {
    fn push(&mut self, mv: Move) {
        self.leaves += self.simd.enter(
            #[inline(always)]
            || count(self.simd, &self.position.after(mv), self.depth),
        );
    }
}
