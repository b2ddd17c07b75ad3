//! The state of one searching thread, and the small steps that every kind of node shares.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::history::{Arrival, HistoryContext, MoveHistory};
use super::limits::{ThinkingLimits, Timer};
use super::params::*;
use super::picker::Picker;
use super::root::RootMoves;
use super::score::{self, MAX_PLY};
use super::stack::MoveStack;
use super::table::HashTable;
use crate::board::{Bitboard, GameState, Move, Piece, Position};
use crate::eval::{self, endgame};
use crate::nnue::{Accumulators, Network};
use crate::simd::Simd;
use crate::syzygy::Tablebases;

/// Nodes between looks at the clock: about a fifth of a millisecond.
const POLL_INTERVAL: u64 = 512;
/// Frames are indexed modulo this, so those before the root and past the last ply exist, blank.
const FRAMES: usize = 256;

/// What the threads of one search have in common.
pub struct SharedSearch<'a> {
    pub game: &'a GameState,
    pub limits: &'a ThinkingLimits,
    pub table: &'a HashTable,
    pub network: Option<&'a Network>,
    pub tablebases: Option<&'a Tablebases>,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    /// Set by the main thread to call the helpers home.
    pub finished: AtomicBool,
}

/// What a thread keeps between searches. Aligned, so that two threads never share a cache line.
#[repr(align(128))]
pub struct ThreadMemory {
    pub history: MoveHistory,
    pub moves: MoveStack,
    accumulators: Accumulators,
    /// For each ply, the best line found from there.
    pub lines: Vec<Vec<Move>>,
}

impl ThreadMemory {
    pub fn new() -> Self {
        Self {
            history: MoveHistory::new(),
            moves: MoveStack::new(),
            accumulators: Accumulators::new(MAX_PLY),
            lines: vec![Vec::new(); MAX_PLY + 2],
        }
    }
}

/// What a node leaves for the nodes around it.
#[derive(Clone, Copy)]
pub struct PlyState {
    pub evaluation: i32,
    pub threats: Bitboard,
    /// The move being searched, and its piece. No move stands for a null move.
    pub mv: Move,
    pub piece: Piece,
    arrival: Arrival,
    pub reduction: i32,
    pub killer: Move,
    /// A move to leave out, while testing whether it is singular.
    pub excluded: Move,
    pub cutoffs: i32,
    pub double_extensions: i32,
}

impl PlyState {
    const BLANK: Self = Self {
        evaluation: score::UNKNOWN,
        threats: Bitboard::EMPTY,
        mv: Move::NONE,
        piece: Piece::WhitePawn,
        arrival: Arrival::NONE,
        reduction: 0,
        killer: Move::NONE,
        excluded: Move::NONE,
        cutoffs: 0,
        double_extensions: 0,
    };
}

pub struct Thread<'a, S> {
    pub simd: S,
    pub shared: &'a SharedSearch<'a>,
    pub table: &'a HashTable,
    pub memory: &'a mut ThreadMemory,
    /// Only the main thread has one.
    pub timer: Option<Timer<'a>>,
    pub root: RootMoves,
    /// Distance from the root.
    pub ply: usize,
    /// The depth of the current iteration.
    pub iteration: i32,
    pub selective_depth: usize,
    pub nodes: u64,
    /// Once set, every score is meaningless and the search unwinds.
    pub aborted: bool,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_ply: usize,
    frames: [PlyState; FRAMES],
    /// The keys of the game and of the current line, without the current position.
    keys: Vec<u64>,
    published_nodes: u64,
    next_poll: u64,
}

impl<'a, S: Simd> Thread<'a, S> {
    pub fn new(
        simd: S,
        shared: &'a SharedSearch,
        memory: &'a mut ThreadMemory,
        root: RootMoves,
        timer: Option<Timer<'a>>,
    ) -> Self {
        if let Some(network) = shared.network {
            memory.accumulators.reset(network, shared.game.position());
        }
        Self {
            simd,
            shared,
            table: shared.table,
            memory,
            timer,
            root,
            ply: 0,
            iteration: 0,
            selective_depth: 0,
            nodes: 0,
            aborted: false,
            null_move_ply: 0,
            frames: [PlyState::BLANK; FRAMES],
            keys: shared.game.earlier_keys().to_vec(),
            published_nodes: 0,
            next_poll: 0,
        }
    }

    /// The frame `offset` plies from the current one.
    #[inline(always)]
    pub fn frame(&mut self, offset: isize) -> &mut PlyState {
        &mut self.frames[self.ply.wrapping_add_signed(offset) % FRAMES]
    }

    /// The context of the moves of the node `offset` plies from the current one.
    #[inline(always)]
    pub fn context(&mut self, offset: isize) -> HistoryContext {
        let previous = [1, 2, 4].map(|back| self.frame(offset - back).arrival);
        HistoryContext { threats: self.frame(offset).threats, previous }
    }

    #[inline(always)]
    pub fn next_move(
        &mut self,
        picker: &mut Picker,
        position: &Position,
        context: &HistoryContext,
    ) -> Option<Move> {
        picker.next(self.simd, &mut self.memory.moves, position, &self.memory.history, context)
    }

    /// Steps into `mv`, made in `child`, a copy of `position`. [`Thread::retract`] must follow.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move, child: &mut Position) {
        let (frame, piece) = (self.frame(0), position.mover(mv));
        (frame.mv, frame.piece, frame.arrival) = (mv, piece, Arrival::new(piece, mv.to()));
        self.memory.accumulators.push(position, mv);
        self.descend(position);
        self.simd.enter(
            #[inline(always)]
            move || position.make_in(child, mv),
        );
    }

    #[inline(always)]
    pub fn retract(&mut self) {
        self.memory.accumulators.pop();
        self.retract_null_move();
    }

    #[inline(always)]
    pub fn play_null_move(&mut self, position: &Position) -> Position {
        let next = position.after_null_move();
        self.table.prefetch(next.key());
        let frame = self.frame(0);
        (frame.mv, frame.arrival) = (Move::NONE, Arrival::NONE);
        self.descend(position);
        next
    }

    #[inline(always)]
    pub fn retract_null_move(&mut self) {
        self.keys.pop();
        self.ply -= 1;
    }

    #[inline(always)]
    fn descend(&mut self, position: &Position) {
        self.keys.push(position.key());
        self.ply += 1;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Adds this thread's new nodes to the total of all threads, and returns that.
    pub fn total_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.total_nodes();
        let nodes_left = self.shared.limits.nodes.unwrap_or(u64::MAX).saturating_sub(total);
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        self.aborted |= match &mut self.timer {
            Some(timer) => self.iteration > 1 && (nodes_left == 0 || timer.must_abort()),
            None => nodes_left == 0 || self.shared.finished.load(Relaxed),
        };
    }

    /// Makes `mv`, followed by the child's line, the best line from this ply.
    #[inline(always)]
    pub fn extend_line(&mut self, mv: Move) {
        if let [line, continuation, ..] = &mut self.memory.lines[self.ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(continuation);
        }
    }

    /// One repetition inside the search is a draw, since it could be repeated. A position from the
    /// game must occur three times.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position) -> bool {
        let reach = position.reversible_plies().min(self.keys.len());
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.keys[self.keys.len() - back] == position.key() {
                if seen || back < self.ply {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        position.is_drawn_by_fifty_moves() || position.is_dead()
    }

    /// The static evaluation, adjusted for the fifty-move counter and for its known errors.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.simd.enter_wide(
            #[inline(always)]
            || self.corrected_evaluation(position),
        )
    }

    #[inline(always)]
    fn corrected_evaluation(&mut self, position: &Position) -> i32 {
        let (simd, previous) = (self.simd, self.context(0).previous);
        let slots = self.memory.history.prefetch_correction(position, previous);
        let score = match self.shared.network {
            Some(network) => endgame::damp_pawnless(
                position,
                self.memory.accumulators.evaluate(simd, network, position),
            ),
            None => hand_written(simd, position),
        };
        let score = (score + endgame::lone_king_chase(position))
            .clamp(-score::MAX_EVALUATION, score::MAX_EVALUATION);
        let correction = self.memory.history.correction(position, slots);
        score * (FADE_PLIES - i32::from(position.halfmoves())) / FADE_PLIES + correction
    }
}

#[inline(always)]
fn hand_written(simd: impl Simd, position: &Position) -> i32 {
    simd.enter(
        #[inline(always)]
        || eval::evaluate(position),
    )
}
