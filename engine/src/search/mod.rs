//! The search.
//!
//! With one thread, a search is a pure function of the game, the settings and the searches since
//! [`Searcher::clear`]. Limits only decide where it is cut off.

mod deepening;
mod history;
mod limits;
mod moves;
mod node;
mod params;
mod picker;
mod quiescence;
mod root;
pub(crate) mod score;
mod stack;
mod table;
mod thread;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(crate) use limits::Handicap;
pub use limits::{MAX_DEPTH, SideClock, Signals, ThinkingLimits};
pub use score::mate_in;

use self::limits::Timer;
use self::root::RootMoves;
use self::table::HashTable;
use self::thread::{SharedSearch, Thread, ThreadMemory};
use crate::board::{GameState, Move};
use crate::nnue::Network;
use crate::simd::{InstructionSet, with_simd};
use crate::syzygy::Tablebases;

/// The stack that a searching thread needs, with room to spare.
pub const STACK_SIZE: usize = 8 << 20;

/// A series of legal moves, never empty, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PvLine {
    /// In centipawns, or a mate that [`mate_in`] decodes.
    pub score: i32,
    /// From the root on.
    pub moves: Vec<Move>,
}

/// The state of a search after one depth.
pub struct DepthResult<'a> {
    /// The nominal depth.
    pub depth: i32,
    /// The longest principal line.
    pub selective_depth: usize,
    /// Moves played by all threads since the search began.
    pub nodes: u64,
    /// Successful tablebase probes.
    pub tablebase_hits: u64,
    /// Best first.
    pub lines: &'a [PvLine],
    table: &'a HashTable,
}

impl DepthResult<'_> {
    /// Thousandths of the hash table in use.
    pub fn hash_fullness(&self) -> usize {
        self.table.fullness()
    }
}

/// News from a running search.
pub enum SearchProgress<'a> {
    /// An iteration is complete.
    Finished {
        /// Its exact lines.
        iteration: DepthResult<'a>,
        /// Whether the search ends with it.
        is_last: bool,
    },
    /// Time ran out after another move took the lead. Its score is a lower bound.
    Overtaken(DepthResult<'a>),
}

/// A hash table, threads and an evaluation, kept from move to move.
pub struct Searcher {
    /// The evaluation; without a network, the hand-written one.
    pub network: Option<Arc<Network>>,
    /// Endgame tablebases.
    pub tablebases: Option<Tablebases>,
    /// How many threads search.
    pub threads: usize,
    /// Which instructions they use.
    pub instructions: InstructionSet,
    table: HashTable,
    memories: Vec<ThreadMemory>,
}

impl Searcher {
    /// A searcher with one thread.
    pub fn new(hash_megabytes: usize, network: Option<Arc<Network>>) -> io::Result<Self> {
        Ok(Self {
            network,
            tablebases: None,
            threads: 1,
            instructions: InstructionSet::best(),
            table: HashTable::new(hash_megabytes)?,
            memories: Vec::new(),
        })
    }

    /// Replaces the hash table with an empty one, or on failure keeps it.
    pub fn resize_hash(&mut self, megabytes: usize) -> io::Result<()> {
        self.table = HashTable::new(megabytes)?;
        Ok(())
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(|memory| memory.history.clear());
    }

    /// Finds the line to play, or none if there is no legal move. Further threads search the same
    /// tree and help only through the hash table (Lazy SMP).
    pub fn search(
        &mut self,
        game: &GameState,
        limits: &ThinkingLimits,
        signals: &Signals,
        report: &mut dyn FnMut(SearchProgress),
    ) -> Option<PvLine> {
        let timer = Timer::new(limits, signals);
        let tablebases = self.tablebases.as_ref().filter(|_| limits.handicap.is_none());
        let root = RootMoves::new(game, limits, tablebases);
        if root.len() == 0 {
            return None;
        }
        self.table.start_search();
        self.memories.resize_with(self.threads.max(1), ThreadMemory::new);
        let shared = &SharedSearch {
            game,
            limits,
            table: &self.table,
            network: self.network.as_deref(),
            // Once the root moves are ranked, the search is there to find the mate.
            tablebases: tablebases.filter(|_| !root.is_in_tablebases()),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(if root.is_in_tablebases() {
                root.len() as u64
            } else {
                0
            }),
            finished: AtomicBool::new(false),
        };
        let instructions = self.instructions;
        let run = move |memory, root, timer, report: &mut dyn FnMut(SearchProgress)| {
            with_simd!(instructions, |simd| Thread::new(simd, shared, memory, root, timer)
                .deepen(report))
        };
        let (main, helpers) = self.memories.split_first_mut()?;
        std::thread::scope(|scope| {
            for memory in helpers.iter_mut().filter(|_| limits.handicap.is_none()) {
                let root = root.clone();
                let help = move || run(memory, root, None, &mut |_| {});
                // A helper that the system refuses is only missed for its speed.
                std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help).ok();
            }
            let best = run(main, root, Some(timer), report);
            shared.finished.store(true, Relaxed);
            best
        })
    }
}
