//! The ways in which a game ends.

use outpost_protocol::{
    Game, MAX_PLIES,
    client::room::{GameResult, Reason},
    shakmaty::{Bitboard, Board, Color, Position},
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RoomEnding {
    pub reason: Reason,
    pub result: Option<GameResult>,
}

impl RoomEnding {
    pub fn won(winner: Color, reason: Reason) -> Self {
        Self { reason, result: Some(winner.fold_wb(GameResult::WhiteWins, GameResult::BlackWins)) }
    }

    pub fn drawn(reason: Reason) -> Self {
        Self { reason, result: Some(GameResult::Draw) }
    }

    /// A game that does not count.
    pub fn void(reason: Reason) -> Self {
        Self { reason, result: None }
    }

    /// What the rules of chess say after the last move.
    pub fn on_the_board(game: &Game) -> Option<Self> {
        let position = game.position();
        if position.is_checkmate() {
            Some(Self::won(!position.turn(), Reason::Checkmate))
        } else if position.is_stalemate() {
            Some(Self::drawn(Reason::Stalemate))
        } else {
            let drawn = position.is_insufficient_material()
                || position.halfmoves() >= 100
                || game.moves().len() >= MAX_PLIES
                || occurrences(game) >= 3;
            drawn.then_some(Self::drawn(Reason::Draw))
        }
    }

    pub fn on_time(game: &Game, flagged: Color) -> Self {
        if can_win_on_time(game.position().board(), !flagged) {
            Self::won(!flagged, Reason::Timeout)
        } else {
            Self::drawn(Reason::Timeout)
        }
    }
}

fn occurrences(game: &Game) -> usize {
    let recent = game.recent(0);
    let mut position = recent.start().clone();
    let mut count = usize::from(position == *game.position());
    for &m in recent.moves() {
        position.play_unchecked(m);
        count += usize::from(position == *game.position());
    }
    count
}

/// Not with a bare king, one knight, or bishops all of one colour.
fn can_win_on_time(board: &Board, color: Color) -> bool {
    let men = board.by_color(color) & !board.kings();
    let only = |allowed: Bitboard| (men & !allowed).is_empty();
    let one_knight = only(board.knights()) && !men.more_than_one();
    !(one_knight
        || only(board.bishops() & Bitboard::LIGHT_SQUARES)
        || only(board.bishops() & Bitboard::DARK_SQUARES))
}
