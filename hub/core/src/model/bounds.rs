//! Where a search stops.

/// The deepest iteration that a client can ask for, and so the end of every exact search.
pub const MAX_DEPTH: u32 = 99;

/// Where a search stops: at the first of these that it reaches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    /// An iteration.
    pub depth: Option<u32>,
    /// A node count.
    pub nodes: Option<u64>,
    /// Milliseconds.
    pub movetime: Option<u64>,
}

impl Bounds {
    /// Whether only `stop` ends it.
    pub fn is_endless(&self) -> bool {
        *self == Self::default()
    }
}
