//! Generated moves, with the priorities that order them.

use super::history::{HistoryContext, MoveHistory};
use super::params::*;
use crate::board::{Bitboard, Move, MoveSink, Piece, PieceRole, Position, Square, attacks};

/// More moves than 16 pieces can have.
const MAX_MOVES: usize = 512;
/// How many quiet moves are compared at once.
const LANES: usize = 8;

/// A move in the low half and its priority in the high half, so that they compare as one number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ranked(i32);

impl Ranked {
    /// Above every move.
    pub const TOP: Self = Self(i32::MAX);
    /// Below every move. At least one follows a node's quiet moves, and fills their last vector.
    const END: Self = Self(i32::MIN);

    #[inline(always)]
    pub fn new(mv: Move, priority: i32) -> Self {
        Self((priority / 4) << 16 | i32::from(mv.bits()))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_bits(self.0 as u16)
    }
}

/// The moves of every node on the current line, each node's above its parent's.
pub struct MoveStack {
    pub ranked: Vec<Ranked>,
    /// How many are in use.
    pub len: usize,
}

impl MoveStack {
    pub fn new() -> Self {
        Self { ranked: Vec::new(), len: 0 }
    }

    #[inline(always)]
    pub fn add_noisy(&mut self, position: &Position, history: &MoveHistory) {
        let mut noisy = NoisyMoves { ranked: self.room(), len: 0 };
        position.generate_noisy(&mut noisy);
        for ranked in &mut noisy.ranked[..noisy.len] {
            let mv = ranked.mv();
            let priority = VICTIM_WEIGHT * position.gain(mv) + history.noisy(position, mv);
            *ranked = Ranked::new(mv, priority);
        }
        self.len += noisy.len;
    }

    #[inline(always)]
    pub fn add_quiet(
        &mut self,
        position: &Position,
        history: &MoveHistory,
        context: &HistoryContext,
        checks_only: bool,
    ) {
        history.prefetch_quiet(position.turn(), context);
        let them = !position.turn();
        let mut quiet = QuietMoves {
            position,
            history,
            context,
            checks: position.checking_squares(),
            checks_only,
            by_pawns: attacks::pawns(them, position.pieces(them, PieceRole::Pawn)),
            ranked: self.room(),
            len: 0,
        };
        position.generate_quiet(context.threats, &mut quiet);
        let len = quiet.len;
        self.ranked[self.len + len..][..LANES].fill(Ranked::END);
        self.len += (len + 1).next_multiple_of(LANES);
    }

    /// Takes the best move from `start` on, and leaves the others from `start + 1` on. One pass
    /// without a branch carries it along.
    #[inline(always)]
    pub fn take_best(&mut self, start: usize) -> Option<Ranked> {
        let (&mut mut best, rest) = self.ranked[start..self.len].split_first_mut()?;
        for other in rest {
            (best.0, other.0) = (best.0.max(other.0), best.0.min(other.0));
        }
        Some(best)
    }

    /// Of the quiet moves, which begin at `start`, the best below `last`. This pass only reads, so
    /// it is done with vectors: counted downwards, better moves wrap around to beyond the end.
    #[inline(always)]
    pub fn best_below(&self, start: usize, last: Ranked) -> Option<Ranked> {
        let (ceiling, mut nearest) = (last.0 - 1, [u32::MAX; LANES]);
        for chunk in self.ranked[start..self.len].as_chunks::<LANES>().0 {
            for (nearest, ranked) in nearest.iter_mut().zip(chunk) {
                *nearest = (*nearest).min(ceiling.wrapping_sub(ranked.0) as u32);
            }
        }
        let distance = nearest.into_iter().fold(u32::MAX, u32::min);
        Some(Ranked(ceiling.wrapping_sub_unsigned(distance))).filter(|&best| best != Ranked::END)
    }

    /// Space above the top for the moves of one node.
    #[inline(always)]
    fn room(&mut self) -> &mut [Ranked; MAX_MOVES] {
        if self.ranked.len() < self.len + MAX_MOVES + LANES {
            self.ranked.resize(2 * (self.len + MAX_MOVES), Ranked::END);
        }
        self.ranked[self.len..].first_chunk_mut().unwrap_or_else(|| unreachable!("there is room"))
    }
}

/// Lists moves, to be ranked afterwards.
struct NoisyMoves<'a> {
    ranked: &'a mut [Ranked; MAX_MOVES],
    len: usize,
}

impl NoisyMoves<'_> {
    /// Writes a first move even if there is none to keep, to save a branch that is hard to predict.
    #[inline(always)]
    fn extend(&mut self, mut targets: Bitboard, to_move: impl Fn(Square) -> Move) {
        let mut at = self.len;
        self.len += targets.size();
        loop {
            self.ranked[at % MAX_MOVES] = Ranked::new(to_move(targets.first()), 0);
            (at, targets.0) = (at + 1, targets.0 & targets.0.wrapping_sub(1));
            if targets.is_empty() {
                break;
            }
        }
    }
}

impl MoveSink for NoisyMoves<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.ranked[self.len % MAX_MOVES] = Ranked::new(mv, 0);
        self.len += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: u16) {
        self.extend(targets, |to| Move::new(from, to, kind));
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard, kind: u16) {
        self.extend(targets, |to| Move::new(to.offset(-step), to, kind));
    }
}

/// Ranks moves as they are generated, since those of one piece share most of the work.
struct QuietMoves<'a> {
    position: &'a Position,
    history: &'a MoveHistory,
    context: &'a HistoryContext,
    /// For each role, where it would give check.
    checks: [Bitboard; 6],
    checks_only: bool,
    /// What the opponent's pawns attack.
    by_pawns: Bitboard,
    ranked: &'a mut [Ranked; MAX_MOVES],
    len: usize,
}

impl QuietMoves<'_> {
    #[inline(always)]
    fn extend(&mut self, piece: Piece, targets: Bitboard, to_move: impl Fn(Square) -> Move) {
        let checks = self.checks[piece.role().index()];
        let safe_checks = checks & !self.context.threats;
        let perilous =
            if piece.role() == PieceRole::Pawn { Bitboard::EMPTY } else { self.by_pawns };
        for to in if self.checks_only { targets & checks } else { targets } {
            let mv = to_move(to);
            let escape = i32::from(perilous.contains(mv.from())) - i32::from(perilous.contains(to));
            let priority = self.history.quiet(piece, self.context, mv)
                + CHECK_ORDER_BONUS * i32::from(safe_checks.contains(to))
                + PAWN_THREAT_ORDER_BONUS * escape;
            self.ranked[self.len % MAX_MOVES] = Ranked::new(mv, priority);
            self.len += 1;
        }
    }
}

impl MoveSink for QuietMoves<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.extend(self.position.mover(mv), mv.to().bit(), |_| mv);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: u16) {
        let piece = self.position.piece_at(from).unwrap_or(Piece::WhitePawn);
        self.extend(piece, targets, |to| Move::new(from, to, kind));
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard, kind: u16) {
        let pawn = Piece::new(self.position.turn(), PieceRole::Pawn);
        self.extend(pawn, targets, |to| Move::new(to.offset(-step), to, kind));
    }
}
