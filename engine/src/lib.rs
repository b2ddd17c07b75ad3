//! Outpost's native chess engine.
