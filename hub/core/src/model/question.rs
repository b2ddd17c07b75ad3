//! What an exact search is a pure function of.

use outpost_protocol::{Game, Uci};
use sha2::{Digest, Sha256};

/// With a build, all that decides an exact search's iterations.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Question {
    /// The position and the history that matters.
    pub game: Game,
    /// How many lines.
    pub multipv: u32,
    /// The first moves to search; all if empty.
    pub searchmoves: Vec<Uci>,
    /// Stands for all of the above, but for the move number, which no exact search reads.
    pub digest: [u8; 32],
}

impl Question {
    /// A question about `game`.
    pub fn new(game: Game, multipv: u32, searchmoves: Vec<Uci>) -> Self {
        let mut digest = Sha256::new().chain_update(multipv.to_le_bytes());
        digest.update([u8::from(game.is_chess960())]);
        // Stored results are found by this digest, so it must not change.
        let fen = game.start_fen();
        digest.update(fen.rsplit_once(' ').map_or(&*fen, |(position, _move_number)| position));
        for moves in [&game.uci_moves(), &searchmoves] {
            digest.update(";");
            moves.iter().for_each(|uci| digest.update(format!(" {uci}")));
        }
        Self { game, multipv, searchmoves, digest: digest.finalize().into() }
    }
}
