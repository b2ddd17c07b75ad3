//! Reads a FEN as people write it.

use std::num::NonZeroU32;

use shakmaty::{
    CastlingMode, Chess, Color, PositionError, PositionErrorKinds, Setup,
    fen::{Fen, ParseFenError},
};

use super::GameError;

const MAX_FEN_BYTES: usize = 256;

/// Engines keep the clocks in small integers and index tables by them. The fifty-move rule has
/// already struck at 100, so no search can tell the difference.
const MAX_HALFMOVES: u32 = 100;
const MAX_FULLMOVES: NonZeroU32 = NonZeroU32::new(9999).unwrap();

pub(super) fn read(fen: &str, chess960: bool) -> Result<Chess, GameError> {
    if fen.len() > MAX_FEN_BYTES {
        return Err(GameError::Syntax("it is longer than 256 bytes"));
    }
    let fields: Vec<&str> = fen.trim_start_matches('\u{feff}').split_whitespace().collect();
    let mut setup = Fen::from_ascii(fields.join(" ").as_bytes()).map_err(syntax)?.into_setup();
    setup.halfmoves = setup.halfmoves.min(MAX_HALFMOVES);
    setup.fullmoves = setup.fullmoves.min(MAX_FULLMOVES);

    let names_files = fields.get(2).is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
    let mode = match (chess960, names_files) {
        (true, _) => CastlingMode::Chess960,
        (false, true) => CastlingMode::detect(&setup),
        (false, false) => CastlingMode::Standard,
    };
    // A check that only the en passant square contradicts is the square's fault.
    position(&setup, mode).or_else(|_| position(&Setup { ep_square: None, ..setup }, mode))
}

fn position(setup: &Setup, mode: CastlingMode) -> Result<Chess, GameError> {
    setup
        .clone()
        .position(mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .map_err(|error| illegal(error.kinds(), setup))
}

fn syntax(error: ParseFenError) -> GameError {
    GameError::Syntax(match error {
        ParseFenError::InvalidBoard => "the board must be 8 ranks of 8 squares, joined by `/`",
        ParseFenError::InvalidTurn => "the side to move must be `w` or `b`",
        ParseFenError::InvalidCastling => "castling rights must be `-`, `KQkq` or files",
        ParseFenError::InvalidEpSquare => "the en passant field must be `-` or a square",
        ParseFenError::InvalidHalfmoveClock => "the halfmove clock must be a number",
        ParseFenError::InvalidFullmoves => "the move number must be a number",
        _ => "expected a board, side to move, castling rights, en passant square and two counters",
    })
}

fn illegal(kinds: PositionErrorKinds, setup: &Setup) -> GameError {
    for color in Color::ALL {
        match setup.board.by_piece(color.king()).count() {
            0 => return GameError::MissingKing(color),
            1 => {}
            _ => return GameError::ExtraKing(color),
        }
    }
    if kinds.contains(PositionErrorKinds::PAWNS_ON_BACKRANK) {
        GameError::PawnOnBackRank
    } else if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
        GameError::WaitingSideInCheck(!setup.turn)
    } else if kinds.contains(PositionErrorKinds::TOO_MUCH_MATERIAL) {
        GameError::TooMuchMaterial
    } else if kinds.contains(PositionErrorKinds::IMPOSSIBLE_CHECK) {
        GameError::ImpossibleCheck
    } else {
        GameError::Syntax("it describes a variant, not chess")
    }
}
