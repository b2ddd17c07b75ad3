//! A position as a query gives it, with Lichess's habits.

use outpost_protocol::{Game, MAX_PLIES, STANDARD_FEN, Uci};

use crate::http::error::{ApiError, ApiResult};

pub fn is_chess960(variant: Option<&str>) -> ApiResult<bool> {
    match variant {
        None | Some("standard" | "fromPosition") => Ok(false),
        Some("chess960") => Ok(true),
        Some(_) => Err(ApiError::invalid("variant", "variant must be standard or chess960")),
    }
}

/// The start position if there is no FEN. One may have underscores for spaces.
pub fn start(fen: Option<&str>, chess960: bool) -> ApiResult<Game> {
    let fen = fen.map(|fen| fen.replace('_', " ")).filter(|fen| !fen.trim().is_empty());
    Game::new(fen.as_deref().unwrap_or(STANDARD_FEN), &[], chess960)
        .map_err(|error| ApiError::invalid("fen", error))
}

/// Reads moves that are joined by commas or spaces.
pub fn moves(field: &str, text: Option<&str>) -> ApiResult<Vec<Uci>> {
    let words = text.unwrap_or_default().split([',', ' ']).filter(|word| !word.is_empty());
    let moves = words.take(MAX_PLIES + 1).map(str::parse);
    moves.collect::<Result<_, _>>().map_err(|error| ApiError::invalid(field, error))
}

pub fn play(mut game: Game, field: &str, moves: &[Uci]) -> ApiResult<Game> {
    moves
        .iter()
        .try_for_each(|&uci| game.play(uci))
        .map_err(|error| ApiError::invalid(field, error))?;
    Ok(game)
}
