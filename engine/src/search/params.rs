//! Every constant of the search. Margins are in centipawns, depths in plies, and reductions
//! in parts of [`PLY`].

pub const PLY: i32 = 1024;

pub const ASPIRATION_MIN_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: i32 = 16;
pub const ASPIRATION_SCORE_DIVISOR: i32 = 16;
pub const ASPIRATION_MAX_REDUCTION: i32 = 3;

/// An evaluation fades to nothing over this many plies without a capture or pawn move.
pub const FADE_PLIES: i32 = 256;
/// Stored scores know nothing of the fifty-move rule, so they are ignored this close to it.
pub const TABLE_MAX_HALFMOVES: u8 = 90;

pub const HINDSIGHT_MIN_REDUCTION: i32 = 3;

pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 8;
pub const REVERSE_FUTILITY_MARGIN: i32 = 60;
/// Times the square of the depth.
pub const REVERSE_FUTILITY_GROWTH: i32 = 14;
pub const REVERSE_FUTILITY_MIN_MARGIN: i32 = 20;

pub const RAZORING_MAX_DEPTH: i32 = 4;
pub const RAZORING_BASE: i32 = 200;
pub const RAZORING_MARGIN: i32 = 220;

pub const NULL_MOVE_MIN_DEPTH: i32 = 3;
pub const NULL_MOVE_REDUCTION: i32 = 3;
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 3;
pub const NULL_MOVE_LEAD_DIVISOR: i32 = 200;
pub const NULL_MOVE_MAX_LEAD_REDUCTION: i32 = 2;
pub const NULL_MOVE_VERIFY_DEPTH: i32 = 14;

pub const PROBCUT_MIN_DEPTH: i32 = 5;
pub const PROBCUT_REDUCTION: i32 = 4;
pub const PROBCUT_MARGIN: i32 = 220;

pub const ITERATIVE_REDUCTION_MIN_DEPTH: i32 = 4;

pub const LATE_MOVE_BASE: i32 = 3;
pub const FUTILITY_MAX_DEPTH: i32 = 8;
pub const FUTILITY_BASE: i32 = 130;
pub const FUTILITY_MARGIN: i32 = 100;
pub const HISTORY_PRUNING_MAX_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = -4000;
pub const QUIET_EXCHANGE_MARGIN: i32 = -25;
pub const NOISY_EXCHANGE_MARGIN: i32 = -100;

pub const SINGULAR_MIN_DEPTH: i32 = 6;
pub const SINGULAR_TABLE_SLACK: i32 = 3;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 18;
pub const MAX_DOUBLE_EXTENSIONS: i32 = 8;
pub const CHECK_EXTENSION_MAX_DEPTH: i32 = 1;

pub const REDUCTION_BASE: i32 = 700;
/// Times the binary logarithms of the depth and of the move's number.
pub const REDUCTION_FACTOR: i32 = 205;
pub const REDUCTION_NOISY: i32 = -1800;
pub const REDUCTION_PRINCIPAL: i32 = -1024;
pub const REDUCTION_ROOT: i32 = -1024;
pub const REDUCTION_CUT_NODE: i32 = 1200;
pub const REDUCTION_NOT_IMPROVING: i32 = 700;
pub const REDUCTION_CHECK: i32 = -1600;
pub const REDUCTION_NOISY_TABLE_MOVE: i32 = 800;
pub const REDUCTION_REFUTATION: i32 = -800;
pub const REDUCTION_MANY_CUTOFFS: i32 = 800;
pub const MANY_CUTOFFS: i32 = 3;
pub const REDUCTION_HISTORY_DIVISOR: i32 = 9;
pub const DEEPER_MARGIN: i32 = 50;
pub const SHALLOWER_MARGIN: i32 = 8;

pub const QUIESCENCE_FUTILITY_MARGIN: i32 = 160;
pub const QUIESCENCE_EXCHANGE_MARGIN: i32 = -30;
pub const QUIESCENCE_MAX_MOVES: i32 = 3;

pub const VICTIM_WEIGHT: i32 = 16;
pub const GOOD_CAPTURE_HISTORY_DIVISOR: i32 = 64;
pub const CHECK_ORDER_BONUS: i32 = 8000;
pub const PAWN_THREAT_ORDER_BONUS: i32 = 10_000;

pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_BONUS_SLOPE: i32 = 280;
pub const HISTORY_BONUS_OFFSET: i32 = -180;
pub const HISTORY_MAX_BONUS: i32 = 2200;

pub const CORRECTION_LIMIT: i32 = 1024;
pub const CORRECTION_MAX_BONUS: i32 = 256;
pub const CORRECTION_DEPTH_DIVISOR: i32 = 8;
pub const CORRECTION_DIVISOR: i32 = 14;
