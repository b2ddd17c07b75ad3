//! Tests and benchmarks that span Outpost's programs.
