//! Lends chess engines to an Outpost hub.
