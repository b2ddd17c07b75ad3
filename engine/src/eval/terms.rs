//! The terms of the hand-written evaluation: each is a named run of weights.

/// A run of weights.
#[derive(Clone, Copy)]
pub struct Term {
    /// Its name in the weights file.
    pub name: &'static str,
    /// The index of its first weight.
    pub start: usize,
    /// How many weights it has.
    pub len: usize,
}

macro_rules! terms {
    ($($name:ident: $len:expr,)*) => {
        terms!(@from 0; $($name: $len,)*);
        /// Every term, in the order of their weights.
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@from $start:expr; $name:ident: $len:expr, $($rest:tt)*) => {
        pub(super) const $name: Term = Term { name: stringify!($name), start: $start, len: $len };
        terms!(@from $name.start + $len; $($rest)*);
    };
    (@from $start:expr;) => {
        /// The number of weights.
        pub const WEIGHT_COUNT: usize = $start;
    };
}

terms! {
    MATERIAL: 6,                // by role
    PLACEMENT: 6 * 32,          // by role, rank and distance from the edge
    KNIGHT_MOBILITY: 9,         // by safe squares
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    PASSED_PAWN: 8,             // by rank
    PASSED_PAWN_BLOCKED: 8,
    PASSED_PAWN_FREE_TO_ADVANCE: 8,
    PASSED_PAWN_OWN_KING: 8,    // by distance
    PASSED_PAWN_ENEMY_KING: 8,
    PHALANX_PAWN: 8,            // by rank
    DEFENDED_PAWN: 8,
    ISOLATED_PAWN: 1,
    DOUBLED_PAWN: 1,
    BISHOP_PAIR: 1,
    PAWNS_ON_BISHOP_COLOUR: 1,
    OUTPOST: 2,                 // knight, bishop
    MINOR_BEHIND_PAWN: 1,
    ROOK_FILE: 2,               // half open, open
    KING_SHELTER: 2 * 8,        // beside or on the king's file, by the nearest pawn's rank
    PAWN_STORM: 2 * 8,
    KING_ZONE_ATTACK: 6,        // by role
    KING_ATTACKERS: 2 * 5,      // without and with a queen, by number
    WEAK_KING_SQUARES: 1,
    SAFE_CHECK: 6,              // by role
    THREAT: 6 * 6,              // by attacker and victim
    HANGING: 6,                 // by victim
    PAWN_PUSH_THREAT: 1,
    TEMPO: 1,
}
