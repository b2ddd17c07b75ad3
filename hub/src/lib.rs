//! Routes chess analysis from clients to nodes and audits the pool.
