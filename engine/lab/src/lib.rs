//! Trains and measures Outpost's native engine.
