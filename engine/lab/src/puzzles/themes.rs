//! What happens in a mating line, under the names that Lichess gives its themes.

use shakmaty::{
    Bitboard, CastlingMode, Chess, Move, Position, PositionError, Role, Square, attacks, fen::Fen,
    uci::UciMove,
};

/// In pawns, from the pawn to the king.
pub const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];
/// Lichess's endgame begins at this many queens, rooks, bishops and knights.
const ENDGAME_OFFICERS: usize = 6;

/// Moves that end in mate, each with the position before it.
pub struct MatingLine {
    pub plies: Vec<(Chess, Move)>,
    mate: Chess,
    king: Square,
}

impl MatingLine {
    /// None unless the moves are legal and mate.
    pub fn play<'a>(fen: &str, moves: impl Iterator<Item = &'a str>) -> Option<Self> {
        let position = fen.parse::<Fen>().ok()?.into_position(CastlingMode::Standard);
        let mut position: Chess = position.or_else(PositionError::ignore_impossible_check).ok()?;
        let mut plies = Vec::new();
        for text in moves {
            let mv = text.parse::<UciMove>().ok()?.to_move(&position).ok()?;
            plies.push((position.clone(), mv));
            position.play_unchecked(mv);
        }
        let king = position.board().king_of(position.turn())?;
        (position.is_checkmate() && !plies.is_empty()).then_some(Self {
            plies,
            mate: position,
            king,
        })
    }

    pub fn start(&self) -> &Chess {
        &self.plies[0].0
    }

    /// The solver's moves, each with the position after it.
    pub fn attacks(&self) -> impl Iterator<Item = (Move, &Chess)> {
        let results = self.plies.iter().skip(1).map(|(position, _)| position).chain([&self.mate]);
        self.plies.iter().map(|&(_, mv)| mv).zip(results).step_by(2)
    }

    /// The most that the solver is ever down on the start, in pawns.
    pub fn investment(&self) -> i32 {
        let us = self.start().turn();
        let lead = |position: &Chess| -> i32 {
            let sign = |color| if color == us { 1 } else { -1 };
            let pieces = position.board().iter().map(|(_, piece)| piece);
            pieces.map(|piece| sign(piece.color) * WORTH[piece.role as usize - 1]).sum()
        };
        let leads = self.plies.iter().step_by(2).map(|(position, _)| lead(position));
        lead(self.start()) - leads.min().unwrap_or(0)
    }

    /// The king's own pieces in front of it keep it on its first rank.
    pub fn is_back_rank_mate(&self) -> bool {
        let rank = Bitboard::from_rank(self.mate.turn().backrank());
        let front = attacks::king_attacks(self.king) & !rank;
        rank.contains(self.king)
            && self.mate.checkers().intersects(rank)
            && front.is_subset(self.mate.us())
    }

    fn is_smothered_mate(&self) -> bool {
        attacks::king_attacks(self.king).is_subset(self.mate.us())
    }

    /// A rook beside the king in a corner, guarded by a knight two squares along the diagonal.
    fn is_arabian_mate(&self) -> bool {
        let rooks = self.mate.checkers() & self.mate.board().rooks();
        let mut rooks = (rooks & attacks::king_attacks(self.king)).into_iter();
        let is_diagonal = |at: Square| {
            at.file().distance(self.king.file()) == 2 && at.rank().distance(self.king.rank()) == 2
        };
        let guards = |rook| attacks::knight_attacks(rook) & self.mate.their(Role::Knight);
        Bitboard::CORNERS.contains(self.king)
            && rooks.any(|rook| guards(rook).into_iter().any(is_diagonal))
    }

    /// In alphabetical order.
    pub fn themes(&self) -> Vec<String> {
        let (board, length) = (self.start().board(), self.plies.len().div_ceil(2));
        let officers = board.occupied() & !board.pawns() & !board.kings();
        let only = |role| officers.any() && officers == board.by_role(role);
        let any =
            |holds: fn(Move, &Chess) -> bool| self.attacks().any(|(mv, next)| holds(mv, next));
        let themes = [
            ("mate", true),
            (["oneMove", "short", "long", "veryLong"][length.min(4) - 1], true),
            (if officers.count() <= ENDGAME_OFFICERS { "endgame" } else { "middlegame" }, true),
            ("pawnEndgame", officers.is_empty()),
            ("rookEndgame", only(Role::Rook)),
            ("queenEndgame", only(Role::Queen)),
            ("backRankMate", self.is_back_rank_mate()),
            ("smotheredMate", self.is_smothered_mate()),
            ("arabianMate", self.is_arabian_mate()),
            ("sacrifice", self.investment() >= 2),
            (
                "quietMove",
                any(|mv, next| !mv.is_capture() && !mv.is_promotion() && !next.is_check()),
            ),
            ("promotion", any(|mv, _| mv.is_promotion())),
            ("underPromotion", any(|mv, _| mv.promotion().is_some_and(|to| to != Role::Queen))),
            ("doubleCheck", any(|_, next| next.checkers().more_than_one())),
            (
                "discoveredAttack",
                any(|mv, next| !mv.is_castle() && next.checkers().without(mv.to()).any()),
            ),
        ];
        let present = themes.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.into());
        let mut names: Vec<_> = present.chain([format!("mateIn{length}")]).collect();
        names.sort();
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classic_mates_get_their_names() {
        for (fen, moves, themes) in [
            (
                "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -",
                "d5g8 f8g8 h6f7",
                "endgame mate mateIn2 sacrifice short smotheredMate",
            ),
            (
                "6k1/5ppp/8/8/8/8/8/R5K1 w - -",
                "a1a8",
                "backRankMate endgame mate mateIn1 oneMove rookEndgame",
            ),
            ("7k/R7/5N2/8/8/8/8/6K1 w - -", "a7h7", "arabianMate endgame mate mateIn1 oneMove"),
        ] {
            assert_eq!(MatingLine::play(fen, moves.split(' ')).unwrap().themes().join(" "), themes);
        }
    }
}
