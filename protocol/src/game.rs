//! The validated game: a legal start position and the legal moves played from it.

mod error;
mod start;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, Move, Position, Square, fen::Fen, san::SanPlus,
};

pub use self::error::GameError;
use crate::{Uci, wire::is_default};

/// The standard start position.
pub const STANDARD_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The most moves that a [`Game`] may hold.
pub const MAX_PLIES: usize = 1000;

/// A position with its history, safe to hand to any engine. Clones share their memory.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "GameText", into = "GameText")]
pub struct Game(Arc<GameData>);

#[derive(Debug, Clone)]
struct GameData {
    start: Chess,
    passed_square: Option<Square>,
    moves: Vec<Move>,
    position: Chess,
}

impl Game {
    /// Reads a FEN and plays `moves` from it.
    ///
    /// Stray spaces, missing counters, rights that cannot be and either spelling of castling are
    /// mended. Castling rights that name the files of a Chess960 set-up imply `chess960`.
    pub fn new(fen: &str, moves: &[Uci], chess960: bool) -> Result<Self, GameError> {
        let mut game = Self::starting_at(start::read(fen, chess960)?);
        moves.iter().try_for_each(|&uci| game.play(uci))?;
        Ok(game)
    }

    fn starting_at(start: Chess) -> Self {
        let passed_square = start.maybe_ep_square().filter(|_| start.legal_ep_square().is_none());
        Self(Arc::new(GameData {
            position: start.clone(),
            start,
            passed_square,
            moves: Vec::new(),
        }))
    }

    fn castling_mode(&self) -> CastlingMode {
        self.0.start.castles().mode()
    }

    /// Plays one more move. On an error the game is unchanged.
    pub fn play(&mut self, uci: Uci) -> Result<(), GameError> {
        if self.0.moves.len() == MAX_PLIES {
            return Err(GameError::TooLong);
        }
        let illegal = GameError::IllegalMove { ply: self.0.moves.len() + 1, uci };
        let m = uci.to_move(&self.0.position).ok_or(illegal)?;
        let data = Arc::make_mut(&mut self.0);
        data.position.play_unchecked(m);
        data.moves.push(m);
        Ok(())
    }

    /// The position before the first move.
    pub fn start(&self) -> &Chess {
        &self.0.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Chess {
        &self.0.position
    }

    /// The moves played from [`Self::start`].
    pub fn moves(&self) -> &[Move] {
        &self.0.moves
    }

    /// Whether castling follows Chess960 and is spelled as king takes rook.
    pub fn is_chess960(&self) -> bool {
        self.castling_mode() == CastlingMode::Chess960
    }

    /// The en passant square that its FEN named although no capture is possible. It changes no
    /// rule, but it tells a human-style engine the last move.
    pub fn passed_square(&self) -> Option<Square> {
        self.0.passed_square
    }

    /// The same game with no [`Self::passed_square`].
    #[must_use]
    pub fn without_passed_square(mut self) -> Self {
        if self.0.passed_square.is_some() {
            Arc::make_mut(&mut self.0).passed_square = None;
        }
        self
    }

    /// [`Self::start`] as a FEN of six fields, with any [`Self::passed_square`].
    pub fn start_fen(&self) -> String {
        let mode = self.0.passed_square.map_or(EnPassantMode::Legal, |_| EnPassantMode::Always);
        Fen::from_position(&self.0.start, mode).to_string()
    }

    /// [`Self::position`] as a FEN of six fields.
    pub fn fen(&self) -> String {
        Fen::from_position(&self.0.position, EnPassantMode::Legal).to_string()
    }

    /// [`Self::moves`] in this game's spelling.
    pub fn uci_moves(&self) -> Vec<Uci> {
        self.0.moves.iter().map(|&m| self.spell(m)).collect()
    }

    /// Writes a move in this game's spelling of castling.
    pub fn spell(&self, m: Move) -> Uci {
        Uci::from_move(m, self.castling_mode())
    }

    /// `uci` in this game's spelling, if it is legal now.
    pub fn legal(&self, uci: Uci) -> Option<Uci> {
        uci.to_move(&self.0.position).map(|m| self.spell(m))
    }

    /// False after mate or stalemate.
    pub fn has_legal_move(&self) -> bool {
        !self.0.position.legal_moves().is_empty()
    }

    /// `line` up to its first illegal move, in this game's spelling.
    pub fn legal_prefix(&self, line: &[Uci]) -> Vec<Uci> {
        self.walk(line, |position, m| {
            position.play_unchecked(m);
            self.spell(m)
        })
    }

    /// `line` up to its first illegal move, in standard algebraic notation.
    pub fn san(&self, line: &[Uci]) -> Vec<SanPlus> {
        self.walk(line, SanPlus::from_move_and_play_unchecked)
    }

    fn walk<T>(&self, line: &[Uci], mut play: impl FnMut(&mut Chess, Move) -> T) -> Vec<T> {
        let mut position = self.0.position.clone();
        line.iter()
            .map_while(|uci| uci.to_move(&position).map(|m| play(&mut position, m)))
            .collect()
    }

    /// The game after its first `plies` moves.
    #[must_use]
    pub fn truncated(&self, plies: usize) -> Self {
        self.slice(0, plies.min(self.0.moves.len()))
    }

    /// The game from its last irreversible move on, but with at least `min_plies` moves where it
    /// has them. No earlier position can recur, so a search loses nothing, and what is left does
    /// not show whose game it is.
    #[must_use]
    pub fn recent(&self, min_plies: usize) -> Self {
        if self.0.moves.len() <= min_plies {
            return self.clone();
        }
        let mut position = self.0.start.clone();
        let mut from = 0;
        for (ply, &m) in self.0.moves.iter().enumerate() {
            if position.is_irreversible(m) {
                from = ply + 1;
            }
            position.play_unchecked(m);
        }
        self.slice(from.min(self.0.moves.len().saturating_sub(min_plies)), self.0.moves.len())
    }

    fn slice(&self, from: usize, to: usize) -> Self {
        let after = |mut position: Chess, moves: &[Move]| {
            moves.iter().for_each(|&m| position.play_unchecked(m));
            position
        };
        let start = after(self.0.start.clone(), &self.0.moves[..from]);
        let moves = self.0.moves[from..to].to_vec();
        let passed_square = self.0.passed_square.filter(|_| from == 0);
        let position = after(start.clone(), &moves);
        Self(Arc::new(GameData { start, passed_square, moves, position }))
    }
}

/// The standard start position, with no moves.
impl Default for Game {
    fn default() -> Self {
        Self::starting_at(Chess::default())
    }
}

/// Games are equal when an engine would be told the same, counters included.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let counters = |game: &Self| (game.0.start.halfmoves(), game.0.start.fullmoves());
        self.0.start == other.0.start
            && counters(self) == counters(other)
            && self.0.passed_square == other.0.passed_square
            && self.0.moves == other.0.moves
            && self.castling_mode() == other.castling_mode()
    }
}

impl Eq for Game {}

#[derive(Serialize, Deserialize)]
struct GameText {
    fen: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Uci>,
    #[serde(default, skip_serializing_if = "is_default")]
    chess960: bool,
}

impl TryFrom<GameText> for Game {
    type Error = GameError;

    fn try_from(text: GameText) -> Result<Self, GameError> {
        Self::new(&text.fen, &text.moves, text.chess960)
    }
}

impl From<Game> for GameText {
    fn from(game: Game) -> Self {
        Self { fen: game.start_fen(), moves: game.uci_moves(), chess960: game.is_chess960() }
    }
}
