//! Runs Maia networks behind Lc0's dialect of UCI.
