//! A player's preparation: what to search for a repertoire or a tree, and what the answers show.
//! It has no store, socket or clock.

pub mod opponent;
mod plan;
pub mod repertoire;
pub mod tablebases;
pub mod tree;

use shakmaty::{Chess, EnPassantMode, Position, zobrist::Zobrist64};

pub use self::plan::{Evaluated, Plan, PlannedSearch, Purpose};

/// The same for positions that count as a repetition. It is Polyglot's key, so it can be stored.
pub fn position_key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}
