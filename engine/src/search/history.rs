//! What a thread has learnt about moves, and about the errors of the evaluation.

use super::params::*;
use super::table::prefetch;
use crate::board::{Bitboard, Color, Move, Piece, PieceRole, Position, Square};

/// A piece arriving on a square, as an index. One more value stands for no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrival(u16);

const ARRIVALS: usize = 12 * 64;
const CORRECTIONS: usize = 8192;

impl Arrival {
    pub const NONE: Self = Self(ARRIVALS as u16);

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * 64 + square.index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0).min(ARRIVALS)
    }
}

/// What the worth of a quiet move depends on.
#[derive(Clone, Copy)]
pub struct HistoryContext {
    pub threats: Bitboard,
    /// The moves one, two and four plies back.
    pub previous: [Arrival; 3],
}

type ByArrival<T> = [[T; 64]; 12];

/// How well each move has followed one earlier move. A piece's squares fill two cache lines.
#[derive(Clone)]
#[repr(align(64))]
struct Replies(ByArrival<i16>);

pub struct MoveHistory {
    /// By side, whether origin and destination are attacked, and path.
    quiet: Box<[[i16; 4096]; 8]>,
    /// By an earlier move and this one.
    continuation: Box<[Replies; ARRIVALS + 1]>,
    /// By victim and move.
    capture: Box<[ByArrival<i16>; 6]>,
    countermoves: Box<[Move; ARRIVALS + 1]>,
    /// By kind of key, key and side to move.
    corrections: Box<[[[i16; 2]; CORRECTIONS]; 4]>,
}

/// Built on the heap, where zeroed pages cost nothing until they are used.
fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

/// Moves `value` towards the limit on the side of `bonus`, more slowly the closer it is.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32, limit: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / limit) as i16;
}

#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_SLOPE * depth + HISTORY_BONUS_OFFSET).min(HISTORY_MAX_BONUS)
}

#[inline(always)]
fn quiet_plane(turn: Color, threats: Bitboard, mv: Move) -> usize {
    turn.index() * 4
        + usize::from(threats.contains(mv.from())) * 2
        + usize::from(threats.contains(mv.to()))
}

/// Promotions and en passant count as captures of a pawn.
#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.piece_at(mv.to()).map_or(0, |victim| victim.role().index())
}

#[inline(always)]
fn correction_slots(position: &Position, [last, before, _]: [Arrival; 3]) -> [usize; 4] {
    let moves = (last.index() * ARRIVALS + before.index()) as u64;
    let keys = [
        position.pawn_key(),
        position.piece_key(Color::White),
        position.piece_key(Color::Black),
        moves.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32,
    ];
    keys.map(|key| key as usize % CORRECTIONS)
}

impl MoveHistory {
    pub fn new() -> Self {
        Self {
            quiet: boxed([0; 4096]),
            continuation: boxed(Replies([[0; 64]; 12])),
            capture: boxed([[0; 64]; 12]),
            countermoves: boxed(Move::NONE),
            corrections: boxed([[0; 2]; CORRECTIONS]),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.iter_mut().for_each(|replies| replies.0.as_flattened_mut().fill(0));
        self.capture.as_flattened_mut().as_flattened_mut().fill(0);
        self.countermoves.fill(Move::NONE);
        self.corrections.as_flattened_mut().as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet(&self, piece: Piece, context: &HistoryContext, mv: Move) -> i32 {
        let plane = quiet_plane(piece.color(), context.threats, mv);
        let (piece, to) = (piece.index(), mv.to().index());
        let after =
            |back: usize| i32::from(self.continuation[context.previous[back].index()].0[piece][to]);
        i32::from(self.quiet[plane][mv.path()]) + after(0) + after(1) + after(2) / 2
    }

    /// Ranking the quiet moves would otherwise wait for these lines one at a time.
    #[inline(always)]
    pub fn prefetch_quiet(&self, turn: Color, context: &HistoryContext) {
        for earlier in context.previous {
            for role in PieceRole::ALL {
                let squares = &self.continuation[earlier.index()].0[Piece::new(turn, role).index()];
                prefetch(&squares[0]);
                prefetch(&squares[32]);
            }
        }
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, piece: Piece, context: &HistoryContext, mv: Move, bonus: i32) {
        let plane = quiet_plane(piece.color(), context.threats, mv);
        nudge(&mut self.quiet[plane][mv.path()], bonus, HISTORY_LIMIT);
        for earlier in context.previous {
            if earlier != Arrival::NONE {
                let value =
                    &mut self.continuation[earlier.index()].0[piece.index()][mv.to().index()];
                nudge(value, bonus, HISTORY_LIMIT);
            }
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.capture[victim_index(position, mv)][position.mover(mv).index()][mv.to().index()].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let by_arrival = &mut self.capture[victim_index(position, mv)];
        nudge(&mut by_arrival[position.mover(mv).index()][mv.to().index()], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn countermove(&self, last: Arrival) -> Move {
        self.countermoves[last.index()]
    }

    #[inline(always)]
    pub fn set_countermove(&mut self, last: Arrival, mv: Move) {
        self.countermoves[last.index()] = mv;
    }

    /// Starts to fetch what [`MoveHistory::correction`] will read, and gives its slots.
    #[inline(always)]
    pub fn prefetch_correction(&self, position: &Position, previous: [Arrival; 3]) -> [usize; 4] {
        let slots = correction_slots(position, previous);
        for (table, slot) in self.corrections.iter().zip(slots) {
            prefetch(&table[slot]);
        }
        slots
    }

    /// How far searches of similar positions have ended from their static evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Position, slots: [usize; 4]) -> i32 {
        let mut sum = 0;
        for (table, slot) in self.corrections.iter().zip(slots) {
            sum += i32::from(table[slot][position.turn().index()]);
        }
        sum / CORRECTION_DIVISOR
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, previous: [Arrival; 3], error: i32, depth: i32) {
        let bonus = (error * depth / CORRECTION_DEPTH_DIVISOR)
            .clamp(-CORRECTION_MAX_BONUS, CORRECTION_MAX_BONUS);
        for (table, slot) in self.corrections.iter_mut().zip(correction_slots(position, previous)) {
            nudge(&mut table[slot][position.turn().index()], bonus, CORRECTION_LIMIT);
        }
    }
}
