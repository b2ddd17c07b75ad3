//! A position with the history that repetitions depend on.

use super::{Move, Position};

/// The current position and the keys of those that it could repeat.
#[derive(Clone, Debug, Default)]
pub struct GameState {
    position: Position,
    earlier: Vec<u64>,
}

impl GameState {
    /// A game that starts in `position`.
    pub fn new(position: Position) -> Self {
        Self { position, earlier: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Keys since the last capture or pawn move, oldest first, without the current one.
    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        self.earlier.push(self.position.key());
        self.position = self.position.after(mv);
        if self.position.halfmoves() == 0 {
            self.earlier.clear();
        }
    }

    /// Whether any position has occurred twice since the last capture or pawn move.
    pub(crate) fn has_repeated(&self) -> bool {
        let mut keys = std::collections::HashSet::from([self.position.key()]);
        !self.earlier.iter().all(|&key| keys.insert(key))
    }

    /// Whether threefold repetition, the fifty-move rule or a lack of material has drawn the game.
    pub fn is_drawn(&self) -> bool {
        let position = &self.position;
        self.earlier.iter().filter(|&&key| key == position.key()).count() >= 2
            || position.is_drawn_by_fifty_moves()
            || position.is_dead()
    }
}

impl Position {
    /// Mate on the hundredth ply still counts.
    #[inline(always)]
    pub(crate) fn is_drawn_by_fifty_moves(&self) -> bool {
        self.halfmoves() >= 100 && (!self.in_check() || self.can_move())
    }
}
